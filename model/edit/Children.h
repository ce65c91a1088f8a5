#pragma once

#include "model/edit/Splice.h"
#include "model/yaml/Yaml.h"

namespace signalbox {

/// The line end that a file uses.
QByteArray lineEndOf(const Source& source);
/// In bytes, from 0.
int columnOf(const Source& source, qsizetype offset);

/// The items or entries of a collection as they lie in the file, and the splices that add, remove and move them.
class Children {
public:
    Children(const Source& source, const YamlNode& collection);

    /// `text` is a whole child: with its dash or key.
    Splices insert(int index, const QByteArray& text) const;
    /// A comment at the end of its own line goes with it. It must not be the only child of a block.
    Splices remove(int index) const;
    /// A child's comments move with it.
    Splices move(int from, int to) const;

private:
    int count() const { return static_cast<int>(m_spans.size()); }
    char byteAt(qsizetype offset) const;
    ByteRange lineAround(qsizetype offset) const;
    bool isBlank(int line) const;
    qsizetype nextToken(qsizetype from) const;
    bool beginsLine(int index) const;
    std::optional<qsizetype> commaAfter(int index) const;
    /// Past the child, and past its comma if that is on the same line.
    qsizetype tailOf(int index) const;
    bool endsLine(int index) const;
    bool hasOwnLines(int index) const { return beginsLine(index) && endsLine(index); }
    QByteArray newLineLike(int index) const;
    QByteArray inlineSeparator() const;
    ByteRange withCommentsAbove(int index) const;
    Splice removeLines(int index) const;
    Splices removeFromFlow(int index) const;

    const Source& m_source;
    const YamlNode& m_collection;
    bool m_isFlow;
    /// With dash, anchor and tag; without comma.
    std::vector<ByteRange> m_spans;
};

} // namespace signalbox
