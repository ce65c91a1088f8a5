#pragma once

#include "model/expression/Template.h"
#include "model/workflow/Workflow.h"

#include <span>

namespace signalbox {

/// The parsed `${{ }}` of a scalar, or null if it has none that could be parsed.
const Template* templateOf(const Workflow& file, const YamlNode* node);

/// Whether there is a `${{ }}` anywhere in the node.
bool hasExpressions(const YamlNode& node);

/// A node's value with its expressions evaluated; null for no node. Throws an ExpressionError.
Value evaluate(const Workflow& file, const YamlNode* node, const Scope& scope);

/// Likewise, but what fails to evaluate is unknown.
Value evaluateOrUnknown(const Workflow& file, const YamlNode* node, const Scope& scope);

/// A job's `strategy.matrix`, evaluated. Throws an ExpressionError.
Value evaluateMatrix(const Workflow& file, const JobDefinition& job, const Scope& scope);

/// Calls `visit` with each scalar at or below the node, keys aside.
template <typename Visit>
void forEachScalar(const YamlNode& node, Visit&& visit)
{
    if (node.isScalar())
        visit(node);
    for (const YamlNode* item : node.items)
        forEachScalar(*item, visit);
    for (const YamlEntry& entry : node.entries)
        forEachScalar(*entry.value, visit);
}

/// A mapping's entries; none for another kind of node, or no node.
std::span<const YamlEntry> entriesOf(const YamlNode* node);

/// A mapping's value; null if there is no such key, or no node.
const YamlNode* childOf(const YamlNode* node, QStringView key);

/// The scalars of a list, or a lone scalar that is not empty: what `needs` and filters take.
std::vector<const YamlNode*> scalarsOf(const YamlNode* node);

/// Where a piece of a scalar's text stands in the file; the whole scalar if quoting or folding hides it.
ByteRange locate(const Workflow& file, const YamlNode& scalar, const QString& piece);

} // namespace signalbox
