#include "model/yaml/Highlight.h"

#include "model/base/Text.h"

#include <QRegularExpression>

namespace signalbox {
namespace {

void markBlockText(const YamlNode& node, const Source& source, std::vector<bool>& lines)
{
    if (node.aliasOf)
        return;
    if (node.style == YamlNode::Style::Literal || node.style == YamlNode::Style::Folded) {
        const int last = source.lineAt(std::max(node.range.begin, node.range.end - 1));
        for (int line = source.lineAt(node.range.begin) + 1; line <= last; ++line)
            lines[line] = true;
    }
    for (const YamlNode* item : node.items)
        markBlockText(*item, source, lines);
    for (const YamlEntry& entry : node.entries)
        markBlockText(*entry.value, source, lines);
}

} // namespace

std::vector<HighlightSpan> highlightLine(const QString& line, bool isBlockText)
{
    // One group for each kind of span, in the enum's order.
    static const QRegularExpression token(uR"((?:^[\s-]*|[{,]\s*)([\w./][\w./ -]*+|"[^"]*+"|'[^']*+'):(?=\s|$))"
                                          uR"(|(?<![^\s\[{,])("(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'))"
                                          uR"(|(?<=: |- |, |\[|,)(true|false|null|-?\d[\d.]*+)(?=\s*(?:$|[,\]}#])))"
                                          uR"(|(?<=: |- )([&*][\w-]++)(?=\s|$))"
                                          uR"(|(?<!\S)(#.*))"_s,
                                          QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression expression(uR"(\$\{\{.*?(?:\}\}|$))"_s);
    constexpr qsizetype longestLine = 2000;

    const QString text = line.left(longestLine);
    std::vector<HighlightSpan> spans;
    for (const QRegularExpressionMatch& match : token.globalMatch(isBlockText ? QString() : text)) {
        const int group = match.lastCapturedIndex();
        spans.push_back({HighlightSpan::Kind(group - 1), match.capturedStart(group), match.capturedLength(group)});
    }
    const bool hasComment = !spans.empty() && spans.back().kind == HighlightSpan::Kind::Comment;
    for (const QRegularExpressionMatch& match :
         expression.globalMatch(hasComment ? text.left(spans.back().start) : text))
        spans.push_back({HighlightSpan::Kind::Expression, match.capturedStart(), match.capturedLength()});
    return spans;
}

std::vector<bool> blockTextLines(const YamlDocument& document)
{
    std::vector<bool> lines(document.source().lineCount() + 2);
    if (document.root())
        markBlockText(*document.root(), document.source(), lines);
    return lines;
}

} // namespace signalbox
