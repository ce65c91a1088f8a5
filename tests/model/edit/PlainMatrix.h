#pragma once

#include "model/edit/MatrixEdit.h"

#include <random>

namespace signalbox::test {

/// A matrix of texts, with the edits done in the simplest way: what the edits on bytes are checked against.
struct PlainMatrix {
    using Entry = QMap<QString, QString>;

    QList<std::pair<QString, QStringList>> axes;
    QList<Entry> exclude;
    QList<Entry> include;

    /// Each job as "key=value ...", sorted.
    QStringList jobs() const;
    /// Makes a random edit and returns it; nothing if the kind that came up has nothing to work on.
    std::optional<MatrixEdit> editAtRandom(std::mt19937& random, int serial);

private:
    QList<Entry> product() const;
    QList<Entry> kept() const;
    bool addsTo(const Entry& entry, const Entry& cell) const;
    bool isOwnJob(const Entry& entry) const;
    /// Does `change`, then drops the additions that have lost all their jobs.
    void withoutStrays(const std::function<void()>& change);
    void removeAxis(qsizetype position);
    std::optional<MatrixEdit> editEntries(std::mt19937& random, const QString& fresh);
};

} // namespace signalbox::test
