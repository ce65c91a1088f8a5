#include "model/base/Text.h"

#include <QLocale>

namespace signalbox {

QString formatCount(qint64 count)
{
    static const QLocale english(QLocale::English);
    return english.toString(count);
}

QString formatBytes(qint64 bytes)
{
    return QLocale(QLocale::English).formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

QString counted(qint64 count, const QString& singular, const QString& plural)
{
    if (count == 1)
        return u"1 "_s + singular;
    return formatCount(count) + u' ' + (plural.isEmpty() ? singular + u's' : plural);
}

QString listed(const QStringList& items, qsizetype most)
{
    if (items.size() < 2)
        return items.value(0);
    const bool cut = items.size() > most;
    const qsizetype leading = cut ? most : items.size() - 1;
    const QString last = cut ? formatCount(items.size() - most) + u" more"_s : items.last();
    return items.first(leading).join(u", "_s) + u" and "_s + last;
}

QString capitalised(const QString& text)
{
    return text.left(1).toUpper() + text.mid(1);
}

QString printable(QString text)
{
    text.removeIf([](QChar character) {
        const char16_t code = character.unicode();
        return (code < 0x20 && code != u'\n' && code != u'\t') || (code >= 0x7f && code < 0xa0);
    });
    return text;
}

} // namespace signalbox
