#pragma once

#include "model/expression/Value.h"

namespace signalbox {

/// Throws an ExpressionError unless there is a function of this name that takes so many arguments.
void checkCall(const QString& name, qsizetype argumentCount);

/// Calls a function that depends on its arguments alone, by its name in lower case. Nothing: the result is unknown.
std::optional<Value> callFunction(const QString& name, const Value::Items& arguments);

} // namespace signalbox
