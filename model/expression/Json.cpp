#include "model/expression/Json.h"

#include "model/base/Text.h"
#include "model/expression/Expression.h"
#include "model/expression/PartialText.h"

#include <nlohmann/json.hpp>

#include <QHash>

#include <cmath>

namespace signalbox {
namespace {

// No library reads JSON this lenient, nor text with holes in it.
class JsonReader {
public:
    explicit JsonReader(const Value& text)
        : m_cause(text.unknownFacts().cause)
    {
        for (const TextPiece& piece : text.toPartialText()) {
            if (piece.isHole)
                m_holes.insert(m_text.size(), piece.text);
            m_text += piece.isHole ? u"?"_s : piece.text;
        }
    }

    Value whole()
    {
        Value result = value(0);
        if (!next().isNull())
            fail();
        return result;
    }

private:
    static constexpr int mostDepth = 64;

    [[noreturn]] void fail() const
    {
        constexpr qsizetype shown = 20;
        if (m_at >= m_text.size())
            throw ExpressionError{u"fromJSON() is given text that is empty or ends too early"_s};
        throw ExpressionError{u"fromJSON() is given text that is not JSON at \"%1\""_s.arg(m_text.mid(m_at, shown))};
    }

    /// Skips white space and comments. A null character at the end.
    QChar next()
    {
        while (m_at < m_text.size()) {
            const QStringView rest = QStringView(m_text).sliced(m_at);
            const QStringView closer = rest.startsWith(u"//") ? u"\n" : rest.startsWith(u"/*") ? u"*/" : u"";
            if (!closer.isEmpty()) {
                const qsizetype close = rest.indexOf(closer, 2);
                m_at += close < 0 ? rest.size() : close + closer.size();
            } else if (rest.front().isSpace()) {
                ++m_at;
            } else {
                return rest.front();
            }
        }
        return {};
    }

    bool accept(QChar token)
    {
        const bool found = next() == token;
        m_at += found ? 1 : 0;
        return found;
    }

    template <typename ReadItem>
    void itemsUntil(QChar closer, ReadItem readItem)
    {
        while (!accept(closer)) {
            readItem();
            if (!accept(u',') && next() != closer)
                fail();
        }
    }

    Value value(int depth)
    {
        if (depth > mostDepth)
            throw ExpressionError{u"its JSON is past the limit of %1 levels of nesting"_s.arg(mostDepth)};
        if (accept(u'[')) {
            Value::Items items;
            itemsUntil(u']', [&] {
                // A hole here may stand for any number of items.
                if (next(); m_holes.contains(m_at))
                    fail();
                items.push_back(value(depth + 1));
            });
            return items;
        }
        if (accept(u'{'))
            return object(depth);
        if (atQuote())
            return string();
        if (m_holes.contains(m_at))
            return hole();
        return literal();
    }

    Value object(int depth)
    {
        Value::Members members;
        QHash<QString, std::size_t> positions;
        itemsUntil(u'}', [&] {
            const Value key = atQuote() ? string() : Value(word());
            if (!key.isString() || !accept(u':'))
                fail();
            const std::size_t position = positions.value(key.toText().toCaseFolded(), members.size());
            positions.insert(key.toText().toCaseFolded(), position);
            members.resize(std::max(members.size(), position + 1));
            members[position] = {key.toText(), value(depth + 1)};
        });
        return members;
    }

    bool atQuote() { return next() == u'"' || next() == u'\''; }

    Value hole() { return Value::Unknown{{{m_holes.value(m_at++), true}}, m_cause}; }

    QString word()
    {
        const qsizetype begin = m_at;
        while (m_at < m_text.size()
               && (m_text[m_at].isLetterOrNumber() || QStringView(u"_$+-.").contains(m_text[m_at])))
            ++m_at;
        if (m_at == begin)
            fail();
        return m_text.sliced(begin, m_at - begin);
    }

    Value literal()
    {
        const QString text = word();
        if (text == u"true" || text == u"false")
            return text == u"true";
        if (text == u"null")
            return {};
        const double number = Value(text).toNumber();
        if (std::isnan(number) && text != u"NaN") {
            m_at -= text.size();
            fail();
        }
        return number;
    }

    Value string()
    {
        const QChar quote = m_text[m_at++];
        TextBuilder text;
        while (m_at < m_text.size()) {
            if (m_holes.contains(m_at)) {
                text.appendValue(hole());
                continue;
            }
            QChar character = m_text[m_at++];
            if (character == quote)
                return text.build();
            if (character == u'\\')
                character = escaped();
            text.append({&character, 1});
        }
        fail();
    }

    QChar escaped()
    {
        if (m_at >= m_text.size())
            fail();
        const QChar letter = m_text[m_at++];
        if (const qsizetype known = QStringView(u"bfnrt\"'\\/").indexOf(letter); known >= 0)
            return QStringView(u"\b\f\n\r\t\"'\\/")[known];
        constexpr int digits = 4;
        bool valid = false;
        const char16_t code = m_text.mid(m_at, digits).toUShort(&valid, 16);
        if (letter != u'u' || !valid)
            fail();
        m_at += digits;
        return code;
    }

    QString m_text;
    QString m_cause;
    QHash<qsizetype, QString> m_holes;
    qsizetype m_at = 0;
};

QString jsonString(const QString& text)
{
    return QString::fromStdString(nlohmann::json(text.toStdString()).dump());
}

void writeJson(const Value& value, const QString& lineStart, TextBuilder& out)
{
    if (value.isUnknown() || value.isPartial()) {
        const Value::Unknown facts = value.firstUnknown()->unknownFacts();
        out.appendValue(Value::Unknown{{{u"toJSON(%1)"_s.arg(facts.cause), true}}, facts.cause});
        return;
    }
    if (value.isScalar()) {
        out.append(value.isNull() ? u"null"_s : value.isString() ? jsonString(value.toText()) : value.toText());
        return;
    }
    const QString innerStart = lineStart + u"  "_s;
    bool first = true;
    const auto writeItem = [&](const QString& label, const Value& item) {
        out.append(std::exchange(first, false) ? u"" : u",").append(innerStart).append(label);
        writeJson(item, innerStart, out);
    };
    out.append(value.isArray() ? u"[" : u"{");
    for (const Value& item : value.items())
        writeItem({}, item);
    for (const auto& [key, member] : value.members())
        writeItem(jsonString(key) + u": "_s, member);
    out.append(first ? QString() : lineStart).append(value.isArray() ? u"]" : u"}");
}

} // namespace

Value fromJson(const Value& text)
{
    try {
        return JsonReader(text).whole();
    } catch (const ExpressionError&) {
        if (!text.isUnknown())
            throw;
        return Value::unknown(text.unknownFacts().cause);
    }
}

Value toJsonText(const Value& value)
{
    TextBuilder out;
    writeJson(value, u"\n"_s, out);
    return out.build();
}

} // namespace signalbox
