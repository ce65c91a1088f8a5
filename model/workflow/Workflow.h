#pragma once

#include "model/expression/Value.h"
#include "model/workflow/Problem.h"
#include "model/yaml/Yaml.h"

#include <QStringList>

#include <memory>
#include <unordered_map>

namespace signalbox {

class Template;

/// Names a workflow file.
struct FileKey {
    /// ".github/workflows/ci.yml".
    QString path;
    /// "owner/repo" and the ref after "@", or both empty for the repository and commit being looked at.
    QString repository;
    QString ref;

    bool isLocal() const { return repository.isEmpty(); }
    QString fileName() const { return path.section(u'/', -1); }
    /// The path, or "owner/repo/path@ref".
    QString display() const;
    bool operator==(const FileKey&) const = default;
};

/// An input of `workflow_call` or `workflow_dispatch`.
struct InputDefinition {
    enum class Type { String, Number, Boolean, Choice, Environment };

    QString name;
    QString description;
    Type type = Type::String;
    bool required = false;
    const YamlNode* defaultValue = nullptr;
    QStringList options;
    const YamlNode* key = nullptr;
};

/// One event under `on`.
struct Trigger {
    QString event;
    const YamlNode* key = nullptr;
    /// Its filters, inputs or schedule; null if it has none.
    const YamlNode* settings = nullptr;
    std::vector<InputDefinition> inputs;

    /// A filter's patterns, such as those of "branches"; nothing if that filter is absent.
    std::optional<QStringList> filter(QStringView name) const;
};

struct StepDefinition {
    const YamlNode* node = nullptr;
    QString id;
    /// As GitHub lists it, unevaluated: `name`, or "Run " and the action or the script's first line.
    QString title;
    QString uses;
    QString run;
};

/// A job as written. The nodes are null where the key is absent.
struct JobDefinition {
    QString id;
    const YamlNode* key = nullptr;
    const YamlNode* body = nullptr;

    /// As written, and the positions in Workflow::jobs of those that exist, without repeats or cycles.
    QStringList needs;
    std::vector<int> neededJobs;

    QString uses;
    /// Set if `uses` is well-formed.
    std::optional<FileKey> callee;

    const YamlNode* name = nullptr;
    const YamlNode* condition = nullptr;
    const YamlNode* runsOn = nullptr;
    const YamlNode* strategy = nullptr;
    /// `strategy.matrix`, or `strategy` itself where that is one expression.
    const YamlNode* matrix = nullptr;
    const YamlNode* with = nullptr;
    const YamlNode* env = nullptr;
    const YamlNode* outputs = nullptr;
    std::vector<StepDefinition> steps;

    ByteRange range() const { return {key->range.begin, body->range.end}; }
};

/// A workflow file, read as far as it can be. Immutable, and shared between threads.
struct Workflow {
    FileKey key;
    DocumentPtr document;
    /// `name`, or empty.
    QString name;
    std::vector<Trigger> triggers;
    std::vector<JobDefinition> jobs;
    /// Positions in `jobs`, each after those it needs.
    std::vector<int> jobOrder;
    /// What reading the file alone shows. A Plan adds what takes its callees and matrices.
    std::vector<Problem> problems;

    /// Its opening comments say that a tool writes it.
    bool isGenerated = false;
    /// The script or template that those comments name, if any.
    QString generator;

    /// The parsed `${{ }}` of each scalar that has any, and of each `if`.
    std::unordered_map<const YamlNode*, std::shared_ptr<const Template>> templates;

    const Source& source() const { return document->source(); }
    const QByteArray& bytes() const { return source().bytes(); }
    QString title() const { return name.isEmpty() ? key.fileName() : name; }
    const Trigger* trigger(QStringView event) const;
    const JobDefinition* job(QStringView id) const;
    const JobDefinition* jobAt(qsizetype offset) const;
    Problem problemAt(ByteRange range, Problem::Severity severity, const QString& rule, const QString& message) const;
};
using WorkflowPtr = std::shared_ptr<const Workflow>;

/// Never fails: what is wrong with the bytes is in `problems`. Safe to call on several threads.
WorkflowPtr readWorkflow(FileKey key, QByteArray bytes);
/// Likewise, for bytes that are parsed already.
WorkflowPtr workflowIn(DocumentPtr document, FileKey key);

/// A scalar typed as GitHub types it (YAML 1.2 core schema), or a collection of such; `${{ }}` stays text.
Value literalValue(const YamlNode& node);

} // namespace signalbox
