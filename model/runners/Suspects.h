#pragma once

#include "model/runners/Fleet.h"

#include <QJsonObject>

namespace signalbox {

/// What other screens need of a Fleet: small enough to store, and quick to ask.
class SuspectList {
public:
    SuspectList() = default;
    explicit SuspectList(const Fleet& fleet);

    /// If the job failed on a suspect machine, within what the suspicion concerns and not on a broken commit, the
    /// reason to think that it was the runner: "gpu-07 failed 19 of 58 jobs; 2.1 expected".
    std::optional<QString> blames(const Job& job) const;

    QString toText() const;
    static SuspectList fromText(const QString& text);

private:
    /// By machine; JSON, so that storing it is no work.
    QJsonObject m_machines;
};

} // namespace signalbox
