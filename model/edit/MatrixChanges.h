#pragma once

#include "model/edit/MatrixEdit.h"

namespace signalbox {

/// Makes an edit, other than SetStrategy, in the matrix at an editor's base, and keeps its entries in step.
void changeMatrix(TreeEditor& matrix, const MatrixEdit& change);

} // namespace signalbox
