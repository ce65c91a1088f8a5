#include "model/edit/Uses.h"

#include "model/base/Text.h"
#include "model/edit/MatrixParts.h"
#include "model/edit/Spellings.h"
#include "model/edit/WrittenMatrix.h"

#include <ranges>
#include <set>

namespace signalbox {
namespace {

/// What a key is about: "python" for `python-version`, `PY_VER` and `pythons`.
QString subjectOf(const QString& key)
{
    static const QRegularExpression python(uR"((^|[^a-z])c?py(thons?|ver\w*)?([^a-z]|$)|python)"_s);
    static const QRegularExpression filler(uR"([^a-z]|versions?|ver\b|s$)"_s);
    return key.toLower().contains(python) ? u"python"_s : key.toLower().remove(filler);
}

QString lastKeyOf(const TreePath& path)
{
    for (const TreeStep& step : std::views::reverse(path)) {
        if (const auto* key = std::get_if<QString>(&step); key && *key != "default"_L1 && *key != "options"_L1)
            return *key;
    }
    return {};
}

class UseFinder {
public:
    UseFinder(WorkflowPtr file, const Spellings& spellings, std::vector<ValueUse>& uses)
        : m_file(std::move(file))
        , m_spellings(spellings)
        , m_uses(uses)
        , m_sites(matrixSitesIn(*m_file))
    {
    }

    void visit(const YamlNode& scalar, const TreePath& path)
    {
        const QString key = lastKeyOf(path);
        if (!m_spellings.occursIn(scalar.text) || key == "uses"_L1 || scalar.aliasOf || !m_seen.insert(&scalar).second)
            return;
        const bool inJob =
            path.size() > 2 && path[0] == TreeStep(u"jobs"_s) && std::holds_alternative<QString>(path[1]);
        const ValueUse use{.file = m_file, .job = inJob ? std::get<QString>(path[1]) : QString(), .key = key};
        const auto json = std::ranges::find(m_sites, path, &MatrixSite::json);
        if (inJob && path.size() > 5 && path.sliced(2, 2) == TreePath{u"strategy"_s, u"matrix"_s})
            add(inMatrix(use, {use.job}, path.sliced(4)), scalar.range);
        else if (json == m_sites.end() || !addJsonMatrix(use, *json, scalar))
            add(elsewhere(use, scalar, path), scalar.range);
    }

private:
    bool addJsonMatrix(const ValueUse& use, const MatrixSite& site, const YamlNode& scalar)
    {
        const ByteRange range = jsonWithin(m_file->source().slice(scalar.range)).value_or(ByteRange());
        const qsizetype base = scalar.range.begin + range.begin;
        const YamlDocument json(m_file->source().bytes().sliced(base, range.size()));
        if (!json.root())
            return false;
        forEachScalarWithPath(*json.root(), {}, [&](const YamlNode& inner, const TreePath& path) {
            if (m_spellings.occursIn(inner.text))
                add(inMatrix(use, site, path), {base + inner.range.begin, base + inner.range.end});
        });
        return true;
    }

    ValueUse inMatrix(ValueUse use, const MatrixSite& site, const TreePath& path) const
    {
        const Value matrix = writtenMatrix(*m_file, site);
        const auto* list = std::get_if<QString>(&path[0]);
        const int* index = path.size() > 1 ? std::get_if<int>(&path[1]) : nullptr;
        if (!list || !index)
            return use;
        use.key = lastKeyOf(path);
        use.kind = *list == includeKey ? ValueUse::Kind::Include
            : *list == excludeKey      ? ValueUse::Kind::Exclude
                                       : ValueUse::Kind::Axis;
        const Value item = entriesIn(matrix, *list).at(*index);
        if (use.kind == ValueUse::Kind::Axis) {
            use.removal = {site, *list, item};
        } else if (const auto* key = path.size() == 3 ? std::get_if<QString>(&path[2]) : nullptr) {
            // Taking away an entry that only adds this key would leave its jobs without it.
            const auto isOwnJob = ownJobEntries(matrix);
            const Value::Items entries = entriesIn(matrix, includeKey);
            bool allOwnJobs = isOwnJob.has_value();
            for (std::size_t entry = 0; allOwnJobs && entry < entries.size(); ++entry)
                allOwnJobs = (*isOwnJob)[entry] || !mentions(entries[entry], *key, item.at(*key));
            if (matrix.find(*key) || allOwnJobs)
                use.removal = {site, *key, item.at(*key)};
        }
        return use;
    }

