#include "views/edit/EffectsPanel.h"

#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"
#include "views/edit/EditSession.h"
#include "views/widgets/Card.h"
#include "views/widgets/Layouts.h"

namespace signalbox {
namespace {

/// Plans a workflow with one side of the drafts in place of its own file and those that it calls.
Plan planWithDrafts(const WorkflowPtr& workflow, const Drafts& drafts, WorkflowPtr Draft::*side,
                    const CalleeReader& read)
{
    const auto drafted = [&](const FileKey& key) {
        return key.isLocal() && drafts.contains(key.path) ? drafts[key.path].*side : nullptr;
    };
    const auto readCallee = [&](const FileKey& key) {
        const WorkflowPtr file = drafted(key);
        return file ? Result(file) : read(key);
    };
    const WorkflowPtr own = drafted(workflow->key);
    return makePlan(own ? own : workflow, readCallee, {.findWarnings = false});
}

QString describeTimeChange(std::optional<Duration> change)
{
    if (!change)
        return u"unknown"_s;
    if (change->count() == 0)
        return u"the same"_s;
    return (change->count() > 0 ? u"about +"_s : u"about −"_s) + formatRoughly(std::chrono::abs(*change));
}

} // namespace

EffectsPanel::EffectsPanel(const Context& context, const EditSession& session)
    : m_context(context)
    , m_session(session)
    , m_jobs(new StatTile)
    , m_time(new StatTile)
    , m_names(new StatTile)
    , m_warnings(columnOf({}, 6))
{
    QBoxLayout* column = columnOf({sectionHeading(u"What this changes"_s), widgetOf(rowOf({m_jobs, m_time, m_names}))});
    column->addLayout(m_warnings);
    setLayout(column);
    hide();
}

void EffectsPanel::refresh()
{
    const QString path = m_context.selection.place().workflow;
    const WorkflowPtr workflow = m_session.file(path);
    const Drafts drafts = m_session.unsaved();
    if (!workflow || drafts.isEmpty()) {
        m_working.cancel();
        m_addedKeys.clear();
        hide();
        return Q_EMIT refreshed();
    }
    const WorkflowEntry* entry = m_context.live.findWorkflow(path);
    const auto id = entry && entry->listed ? std::optional(entry->listed->id) : std::nullopt;
    const auto work = [project = m_context.live.project(), workflow, drafts, id](const TaskContext& context) {
        const Access access = Access{context.stop}.stored();
        const CalleeReader read = project->files().calleeReader(access);
        const auto history = attempt([&] { return id ? *project->runs().history(*id, access) : WorkflowHistory(); });
        Found found{effectsOf(planWithDrafts(workflow, drafts, &Draft::saved, read),
                              planWithDrafts(workflow, drafts, &Draft::edited, read),
                              history ? *history : WorkflowHistory())};
        for (const auto& [file, draft] : drafts.asKeyValueRange()) {
            for (const EditWarning& warning : warningsAfterEdit(*draft.saved, *draft.edited))
                found.warnings.emplace_back(file, warning);
        }
        return found;
    };
    m_working.start(work, [this](const Result<Found>& found) {
        if (found)
            present(*found);
    });
}

void EffectsPanel::present(const Found& found)
{
    const EditEffects& effects = found.effects;
    m_addedKeys = effects.addedKeys;
    m_jobs->set(u"%1 → %2"_s.arg(effects.jobsBefore).arg(effects.jobsAfter),
                u"jobs: %1 added, %2 removed"_s.arg(effects.addedKeys.size()).arg(effects.removedCount));
    m_time->set(describeTimeChange(effects.runnerTime), u"runner time per run"_s);
    m_time->setToolTip(effects.runnerTime ? QString() : u"No stored run shows how long these jobs take."_s);
    const QStringList& lost = effects.lostCheckNames;
    m_names->set(formatCount(lost.size()), lost.size() == 1 ? u"check name goes away"_s : u"check names go away"_s);
    m_names->setToolTip(plainTooltip(lost.join(u'\n')));
    clearLayout(m_warnings);
    for (const auto& [file, warning] : found.warnings) {
        const bool isHere = file == m_context.selection.place().workflow;
        auto* banner = new Banner(Tone::Warning, isHere ? QString() : file, warning.message);
        banner->setSteps(
            {{u"Show"_s, [this, path = file, line = warning.line] { showFileLine(m_context.selection, path, line); }}});
        m_warnings->addWidget(banner);
    }
    if (!lost.isEmpty()) {
        m_warnings->addWidget(paragraph(u"Merges would be blocked if a branch requires %1."_s.arg(
                                            lost.size() == 1 ? lost[0] : u"any of "_s + listed(lost)),
                                        Tone::Muted, Font::Small));
    }
    show();
    Q_EMIT refreshed();
}

} // namespace signalbox
