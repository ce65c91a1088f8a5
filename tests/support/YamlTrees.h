#pragma once

#include "model/base/Id.h"
#include "model/base/Text.h"
#include "model/yaml/Yaml.h"

namespace signalbox::test {

/// All that a tree holds, a line per node.
inline QString describeTree(const YamlNode& node)
{
    QString text = u"%1 %2 %3-%4 "_s.arg(raw(node.kind)).arg(raw(node.style)).arg(node.range.begin).arg(node.range.end)
        + node.tag + u' ' + node.text + u'\n';
    for (const YamlNode* item : node.items)
        text += describeTree(*item);
    for (const auto& [key, value] : node.entries)
        text += describeTree(*key) + describeTree(*value);
    return text + u"end\n"_s;
}

} // namespace signalbox::test
