#include "model/yaml/Pieces.h"

#include "model/base/Parallel.h"

#include <algorithm>
#include <ranges>

namespace signalbox::yaml {
namespace {

/// The first piece runs from the top of the file; each other begins with the line of a key.
struct Cuts {
    std::vector<ByteRange> pieces;
    /// Of the first key of the mapping that is cut.
    qsizetype firstKey = 0;
};

bool beginsPlainKey(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
}

Cuts findCuts(const Source& source, qsizetype pieceBytes)
{
    const ByteRange whole{source.textBegin(), source.bytes().size()};
    Cuts cuts{{whole}};
    qsizetype keyIndent = 0;
    for (int number = 1; number <= source.lineCount(); ++number) {
        const ByteRange range = source.line(number);
        const QByteArrayView line = source.slice(range);
        const qsizetype indent = std::ranges::find_if(line, [](char byte) { return byte != ' '; }) - line.begin();
        if (indent == line.size() || line[indent] == '#')
            continue;
        if (indent == 0) {
            cuts.pieces.assign(1, whole);
            keyIndent = 0;
        } else if (keyIndent == 0) {
            keyIndent = indent;
            cuts.firstKey = range.begin + indent;
        } else if (indent == keyIndent && beginsPlainKey(line[indent])
                   && range.begin - cuts.pieces.back().begin >= pieceBytes) {
            cuts.pieces.back().end = range.begin;
            cuts.pieces.push_back({range.begin, whole.end});
        }
    }
    return cuts;
}

bool isBlockMapping(const YamlNode* node)
{
    return node && node->isMapping() && node->style == YamlNode::Style::Block;
}

/// Without a root if it does not stand alone.
Tree buildPiece(const Source& source, ByteRange piece)
{
    try {
        const int depthAbove = piece.begin == source.textBegin() ? 0 : 1;
        Tree tree = buildTree(source.slice({0, piece.end}), piece.begin, depthAbove);
        return isBlockMapping(tree.root) && tree.aliases.empty() ? std::move(tree) : Tree();
    } catch (const YamlError&) {
        return {};
    }
}

} // namespace

std::optional<Tree> buildTreeInPieces(const Source& source, qsizetype pieceBytes)
{
    const Cuts cuts = source.bytes().size() > pieceBytes ? findCuts(source, pieceBytes) : Cuts();
    if (cuts.pieces.size() < 2)
        return std::nullopt;
    std::vector<Tree> pieces = mapInParallel(cuts.pieces, [&](ByteRange piece) { return buildPiece(source, piece); });
    qsizetype nodeCount = 0;
    for (const Tree& piece : pieces)
        nodeCount += std::ssize(piece.nodes.front());
    if (!std::ranges::all_of(pieces, &Tree::root) || nodeCount > YamlDocument::mostNodes)
        return std::nullopt;

    Tree& tree = pieces.front();
    const YamlNode* last = tree.root->entries.back().value;
    if (!isBlockMapping(last) || last->range.begin != cuts.firstKey)
        return std::nullopt;
    YamlNode& mapping = *std::ranges::find(tree.nodes.front(), last, [](const YamlNode& node) { return &node; });
    for (Tree& piece : pieces | std::views::drop(1)) {
        mapping.entries.insert(mapping.entries.end(), piece.root->entries.begin(), piece.root->entries.end());
        mapping.range.end = tree.root->range.end = piece.root->range.end;
        tree.nodes.splice(tree.nodes.end(), piece.nodes);
    }
    return std::move(tree);
}

} // namespace signalbox::yaml
