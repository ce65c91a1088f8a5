#include "model/yaml/Yaml.h"

#include "model/base/Text.h"
#include "model/yaml/Pieces.h"

#include <QSet>

#include <algorithm>

namespace signalbox {
namespace {

// yaml-cpp scans a whole run of open brackets before it reports any, at some hundred bytes of memory each.
constexpr int mostOpenBrackets = 10'000;
constexpr qsizetype bytesWorthAThread = 12 * 1024;

void refuseUnreadable(const QByteArray& bytes)
{
    if (bytes.size() > YamlDocument::mostBytes)
        throw yaml::pastLimit(0, u"bytes"_s, YamlDocument::mostBytes);
    // To yaml-cpp this is one line, and if it begins with a comment, an empty file.
    if (!bytes.contains('\n') && bytes.trimmed().contains('\r'))
        throw YamlError{0, u"This is all one line."_s};
    int openBrackets = 0;
    for (const char& byte : bytes) {
        if (byte >= 0 && byte < '\a')
            throw YamlError{&byte - bytes.data(), u"This is not UTF-8 text: it holds binary data, or is UTF-16."_s};
        openBrackets += (byte == '[' || byte == '{') - (openBrackets > 0 && (byte == ']' || byte == '}'));
        if (openBrackets > mostOpenBrackets)
            throw yaml::pastLimit(&byte - bytes.data(), u"levels of nesting"_s, YamlDocument::mostDepth);
    }
}

/// The same text at the same offsets, without two things that GitHub takes and yaml-cpp refuses: "?" in a plain scalar
/// between brackets, and tabs on a line that is blank or a comment.
QByteArray withinYamlCppsReach(const Source& source)
{
    QByteArray bytes = source.bytes();
    for (int number = 1; number <= source.lineCount(); ++number) {
        const ByteRange line = source.line(number);
        char* const begin = bytes.data() + line.begin;
        char* const end = bytes.data() + line.end;
        char* const text = std::find_if(begin, end, [](char byte) { return byte != ' ' && byte != '\t'; });
        if (text == end || *text == '#')
            std::replace(begin, text, '\t', ' ');
        else
            std::replace(text + 1, end, '?', yaml::questionMarkStandIn);
    }
    return bytes;
}

/// yaml-cpp's messages do not name the slips that cannot be seen in an editor.
QString invisibleCause(const Source& source, qsizetype offset)
{
    const int line = source.lineAt(offset);
    const QByteArrayView nearby = source.slice({source.line(line - 3).begin, source.line(line).end});
    if (source.slice(source.line(line)).contains('\r'))
        return u" Lines must end in LF or CRLF, not in CR alone."_s;
    if (nearby.contains("\xC2\xA0"))
        return u" There is a non-breaking space at or just above this line."_s;
    return nearby.contains("\n\t") ? u" Indent with spaces, not tabs."_s : QString();
}

yaml::Tree parseLeniently(const Source& source)
{
    refuseUnreadable(source.bytes());
    if (std::optional<yaml::Tree> tree = yaml::buildTreeInPieces(source, bytesWorthAThread))
        return std::move(*tree);
    try {
        return yaml::buildTree(source.bytes(), source.textBegin());
    } catch (const YamlError& error) {
        if (error.isLimit)
            throw;
        return yaml::buildTree(withinYamlCppsReach(source), source.textBegin());
    }
}

void findDuplicateKeys(const YamlNode& node, std::vector<const YamlNode*>& duplicates)
{
    if (node.aliasOf)
        return;
    for (const YamlNode* item : node.items)
        findDuplicateKeys(*item, duplicates);
    // Nearly all mappings are small, and comparing their keys in pairs allocates nothing.
    constexpr std::size_t few = 24;
    const std::vector<YamlEntry>& entries = node.entries;
    QSet<QString> seen;
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
        const QString& key = entry->key->text;
        const auto isSame = [&](const YamlEntry& other) { return sameIgnoringCase(other.key->text, key); };
        const qsizetype distinct = seen.size();
        if (entries.size() > few)
            seen.insert(key.toCaseFolded());
        if (entries.size() > few ? seen.size() == distinct : std::any_of(entries.begin(), entry, isSame))
            duplicates.push_back(entry->key);
        findDuplicateKeys(*entry->value, duplicates);
    }
}

} // namespace

const YamlEntry* YamlNode::entry(QStringView key, Qt::CaseSensitivity sensitivity) const
{
    const auto found = std::ranges::find_if(entries, [&](const YamlEntry& entry) {
        return sensitivity == Qt::CaseSensitive ? entry.key->text == key : sameIgnoringCase(entry.key->text, key);
    });
    return found == entries.end() ? nullptr : &*found;
}

const YamlNode* YamlNode::find(QStringView key, Qt::CaseSensitivity sensitivity) const
{
    const YamlEntry* found = entry(key, sensitivity);
    return found ? found->value : nullptr;
}

QString YamlNode::textOf(QStringView key) const
{
    const YamlNode* value = find(key);
    return value ? value->text : QString();
}

YamlDocument::YamlDocument(QByteArray bytes)
    : m_source(std::move(bytes))
{
    try {
        yaml::Tree tree = parseLeniently(m_source);
        m_nodes = std::move(tree.nodes);
        m_root = tree.root;
        if (m_root)
            findDuplicateKeys(*m_root, m_duplicateKeys);
        m_aliases = std::move(tree.aliases);
    } catch (const YamlError& error) {
        m_error = error;
        m_error->message += error.isLimit ? QString() : invisibleCause(m_source, error.offset);
    }
}

} // namespace signalbox
