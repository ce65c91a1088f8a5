#pragma once

#include <QByteArray>
#include <QString>

#include <vector>

namespace signalbox {

struct DiffLine {
    /// ' ', '-' or '+'.
    char mark = ' ';
    /// With its line end, if it has one.
    QByteArray bytes;
};

/// Changed lines, with unchanged ones around them.
struct DiffHunk {
    int firstBefore = 1;
    int firstAfter = 1;
    std::vector<DiffLine> lines;

    int count(char mark) const;
};

std::vector<DiffHunk> diffLines(const QByteArray& before, const QByteArray& after, int context = 3);

/// A unified diff that `git apply` accepts at the root that `path` starts from. Empty if nothing differs.
QByteArray patchFor(const QString& path, const QByteArray& before, const QByteArray& after);

} // namespace signalbox
