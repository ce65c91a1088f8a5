#include "model/yaml/TreeBuilder.h"

#include "model/base/Text.h"
#include "model/yaml/TokenEnds.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>
#include <unordered_map>

namespace signalbox::yaml {
namespace {

constexpr qint64 mostExpandedBytes = 4 * YamlDocument::mostBytes;

/// What a node amounts to with its aliases expanded.
struct Weight {
    qint64 nodes = 1;
    qint64 bytes = 0;
    int depth = 1;
};

class TreeBuilder : public YAML::EventHandler {
public:
    TreeBuilder(QByteArrayView bytes, qsizetype textBegin, int depthAbove)
        : m_bytes(bytes)
        , m_textBegin(textBegin)
        , m_depthAbove(depthAbove)
        , m_cursor(textBegin)
    {
    }

    Tree take() { return std::move(m_tree); }
    qsizetype offsetOf(const YAML::Mark& mark) const
    {
        return std::clamp<qsizetype>(mark.pos + m_textBegin, 0, m_bytes.size());
    }

    void OnDocumentStart(const YAML::Mark& mark) override
    {
        if (m_tree.root)
            throw YamlError{offsetOf(mark), u"A workflow file holds one YAML document, but more text begins here."_s};
    }

    void OnDocumentEnd() override { }

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        // The mark of an empty value is on the next token, which may be a key that reads "null".
        const qsizetype begin = skipProperties(m_bytes, offsetOf(mark));
        QByteArrayView word = m_bytes.sliced(begin, wordEnd(m_bytes, begin) - begin);
        if (expectsKey() && word.endsWith(':'))
            word.chop(1);
        const bool isWritten = word == "~" || word == "null" || word == "Null" || word == "NULL";
        if (!isWritten && anchor == YAML::NullAnchor && inFlowSequence())
            throw YamlError{offsetOf(mark), u"This list has a comma too many."_s};
        refuseKeyWithoutColon();

