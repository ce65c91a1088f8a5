#pragma once

#include <QByteArray>

#include <vector>

namespace signalbox {

/// Bytes [begin, end) of a file, counted from its very start: a BOM and CRs count.
struct ByteRange {
    qsizetype begin = 0;
    qsizetype end = 0;

    qsizetype size() const { return end - begin; }
    bool contains(qsizetype offset) const { return begin <= offset && offset < end; }
    bool operator==(const ByteRange&) const = default;
};

/// A place as an editor shows it. Both count from 1; the column counts characters, and a BOM is none.
struct Position {
    int line = 1;
    int column = 1;

    auto operator<=>(const Position&) const = default;
};

/// A file's bytes, with its lines. Lines end at LF.
class Source {
public:
    explicit Source(QByteArray bytes = {});

    const QByteArray& bytes() const { return m_bytes; }
    QByteArrayView slice(ByteRange range) const { return QByteArrayView(m_bytes).sliced(range.begin, range.size()); }
    /// Where the text begins: 3 after a BOM, else 0.
    qsizetype textBegin() const { return m_lineStarts.front(); }

    int lineCount() const { return static_cast<int>(m_lineStarts.size()); }
    int lineAt(qsizetype offset) const;
    Position positionAt(qsizetype offset) const;
    /// A line without its LF or CRLF.
    ByteRange line(int number) const;

private:
    QByteArray m_bytes;
    std::vector<qsizetype> m_lineStarts;
};

} // namespace signalbox
