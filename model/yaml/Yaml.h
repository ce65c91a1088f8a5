#pragma once

#include "model/yaml/Source.h"

#include <QString>

#include <deque>
#include <list>
#include <memory>
#include <optional>
#include <vector>

namespace signalbox {

struct YamlNode;

struct YamlEntry {
    const YamlNode* key;
    const YamlNode* value;
};

/// A node of a YAML document, with the bytes it was read from. It lives as long as its YamlDocument.
struct YamlNode {
    enum class Kind : quint8 { Scalar, Sequence, Mapping };
    /// Collections are Block or Flow. An empty value is a Plain scalar without text, placed just after its ":" or "-".
    enum class Style : quint8 { Plain, SingleQuoted, DoubleQuoted, Literal, Folded, Block, Flow };

    Kind kind = Kind::Scalar;
    Style style = Style::Plain;
    /// The value itself, with its quotes or brackets, without an anchor or tag before it or a comment after it.
    /// A block collection runs from its first "-" or key to the end of its last value. For an alias: `*name`.
    ByteRange range;
    /// A scalar's text, unquoted and not yet typed.
    QString text;
    /// A core tag such as "str", for `!!str`.
    QString tag;
    std::vector<const YamlNode*> items;
    std::vector<YamlEntry> entries;
    /// Set on an alias, which otherwise reads like the anchored node, and shares its children.
    const YamlNode* aliasOf = nullptr;

    bool isScalar() const { return kind == Kind::Scalar; }
    bool isSequence() const { return kind == Kind::Sequence; }
    bool isMapping() const { return kind == Kind::Mapping; }

    /// A mapping's entry, its value, or that value's text; null or empty if there is none.
    const YamlEntry* entry(QStringView key, Qt::CaseSensitivity sensitivity = Qt::CaseSensitive) const;
    const YamlNode* find(QStringView key, Qt::CaseSensitivity sensitivity = Qt::CaseSensitive) const;
    QString textOf(QStringView key) const;
};

/// Storage in which a node never moves: a block for each piece of a file.
using YamlNodes = std::list<std::deque<YamlNode>>;

struct YamlError {
    qsizetype offset = 0;
    QString message;
    /// The file is well-formed as far as it was read, but past a limit.
    bool isLimit = false;
};

/// One parsed YAML document. The tree has no cycles, and walking it with aliases expanded stays within the limits.
class YamlDocument {
public:
    static constexpr qsizetype mostBytes = 4 * 1024 * 1024;
    static constexpr int mostDepth = 100;
    static constexpr int mostNodes = 500'000;

    explicit YamlDocument(QByteArray bytes);
    Q_DISABLE_COPY_MOVE(YamlDocument)

    const Source& source() const { return m_source; }
    /// Null if the file is empty or has an error.
    const YamlNode* root() const { return m_root; }
    const std::optional<YamlError>& error() const { return m_error; }
    /// Keys that repeat an earlier key of their mapping, whatever the case.
    const std::vector<const YamlNode*>& duplicateKeys() const { return m_duplicateKeys; }
    const std::vector<const YamlNode*>& aliases() const { return m_aliases; }

private:
    Source m_source;
    YamlNodes m_nodes;
    const YamlNode* m_root = nullptr;
    std::optional<YamlError> m_error;
    std::vector<const YamlNode*> m_duplicateKeys;
    std::vector<const YamlNode*> m_aliases;
};
using DocumentPtr = std::shared_ptr<const YamlDocument>;

} // namespace signalbox
