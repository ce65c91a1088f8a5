#pragma once

#include "model/expression/Value.h"
#include "model/yaml/Yaml.h"

namespace signalbox {

/// What an alias stands for; any other node itself.
const YamlNode& resolved(const YamlNode& node);
bool isQuoted(const YamlNode* node);
/// What a text would mean if written without quotes.
Value plainMeaning(const QString& text);

/// Writes new values in the style of their neighbours. A `model` is a node to imitate, and may be null.
class YamlWriter {
public:
    /// `habits` is the part of the document to learn from where there is no model. In JSON all strings are quoted.
    YamlWriter(const YamlDocument& document, const YamlNode& habits, bool isJson);

    /// A whole child of `collection`: an item or, with a key, an entry.
    QByteArray child(const YamlNode& collection, const QString& key, const Value& value, const YamlNode* model) const;
    /// A value on one line.
    QByteArray inlined(const Value& value, const YamlNode* model, bool inFlow) const;

private:
    QByteArray scalar(const Value& value, const YamlNode* model, bool inFlow) const;
    QByteArray keyText(const QString& key, const YamlNode* mapping, bool inFlow) const;
    QByteArray block(const Value& value, const YamlNode* model, int column) const;
    QByteArray blockItem(const Value& value, const YamlNode* model, int column, int dashWidth) const;
    QByteArray blockEntry(const QByteArray& key, const Value& value, const YamlNode* model, int column) const;
    void learnIndentation(const YamlNode& node);
    int dashWidthOf(const YamlNode* sequence) const;

    const Source& m_source;
    const YamlNode& m_habits;
    bool m_isJson;
    std::optional<int> m_mappingIndent;
    std::optional<int> m_sequenceIndent;
};

} // namespace signalbox
