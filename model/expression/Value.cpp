#include "model/expression/Value.h"

#include "model/base/Text.h"
#include "model/expression/PartialText.h"

#include <algorithm>
#include <cmath>

namespace signalbox {

struct Value::Object {
    Members members;
    /// Set on a partial object.
    QString path;
};

namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

// https://docs.github.com/actions/reference/workflows-and-actions/expressions#operators
double numberIn(QStringView text)
{
    text = text.trimmed();
    if (text.isEmpty())
        return 0;
    bool valid = false;
    if (text.startsWith(u"0x") || text.startsWith(u"0o")) {
        const bool digitsOnly = text.size() > 2 && text[2].isLetterOrNumber();
        const uint bits = text.sliced(2).toUInt(&valid, text[1] == u'x' ? 16 : 8);
        return valid && digitsOnly ? static_cast<int>(bits) : notANumber;
    }
    if (text == u"Infinity" || text == u"-Infinity")
        return std::numeric_limits<double>::infinity() * (text.front() == u'-' ? -1 : 1);
    const auto isNumeric = [](QChar character) { return QStringView(u"0123456789+-.eE").contains(character); };
    if (!std::ranges::all_of(text, isNumeric))
        return notANumber;
    const double number = text.toDouble(&valid);
    return valid || std::isinf(number) ? number : notANumber;
}

} // namespace

Value::Value(bool value)
    : m_data(value)
{
}

Value::Value(double value)
    : m_data(value)
{
}

Value::Value(QString value)
    : m_data(std::move(value))
{
}

Value::Value(Items items)
    : m_data(std::make_shared<const Items>(std::move(items)))
{
}

Value::Value(Members members)
    : m_data(std::make_shared<const Object>(Object{std::move(members), {}}))
{
}

Value::Value(Unknown unknown)
    : m_data(std::make_shared<const Unknown>(std::move(unknown)))
{
}

Value Value::unknown(const QString& path)
{
    return Unknown{.pieces = {{path, true}}, .cause = path};
}

Value Value::partial(const QString& path, Members members)
{
    Value value;
    value.m_data = std::make_shared<const Object>(Object{std::move(members), path});
    return value;
}

bool Value::isPartial() const
{
    return isObject() && !std::get<5>(m_data)->path.isEmpty();
}

std::optional<Value> Value::firstUnknown() const
{
    if (isUnknown())
        return *this;
    if (isPartial())
        return unknown(std::get<5>(m_data)->path);
    for (const Value& item : items()) {
        if (auto found = item.firstUnknown())
            return found;
    }
    for (const auto& [key, member] : members()) {
        if (auto found = member.firstUnknown())
            return found;
    }
    return std::nullopt;
}

Value Value::presumedIf(bool presumed) const
{
    Value copy = *this;
    copy.m_presumed |= presumed;
    return copy;
}

const Value::Items& Value::items() const
{
    static const Items none;
    return isArray() ? *std::get<4>(m_data) : none;
}

const Value::Members& Value::members() const
{
    static const Members none;
    return isObject() ? std::get<5>(m_data)->members : none;
}

const Value::Unknown& Value::unknownFacts() const
{
    static const Unknown none;
    return isUnknown() ? *std::get<6>(m_data) : none;
}

const Value* Value::find(QStringView key) const
{
    for (const auto& [name, member] : members()) {
        if (sameIgnoringCase(name, key))
            return &member;
    }
    return nullptr;
}

Value Value::at(const QString& key) const
{
    if (const Value* member = find(key))
        return member->presumedIf(m_presumed);
    if (isPartial())
        return unknown(std::get<5>(m_data)->path + u'.' + key);
    if (!isUnknown())
        return Value().presumedIf(m_presumed);
    const Unknown& facts = unknownFacts();
    // Text has no members, whatever its holes are.
    if (facts.pieces.size() != 1)
        return {};
    const QString& name = facts.pieces.front().text;
    const QString path = name + u'.' + key;
    return Unknown{.pieces = {{path, true}}, .cause = facts.cause == name ? path : facts.cause};
}

std::optional<bool> Value::truth() const
{
    switch (kind()) {
    case Kind::Null:
        return false;
    case Kind::Boolean:
        return std::get<bool>(m_data);
    case Kind::Number:
        return toNumber() != 0 && !std::isnan(toNumber());
    case Kind::String:
        return !std::get<QString>(m_data).isEmpty();
    case Kind::Unknown:
        return unknownFacts().truth;
    default:
        return true;
    }
}

double Value::toNumber() const
{
    switch (kind()) {
    case Kind::Null:
        return 0;
    case Kind::Boolean:
        return std::get<bool>(m_data) ? 1 : 0;
    case Kind::Number:
        return std::get<double>(m_data);
    case Kind::String:
        return numberIn(std::get<QString>(m_data));
    default:
        return notANumber;
    }
}

QString Value::toText() const
{
    switch (kind()) {
    case Kind::Null:
        return {};
    case Kind::Boolean:
        return std::get<bool>(m_data) ? u"true"_s : u"false"_s;
    case Kind::Number:
        return formatNumber(toNumber());
    case Kind::String:
        return std::get<QString>(m_data);
    case Kind::Array:
        return u"Array"_s;
    case Kind::Object:
        return u"Object"_s;
    case Kind::Unknown:
        break;
    }
    return displayText(unknownFacts().pieces);
}

PartialText Value::toPartialText() const
{
    return isUnknown() ? unknownFacts().pieces : PartialText{{toText()}};
}

QString Value::toLabel() const
{
    if (!isArray() && !isObject())
        return toText();
    QStringList parts;
    for (const Value& item : items())
        parts << item.toLabel();
    for (const auto& [key, member] : members())
        parts << member.toLabel();
    parts.removeAll(QString());
    return parts.join(u", "_s);
}

bool Value::sharesCollectionWith(const Value& other) const
{
    return (isArray() || isObject()) && m_data == other.m_data;
}

bool Value::operator==(const Value& other) const
{
    if (kind() != other.kind())
        return false;
    if (kind() == Kind::Number && std::isnan(toNumber()))
        return std::isnan(other.toNumber());
    if (isScalar())
        return m_data == other.m_data;
    return items() == other.items() && members() == other.members()
        && unknownFacts().pieces == other.unknownFacts().pieces;
}

bool looselyEqual(const Value& left, const Value& right)
{
    if (left.isString() && right.isString())
        return sameIgnoringCase(left.toText(), right.toText());
    if (left.isScalar() && right.isScalar())
        return left.toNumber() == right.toNumber();
    return left.sharesCollectionWith(right);
}

QString formatNumber(double number)
{
    if (std::isnan(number))
        return u"NaN"_s;
    if (std::isinf(number))
        return number < 0 ? u"-Infinity"_s : u"Infinity"_s;
    // Nearly all are small and whole, and the general rule is slow.
    if (std::abs(number) < 1e9 && number == std::trunc(number))
        return QString::number(static_cast<int>(number));
    constexpr int significantDigits = 15;
    return QString::number(number, 'G', significantDigits);
}

} // namespace signalbox
