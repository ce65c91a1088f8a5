#pragma once

#include <stop_token>

namespace signalbox {

/// How far a call may go for its answer, and how it learns that it is no longer wanted.
struct Access {
    enum class Mode {
        Stored, ///< Opens no connection; what is not stored is an Offline failure. Offline, every mode acts so.
        Foreground, ///< Asks GitHub, ahead of other work: somebody is waiting.
        Background, ///< Asks GitHub when nobody is waiting. The last tenth of the quota is a RateLimited failure.
    };

    std::stop_token stop;
    Mode mode = Mode::Foreground;

    bool isStored() const { return mode == Mode::Stored; }
    Access stored() const { return {stop, Mode::Stored}; }
    Access background() const { return {stop, isStored() ? mode : Mode::Background}; }
};

} // namespace signalbox
