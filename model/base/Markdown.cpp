#include "model/base/Markdown.h"

#include "model/base/Text.h"

#include <QRegularExpression>
#include <QUrl>

namespace signalbox {

QString markdownText(const QString& text)
{
    static const QRegularExpression markup(uR"(([\\`*_\[\]<>|~&$]))"_s);
    // A backslash does not stop a mention, an issue's number or an address from becoming a link; an invisible joiner
    // does.
    static const QRegularExpression linking(uR"(([@#](?=\w)|:(?=//)|www(?=\.)))"_s);
    return printable(text).simplified().replace(markup, uR"(\\1)"_s).replace(linking, u"\\1&#8288;"_s);
}

QString markdownCode(const QString& text)
{
    const QString line = printable(text).simplified();
    QString fence = u"`"_s;
    while (line.contains(fence))
        fence += u'`';
    const QString padding = fence.size() > 1 ? u" "_s : QString();
    return fence + padding + line + padding + fence;
}

QString markdownLink(const QString& text, const QString& url)
{
    if (url.isEmpty())
        return markdownText(text);
    const QByteArray address = QUrl::toPercentEncoding(url, ":/?#=&%");
    return u"[%1](%2)"_s.arg(markdownText(text), QString::fromLatin1(address));
}

QString markdownTable(const QList<QStringList>& rows)
{
    QStringList lines;
    for (const QStringList& row : rows) {
        lines << u"| "_s + row.join(u" | ") + u" |"_s;
        if (lines.size() == 1)
            lines << u"| --- "_s.repeated(row.size()) + u'|';
    }
    return lines.join(u'\n');
}

} // namespace signalbox