    ValueUse elsewhere(ValueUse use, const YamlNode& scalar, const TreePath& path) const
    {
        using enum ValueUse::Kind;
        const Value::Items items = jsonIn(scalar).items();
        const auto isNamed = [this](const Value& item) { return m_spellings.occursIn(item.toLabel()); };
        static const QRegularExpression comparison(uR"(\$\{\{.*[=!]=)"_s);
        if (use.key == "if"_L1 || (scalar.text.contains(comparison) && !scalar.text.contains(u'\n') && items.empty())) {
            use.kind = Condition;
        } else if (path.contains(TreeStep(u"steps"_s))) {
            use.kind = Step;
        } else if (std::ranges::count_if(items, isNamed) == 1 && !scalar.text.contains("contains("_L1)) {
            use.kind = JsonList;
            use.removal = {{use.job, path}, {}, *std::ranges::find_if(items, isNamed)};
        } else if (path.last() == TreeStep(u"default"_s)) {
            use.kind = InputDefault;
        }
        return use;
    }

    void add(ValueUse use, ByteRange range)
    {
        const Source& source = m_file->source();
        if (use.removal && !attempt([&] { use.removal->appliedTo(*m_file); }))
            use.removal.reset();
        for (use.line = source.lineAt(range.begin); use.line <= source.lineAt(range.end); ++use.line) {
            use.text = QString::fromUtf8(source.slice(source.line(use.line))).trimmed();
            const bool isRepeat = !m_uses.empty() && m_uses.back().file == m_file && m_uses.back().line == use.line
                && m_uses.back().removal == use.removal;
            if (m_spellings.occursIn(use.text) && !isRepeat)
                m_uses.push_back(use);
        }
    }

    const WorkflowPtr m_file;
    const Spellings& m_spellings;
    std::vector<ValueUse>& m_uses;
    const std::vector<MatrixSite> m_sites;
    std::set<const YamlNode*> m_seen;
};

} // namespace

WorkflowPtr Removal::appliedTo(const Workflow& before) const
{
    if (!axis.isEmpty())
        return applyEdit(before, site, edit::RemoveValue{axis, value}).file;
    TreeEditor file(before.document);
    file.editJsonIn(site.json, [this](TreeEditor& list) {
        const Value::Items items = list.value().items();
        if (items.size() < 2)
            throw refusal(u"That would leave the list empty."_s);
        list.remove({static_cast<int>(std::ranges::find(items, value) - items.begin())});
    });
    return workflowIn(file.document(), before.key);
}

QString useKindName(ValueUse::Kind kind)
{
    static const QStringList names{u"axis"_s,          u"include"_s,   u"exclude"_s, u"JSON list"_s,
                                   u"input default"_s, u"condition"_s, u"step"_s,    u"other"_s};
    return names[static_cast<int>(kind)];
}

std::vector<ValueUse> findUses(const std::vector<WorkflowPtr>& files, const QString& value, const QString& axis,
                               const std::stop_token& stop)
{
    const Spellings spellings(value);
    std::vector<ValueUse> uses;
    for (const WorkflowPtr& file : files) {
        throwIfStopped(stop);
        if (!file->document->root())
            continue;
        UseFinder finder(file, spellings, uses);
        forEachScalarWithPath(*file->document->root(), {},
                              [&](const YamlNode& scalar, const TreePath& path) { finder.visit(scalar, path); });
    }

    const auto subject = [&](const ValueUse& use) {
        const QString text = use.removal ? use.removal->value.toLabel() : use.text;
        return spellings.isPythonTagIn(text) ? u"python"_s : subjectOf(use.key);
    };
    std::map<QString, int> votes{{subjectOf(axis), axis.isEmpty() ? 0 : std::numeric_limits<int>::max() / 2}};
    for (const ValueUse& use : uses)
        votes[subject(use)] += use.kind <= ValueUse::Kind::JsonList ? 1 : 0;
    const QString meant = std::ranges::max_element(votes, {}, &std::pair<const QString, int>::second)->first;
    for (ValueUse& use : uses)
        use.isSameThing = subject(use) == meant;
    return uses;
}

QList<WorkflowPtr> applyRemovals(const std::vector<ValueUse>& uses)
{
    QMap<QString, WorkflowPtr> files;
    for (const ValueUse& use : uses) {
        if (!use.removal)
            continue;
        const QString& path = use.file->key.path;
        const WorkflowPtr file = files.value(path, use.file);
        // An earlier removal may have taken the entry that this one is in.
        const auto remains = [&] {
            const Value now = writtenMatrix(*file, use.removal->site);
            const auto names = [&](const Value& entry) {
                return mentions(entry, use.removal->axis, use.removal->value);
            };
            const Value::Items values = use.removal->axis.isEmpty() ? now.items() : now.at(use.removal->axis).items();
            return std::ranges::find(values, use.removal->value) != values.end()
                || std::ranges::any_of(entriesIn(now, includeKey), names);
        };
        if (!files.contains(path) || remains())
            files[path] = use.removal->appliedTo(*file);
    }
    return files.values();
}

} // namespace signalbox
