#pragma once

#include "model/yaml/TreeBuilder.h"

namespace signalbox::yaml {

/// Gives the tree that `buildTree` would, parsing the entries of the last top-level mapping, a workflow's jobs, on all
/// cores in pieces of at least `pieceBytes`. Nothing if the file is too small for that, or if the pieces do not stand
/// alone: an error, an alias or a limit is a matter of the whole file.
std::optional<Tree> buildTreeInPieces(const Source& source, qsizetype pieceBytes);

} // namespace signalbox::yaml
