#pragma once

#include <QString>
#include <QStringList>

namespace signalbox {

using namespace Qt::StringLiterals;

/// "4,871".
QString formatCount(qint64 count);

/// "9.1 GB".
QString formatBytes(qint64 bytes);

/// "1 job", "2 jobs". Give `plural` where it is not the singular and an s.
QString counted(qint64 count, const QString& singular, const QString& plural = {});

/// "a", "a and b", "a, b and 3 more".
QString listed(const QStringList& items, qsizetype most = 3);

/// With its first letter in upper case.
QString capitalised(const QString& text);

/// The text without control characters other than tab and line feed, so that it cannot command a terminal.
QString printable(QString text);

inline bool sameIgnoringCase(QStringView left, QStringView right)
{
    return left.size() == right.size() && left.compare(right, Qt::CaseInsensitive) == 0;
}

} // namespace signalbox
