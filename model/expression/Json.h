#pragma once

#include "model/expression/Value.h"

namespace signalbox {

/// `fromJSON`, as lenient as GitHub's: bare keys, single quotes, trailing commas and comments pass. Text with holes
/// gives a value with unknown parts, where its shape can still be read. Throws an ExpressionError.
Value fromJson(const Value& text);

/// `toJSON`: a string indented by two spaces, or an unknown if part of the value is.
Value toJsonText(const Value& value);

} // namespace signalbox
