#include "model/edit/Spellings.h"

#include "model/base/Text.h"

namespace signalbox {
namespace {

QString patternOfSpellings(const QString& value)
{
    static const QRegularExpression version(uR"(^(?|(\d+)\.(\d+)|(?:cp|py|pp)(\d)(\d+))$)"_s);
    const QRegularExpressionMatch parts = version.match(value);
    if (!parts.hasMatch()) {
        const QString before = value.front().isDigit() ? uR"((?<![\d.]))"_s : uR"((?<![^\W_]))"_s;
        return before + QRegularExpression::escape(value) + uR"((?![^\W_]))"_s;
    }
    return uR"((?<!\d)(?<!\d\.)%1\.%2(?!\d)|(?<!\d)(?<!\d_)(?<snake>%1_%2)(?!\d))"
           uR"(|(?<![a-z])(?:(?<python>cp|py|pp|pypy|python)-?|cu|cuda|rocm)\K(?<tag>%1%2)(?!\d))"_s.arg(
               parts.captured(1), parts.captured(2));
}

} // namespace

Spellings::Spellings(const QString& value)
    : m_pattern(value.isEmpty() ? u"(?!)"_s : patternOfSpellings(value), QRegularExpression::CaseInsensitiveOption)
{
}

bool Spellings::isPythonTagIn(const QString& text) const
{
    return m_pattern.match(text).hasCaptured(u"python");
}

QString Spellings::replacedIn(const QString& text, const QString& other) const
{
    static const QRegularExpression tag(uR"(^(?:cp|py|pp)(\d)(\d+)$)"_s);
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : m_pattern.globalMatch(text)) {
        QString spelling = QString(other).replace(tag, uR"(\1.\2)"_s);
        if (match.hasCaptured(u"tag"))
            spelling.remove(u'.');
        else if (match.hasCaptured(u"snake"))
            spelling.replace(u'.', u'_');
        result += text.sliced(done, match.capturedStart() - done) + spelling;
        done = match.capturedEnd();
    }
    return result + text.sliced(done);
}

} // namespace signalbox