        YamlNode& node = m_tree.nodes.front().emplace_back();
        node.range = isWritten ? ByteRange{begin, begin + word.size()} : emptyValueRange();
        if (isWritten)
            node.text = QString::fromLatin1(word);
        finish(node, anchor, {});
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override
    {
        YamlNode& node = m_tree.nodes.front().emplace_back();
        node.tag = coreTag(tag, offsetOf(mark));
        node.text = QString::fromUtf8(value).replace(QLatin1Char(questionMarkStandIn), u'?');
        const qsizetype begin = skipProperties(m_bytes, offsetOf(mark));
        node.style = scalarStyle(begin < m_bytes.size() ? m_bytes[begin] : ' ');
        node.range = value.empty() && node.style == YamlNode::Style::Plain
            ? emptyValueRange()
            : ByteRange{begin, scalarEnd(node.style, begin, value)};
        finish(node, anchor, {.bytes = node.text.size()});
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        const qsizetype begin = offsetOf(mark);
        const auto anchored = m_anchors.find(anchor);
        if (anchored == m_anchors.end())
            throw YamlError{begin, u"This alias lies inside the value that it names."_s};
        const auto [original, weight] = anchored->second;
        m_total.nodes += weight.nodes - 1;
        checkLimits(begin, weight.depth);

        YamlNode& node = m_tree.nodes.front().emplace_back(*original);
        node.aliasOf = original;
        node.range = {begin, wordEnd(m_bytes, begin)};
        m_tree.aliases.push_back(&node);
        finish(node, YAML::NullAnchor, weight);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override
    {
        open(YamlNode::Kind::Sequence, mark, anchor, style);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override
    {
        open(YamlNode::Kind::Mapping, mark, anchor, style);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct OpenCollection {
        YamlNode* node;
        YAML::anchor_t anchor;
        bool hasBrackets;
        Weight weight;
        const YamlNode* pendingKey = nullptr;
    };

    static YamlNode::Style scalarStyle(char first)
    {
        using enum YamlNode::Style;
        return first == '\'' ? SingleQuoted
            : first == '"'   ? DoubleQuoted
            : first == '|'   ? Literal
            : first == '>'   ? Folded
                             : Plain;
    }

    static QString coreTag(std::string_view tag, qsizetype offset)
    {
        if (tag == "?" || tag == "!")
            return {};
        constexpr std::string_view prefix = "tag:yaml.org,2002:";
        const QString name = QString::fromUtf8(tag.starts_with(prefix) ? tag.substr(prefix.size()) : tag);
        if (!QStringList{u"str"_s, u"bool"_s, u"int"_s, u"float"_s, u"null"_s}.contains(name))
            throw YamlError{offset, u"YAML reads \"%1\" as a tag. Quote a value that begins with \"!\"."_s.arg(name)};
        return name;
    }

    qsizetype scalarEnd(YamlNode::Style style, qsizetype begin, QByteArrayView value) const
    {
        if (style == YamlNode::Style::Plain)
            return plainEnd(m_bytes, begin, value);
        if (style == YamlNode::Style::Literal || style == YamlNode::Style::Folded)
            return blockScalarEnd(m_bytes, begin, value);
        if (const auto end = quotedEnd(m_bytes, begin))
            return *end;
        throw YamlError{begin, u"This quote is never closed."_s};
    }

    bool expectsKey() const { return !m_open.empty() && m_open.back().node->isMapping() && !m_open.back().pendingKey; }

    bool inFlowSequence() const
    {
        return !m_open.empty() && m_open.back().hasBrackets && m_open.back().node->isSequence();
    }

    /// yaml-cpp takes a lone word at the end of the text for a key.
    void refuseKeyWithoutColon() const
    {
        const YamlNode* key = m_open.empty() || m_open.back().hasBrackets ? nullptr : m_open.back().pendingKey;
        if (!key || m_bytes.sliced(skipBlanks(m_bytes, key->range.end)).startsWith(':'))
            return;
        if (!m_bytes.first(key->range.begin).trimmed().endsWith('?'))
            throw YamlError{key->range.begin, u"This is not valid YAML: a key needs a \":\" after it."_s};
    }

    ByteRange emptyValueRange() const
    {
        const qsizetype next = skipBlanks(m_bytes, m_cursor);
        const bool isIndicator = next < m_bytes.size() && (m_bytes[next] == ':' || m_bytes[next] == '-');
        const qsizetype at = isIndicator ? next + 1 : m_cursor;
        return {at, at};
    }

    void open(YamlNode::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor, YAML::EmitterStyle::value style)
    {
        YamlNode& node = m_tree.nodes.front().emplace_back();
        node.kind = kind;
        node.style = style == YAML::EmitterStyle::Flow ? YamlNode::Style::Flow : YamlNode::Style::Block;
        node.range.begin = skipProperties(m_bytes, offsetOf(mark));
        // A pair in a flow sequence, as in [a: b], is a mapping without braces.
        const bool hasBrackets = m_bytes.sliced(node.range.begin).startsWith(node.isMapping() ? '{' : '[');
        m_cursor = node.range.begin + (hasBrackets ? 1 : 0);
        checkLimits(node.range.begin, 1);
        m_open.push_back({&node, anchor, hasBrackets});
    }

    void close()
    {
        const OpenCollection closed = m_open.back();
        m_open.pop_back();
        closed.node->range.end =
            std::max(closed.node->range.begin, closed.hasBrackets ? flowEnd(m_bytes, m_cursor) : m_cursor);
        m_total.bytes -= closed.weight.bytes;
        finish(*closed.node, closed.anchor, closed.weight);
    }

    void finish(YamlNode& node, YAML::anchor_t anchor, Weight weight)
    {
        m_cursor = node.range.end;
        m_total.nodes += 1;
        m_total.bytes += weight.bytes;
        checkLimits(node.range.begin, 0);
        if (anchor != YAML::NullAnchor)
            m_anchors[anchor] = {&node, weight};
        if (m_open.empty()) {
            m_tree.root = &node;
            return;
        }

        OpenCollection& parent = m_open.back();
        parent.weight = {parent.weight.nodes + weight.nodes, parent.weight.bytes + weight.bytes,
                         std::max(parent.weight.depth, weight.depth + 1)};
        if (parent.node->isSequence())
            parent.node->items.push_back(&node);
        else if (parent.pendingKey)
            parent.node->entries.push_back({std::exchange(parent.pendingKey, nullptr), &node});
        else if (node.isScalar())
            parent.pendingKey = &node;
        else
            throw YamlError{node.range.begin, u"A key must be text, not a list or a mapping."_s};
    }

    void checkLimits(qsizetype offset, int addedDepth) const
    {
        if (m_depthAbove + std::ssize(m_open) + addedDepth > YamlDocument::mostDepth)
            throw pastLimit(offset, u"levels of nesting"_s, YamlDocument::mostDepth);
        if (m_total.nodes > YamlDocument::mostNodes)
            throw pastLimit(offset, u"values, counting what aliases expand to"_s, YamlDocument::mostNodes);
        if (m_total.bytes > mostExpandedBytes)
            throw pastLimit(offset, u"characters, counting what aliases expand to"_s, mostExpandedBytes);
    }

    QByteArrayView m_bytes;
    qsizetype m_textBegin;
    int m_depthAbove;
    /// The end of the last token that is accounted for.
    qsizetype m_cursor;
    Tree m_tree;
    Weight m_total;
    std::vector<OpenCollection> m_open;
    std::unordered_map<YAML::anchor_t, std::pair<const YamlNode*, Weight>> m_anchors;
};

} // namespace

YamlError pastLimit(qsizetype offset, const QString& what, qint64 limit)
{
    return {offset, u"The file is past the limit of %1 %2."_s.arg(formatCount(limit), what), true};
}

Tree buildTree(QByteArrayView bytes, qsizetype textBegin, int depthAbove)
{
    std::istringstream stream(std::string(bytes.begin() + textBegin, bytes.end()));
    TreeBuilder builder(bytes, textBegin, depthAbove);
    try {
        YAML::Parser parser(stream);
        // A second document makes the builder throw. Never loop here: a stray comma yields documents without end.
        if (parser.HandleNextDocument(builder))
            parser.HandleNextDocument(builder);
    } catch (const YAML::Exception& error) {
        throw YamlError{builder.offsetOf(error.mark),
                        u"This is not valid YAML: %1."_s.arg(QString::fromStdString(error.msg))};
    }
    return builder.take();
}

} // namespace signalbox::yaml
