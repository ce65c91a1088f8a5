#pragma once

#include "model/items/EntryModel.h"

#include <QPointer>

#include <functional>

namespace signalbox {

/// Something that Go to anything can find.
struct Destination {
    /// `detail` says what it is: "machine", "candidate". The key is not used.
    Entry entry;
    std::function<void()> go;
};

/// Gathers what Go to anything offers.
class Finder {
public:
    using Provider = std::function<std::vector<Destination>()>;

    /// `provider` is asked each time the box opens, as long as `owner` lives. It must not wait for anything.
    void add(QObject* owner, Provider provider);
    std::vector<Destination> destinations() const;

private:
    std::vector<std::pair<QPointer<QObject>, Provider>> m_providers;
};

} // namespace signalbox
