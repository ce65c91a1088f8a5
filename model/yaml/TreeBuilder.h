#pragma once

#include "model/yaml/Yaml.h"

namespace signalbox::yaml {

struct Tree {
    YamlNodes nodes{1};
    YamlNode* root = nullptr;
    std::vector<const YamlNode*> aliases;
};

/// Stands for "?" in the text given to yaml-cpp, which wrongly refuses one in a plain scalar between brackets.
constexpr char questionMarkStandIn = '\x01';

/// Parses `bytes` from `textBegin` on, as a value that lies within `depthAbove` collections. Throws a YamlError.
Tree buildTree(QByteArrayView bytes, qsizetype textBegin, int depthAbove = 0);

/// The error for a file that is past a limit.
YamlError pastLimit(qsizetype offset, const QString& what, qint64 limit);

} // namespace signalbox::yaml
