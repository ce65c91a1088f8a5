#pragma once

#include "model/base/Failure.h"
#include "model/edit/Splice.h"
#include "model/expression/Value.h"
#include "model/yaml/Yaml.h"

#include <QList>

#include <functional>
#include <map>

namespace signalbox {

/// Keys and positions that lead to a node.
using TreeStep = std::variant<QString, int>;
using TreePath = QList<TreeStep>;

/// Null if there is none.
const YamlNode* nodeAt(const YamlNode* root, const TreePath& path);

/// Calls `visit(scalar, path)` for each scalar at or below a node, keys aside.
void forEachScalarWithPath(const YamlNode& node, const TreePath& path,
                           const std::function<void(const YamlNode&, const TreePath&)>& visit);

/// The BadInput failure of an edit that is not made.
Failure refusal(const QString& reason);

/// Changes a YAML document by splicing its bytes. After each change it parses the result, and throws a refusal unless
/// that means exactly what was asked for. Nodes last until the next change.
class TreeEditor {
public:
    enum class Dialect { Yaml, Json };

    /// These throw a refusal if the text is not YAML.
    explicit TreeEditor(DocumentPtr document, Dialect dialect = Dialect::Yaml);
    explicit TreeEditor(QByteArray bytes, Dialect dialect = Dialect::Yaml);

    const DocumentPtr& document() const { return m_document; }
    const QByteArray& bytes() const { return m_document->source().bytes(); }
    const YamlNode& root() const { return *m_document->root(); }
    /// Where paths begin.
    void setBase(TreePath base) { m_base = std::move(base); }
    /// Null if there is none.
    const YamlNode* node(const TreePath& path = {}) const { return nodeAt(&root(), m_base + path); }
    Value value(const TreePath& path = {}) const;

    /// Adds an item to a list or, with a key, an entry to a mapping, in the style of the node at `model`.
    void insert(const TreePath& collection, int index, const QString& key, const Value& value,
                const std::optional<TreePath>& model = {});
    void replace(const TreePath& path, const Value& value);
    /// Removes what is left empty too, up to the base.
    void remove(const TreePath& path);
    void renameKey(const TreePath& path, const QString& key);
    void move(const TreePath& collection, int from, int to);
    /// Passes every scalar below a path through `rewrite`, which must work on its text and on its spelling alike.
    void rewriteScalars(const TreePath& path, const std::function<QString(const QString&, const TreePath&)>& rewrite);
    /// Edits the JSON list or object that a string holds, from its first bracket to the one that closes it.
    void editJsonIn(const TreePath& path, const std::function<void(TreeEditor&)>& edit);

private:
    /// What nodes are to mean, wherever they or aliases of them stand.
    using Intent = std::map<const YamlNode*, Value>;

    const YamlNode& existing(const TreePath& path) const;
    int positionOf(const TreePath& path) const;
    void commit(const Splices& splices, const Intent& intent);
    void commit(DocumentPtr result, ByteRange place, const Intent& intent);
    /// Also refuses if an alias would carry the change to a second place below the base.
    void commitOnce(const Splices& splices, const YamlNode& node, const Value& meaning);

    DocumentPtr m_document;
    TreePath m_base;
    Dialect m_dialect;
};

/// The JSON list or object within a text, if it has one.
std::optional<ByteRange> jsonWithin(QByteArrayView text);

} // namespace signalbox
