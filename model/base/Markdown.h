#pragma once

#include <QStringList>

namespace signalbox {

/// Any text as one line that GitHub's Markdown shows as it is: no markup, link, mention or table cell comes of it.
QString markdownText(const QString& text);
/// Any text as one line of code.
QString markdownCode(const QString& text);
/// `markdownText` that links to a web address, if one is given.
QString markdownLink(const QString& text, const QString& url);
/// A table whose first row is its head. The cells are Markdown already.
QString markdownTable(const QList<QStringList>& rows);

} // namespace signalbox
