#pragma once

#include "model/expression/Expression.h"

namespace signalbox {

Value evaluateExpression(const Expression& expression, const Scope& scope);

} // namespace signalbox
