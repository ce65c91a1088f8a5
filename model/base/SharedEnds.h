#pragma once

#include <QStringList>

namespace signalbox {

/// How many characters several texts share at their start and at their end, in whole words.
struct SharedEnds {
    qsizetype prefix = 0;
    qsizetype suffix = 0;

    explicit SharedEnds(const QStringList& texts);

    bool isEmpty() const { return prefix + suffix == 0; }
    QString middleOf(const QString& text) const { return text.sliced(prefix, text.size() - prefix - suffix); }
};

/// If any text is longer than `comfortable`, replaces what all share at either end with "…".
QStringList elideShared(QStringList texts, qsizetype comfortable);

} // namespace signalbox
