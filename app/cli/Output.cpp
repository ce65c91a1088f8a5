#include "app/cli/Output.h"

#include "model/base/Failure.h"
#include "model/base/Text.h"

#include <cerrno>
#include <cmath>
#include <cstdio>

namespace signalbox {
namespace {

void writeTo(std::FILE* stream, QByteArrayView bytes)
{
    std::fwrite(bytes.data(), 1, static_cast<std::size_t>(bytes.size()), stream);
}

} // namespace

Json orNull(const QString& text)
{
    return text.isEmpty() ? Json() : Json(text);
}

Json toJson(const Value& value)
{
    constexpr double largestExactInteger = 9007199254740992.0;
    switch (value.kind()) {
    case Value::Kind::Boolean:
        return value.isTrue();
    case Value::Kind::Number: {
        const double number = value.toNumber();
        const bool whole = std::trunc(number) == number && std::abs(number) <= largestExactInteger;
        return whole ? Json(static_cast<qint64>(number)) : Json(number);
    }
    case Value::Kind::String:
        return value.toText();
    case Value::Kind::Array: {
        Json items = Json::array();
        for (const Value& item : value.items())
            items.push_back(toJson(item));
        return items;
    }
    case Value::Kind::Object: {
        Json members = Json::object();
        for (const auto& [key, member] : value.members())
            members[key.toStdString()] = toJson(member);
        return members;
    }
    default:
        return nullptr;
    }
}

void printJson(const Json& json)
{
    // ASCII only, so that no control character of any range reaches a terminal.
    printBytes(json.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n');
}

void printLine(const QString& line)
{
    printBytes(printable(line).toUtf8() + '\n');
}

void printBytes(QByteArrayView bytes)
{
    writeTo(stdout, bytes);
}

void printTable(const QList<QStringList>& rows, const QString& indent)
{
    QList<qsizetype> widths;
    for (const QStringList& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    for (const QStringList& row : rows) {
        QString line = indent;
        for (qsizetype column = 0; column < row.size(); ++column)
            line += row[column].leftJustified(widths[column] + 2);
        while (line.endsWith(u' '))
            line.chop(1);
        printLine(line.replace(u'\n', u' '));
    }
}

void finishOutput()
{
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        throw Failure(Failure::Kind::Storage, u"Cannot write the output: %1."_s.arg(qt_error_string(errno)));
}

void printMessage(const QString& message)
{
    std::fflush(stdout);
    writeTo(stderr, printable(message).toUtf8() + '\n');
}

} // namespace signalbox
