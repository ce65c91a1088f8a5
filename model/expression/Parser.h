#pragma once

#include "model/expression/Expression.h"

namespace signalbox {

/// Throws an ExpressionError. Function names come out in lower case.
ExpressionNode parseExpression(QStringView text);

} // namespace signalbox
