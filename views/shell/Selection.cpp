#include "views/shell/Selection.h"

#include "model/base/Text.h"

#include <QScopedValueRollback>

namespace signalbox {
namespace {

constexpr std::size_t mostHistory = 200;

void enterPipeline(Place& place, const QString& workflow, std::optional<RunId> run, std::optional<int> attempt)
{
    // Within one workflow the selected job stays selected from run to run.
    if (workflow != place.workflow)
        place.clearJob();
    place.job.reset();
    place.screen = Screen::Pipelines;
    place.workflow = workflow;
    place.run = run;
    place.attempt = attempt;
    place.fileOnly = false;
}

void selectJob(Place& place, const QString& node, const QString& instance)
{
    if (place.node == node && place.instance == instance)
        return;
    const bool logStays = place.logOpen && !node.isEmpty();
    place.clearJob();
    place.node = node;
    place.instance = instance;
    place.logOpen = logStays;
}

} // namespace

QStringList screenIds()
{
    return {u"pipelines"_s, u"releases"_s, u"runners"_s};
}

QStringList tabIds()
{
    return {u"graph"_s, u"grid"_s, u"timeline"_s, u"source"_s, u"pools"_s, u"problems"_s, u"compare"_s};
}

void Place::clearJob()
{
    node.clear();
    instance.clear();
    job.reset();
    logOpen = false;
    sourceFile.clear();
    sourceLine = 0;
}

void Selection::go(const Edit& edit)
{
    Place next = m_place;
    edit(next);
    if (next == m_place)
        return;
    if (m_past.size() == mostHistory)
        m_past.erase(m_past.begin());
    m_past.push_back(std::exchange(m_place, next));
    m_future.clear();
    announce();
}

void Selection::amend(const Edit& edit)
{
    edit(m_place);
    announce();
}

void Selection::showScreen(Screen screen)
{
    go([&](Place& place) { place.screen = screen; });
}

void Selection::showTab(Tab tab)
{
    go([&](Place& place) {
        place.screen = Screen::Pipelines;
        place.tab = tab;
    });
}

void Selection::showWorkflow(const QString& path)
{
    go([&](Place& place) { enterPipeline(place, path, {}, {}); });
}

void Selection::showFile(const QString& path)
{
    go([&](Place& place) {
        enterPipeline(place, path, {}, {});
        place.fileOnly = true;
        place.logOpen = false;
    });
}

void Selection::showRun(const QString& workflow, RunId run, std::optional<int> attempt)
{
    go([&](Place& place) { enterPipeline(place, workflow, run, attempt); });
}

void Selection::showJob(const QString& workflow, RunId run, JobId job, std::optional<int> attempt)
{
    go([&](Place& place) {
        if (place.screen != Screen::Pipelines)
            place.tab = Tab::Graph;
        enterPipeline(place, workflow.isEmpty() && place.run == run ? place.workflow : workflow, run, attempt);
        place.clearJob();
        place.job = job;
        place.logOpen = true;
    });
}

void Selection::select(const QString& node, const QString& instance)
{
    go([&](Place& place) { selectJob(place, node, instance); });
}

void Selection::open(const QString& node, const QString& instance)
{
    go([&](Place& place) {
        selectJob(place, node, instance);
        place.logOpen = place.run && !node.isEmpty();
    });
}

void Selection::openIn(const QString& workflow, const QString& node, const QString& instance)
{
    go([&](Place& place) {
        if (workflow != place.workflow)
            enterPipeline(place, workflow, {}, {});
        place.screen = Screen::Pipelines;
        selectJob(place, node, instance);
        place.logOpen = !place.fileOnly;
    });
}

void Selection::showSource(const QString& file, int line)
{
    go([&](Place& place) {
        place.screen = Screen::Pipelines;
        place.tab = Tab::Source;
        place.sourceFile = file;
        place.sourceLine = line;
    });
}

void Selection::showCandidate(const QString& tag)
{
    go([&](Place& place) {
        place.screen = Screen::Releases;
        place.candidate = tag;
    });
}

void Selection::showRunners(const QString& pool, const QString& machine)
{
    go([&](Place& place) {
        place.screen = Screen::Runners;
        place.pool = pool;
        place.machine = machine;
    });
}

void Selection::back()
{
    step(m_past, m_future);
}

void Selection::forward()
{
    step(m_future, m_past);
}

void Selection::step(std::vector<Place>& from, std::vector<Place>& to)
{
    // A move that was amended back to where it began is no step.
    while (from.size() > 1 && from.back() == m_place)
        from.pop_back();
    if (from.empty())
        return;
    to.push_back(std::exchange(m_place, from.back()));
    from.pop_back();
    announce();
}

void Selection::announce()
{
    if (m_isAnnouncing)
        return;
    const QScopedValueRollback announcing(m_isAnnouncing, true);
    while (m_announced != m_place) {
        const Place before = std::exchange(m_announced, m_place);
        Q_EMIT changed(m_announced, before);
    }
}

} // namespace signalbox
