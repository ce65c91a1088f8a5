#pragma once

#include "model/expression/Value.h"

#include <nlohmann/json.hpp>

#include <QStringList>

/// Lets a QString, and so a QStringList, stand in a JSON value. Empty is "": use `orNull` where it means "not known".
template <>
struct nlohmann::adl_serializer<QString> {
    static void to_json(ordered_json& json, const QString& text) { json = text.toStdString(); }
};

namespace signalbox {

using Json = nlohmann::ordered_json;

Json orNull(const QString& text);
/// Unknown parts become null.
Json toJson(const Value& value);

void printJson(const Json& json);
/// A line of the result, on standard output, without control characters.
void printLine(const QString& line = {});
/// Bytes that must arrive unchanged, such as a patch.
void printBytes(QByteArrayView bytes);
/// Rows as aligned columns.
void printTable(const QList<QStringList>& rows, const QString& indent = {});
/// Throws a Storage failure if any of the result could not be written.
void finishOutput();
/// Progress or a problem, on standard error.
void printMessage(const QString& message);

} // namespace signalbox
