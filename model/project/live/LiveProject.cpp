#include "model/project/live/LiveProject.h"

#include "model/base/Text.h"
#include "model/project/live/RunWatcher.h"

#include <QCoreApplication>
#include <QPointer>

#include <algorithm>
#include <map>

namespace signalbox {
namespace {

Connection::State stateAfter(const Failure& failure, std::optional<bool> hasToken)
{
    using enum Connection::State;
    switch (failure.kind) {
    case Failure::Kind::Unreachable:
        return Unreachable;
    case Failure::Kind::RateLimited:
        return RateLimited;
    case Failure::Kind::Unauthorized:
        return NeedsToken;
    case Failure::Kind::NotFound:
        return hasToken == false ? NeedsToken : Refused;
    default:
        return Refused;
    }
}

} // namespace

LiveProject::LiveProject(ProjectPtr project, QObject* parent)
    : QObject(parent)
    , m_project(std::move(project))
    , m_watcher(std::make_unique<RunWatcher>(*this))
{
    connect(&m_files, &LiveFiles::changed, this, [this] {
        mergeWorkflows();
        Q_EMIT workflowsChanged();
    });
    connect(&m_files, &LiveFiles::changedOnDisk, this, &LiveProject::filesChangedOnDisk);
    connect(&m_sync, &LiveSync::changed, this, &LiveProject::syncChanged);
    connect(&m_sync, &LiveSync::changed, this, &LiveProject::updateConnection);
    connect(&m_sync, &LiveSync::historyChanged, this, &LiveProject::historyChanged);
    if (m_project->hasRepository())
        pollListing();
    updateConnection();
}

LiveProject::~LiveProject() = default;

const WorkflowEntry* LiveProject::findWorkflow(const QString& nameOrPath) const
{
    auto found = std::ranges::find(m_workflows, nameOrPath, &WorkflowEntry::path);
    if (found == m_workflows.end()) {
        found = std::ranges::find(m_workflows, nameOrPath.section(u'/', -1),
                                  [](const WorkflowEntry& entry) { return entry.path.section(u'/', -1); });
    }
    return found == m_workflows.end() ? nullptr : &*found;
}

void LiveProject::setOverride(const QString& path, WorkflowPtr workflow)
{
    m_project->files().setOverride(path, std::move(workflow));
    m_files.replan();
}

void LiveProject::pollListing()
{
    m_listingPoller.start(loadRunListing, [this](Result<RunListing> result) {
        m_listingFailure = result ? std::nullopt : std::optional(result.failure());
        if (result)
            receiveListing(std::move(*result));
        updateConnection();
        // Asking again after a refusal would change nothing; signing in refreshes.
        const bool isRefused = m_connection.state == Connection::State::NeedsToken;
        const bool anyBusy = std::ranges::any_of(m_listing.latestRuns, [&](const Run& run) {
            return !run.isCompleted() && m_project->now() - run.updatedAt < std::chrono::hours(6);
        });
        const bool isAway = m_connection.state == Connection::State::Unreachable;
        return isRefused ? Poller::Next::Never : anyBusy || isAway ? Poller::Next::Soon : Poller::Next::Later;
    });
}

void LiveProject::receiveListing(RunListing listing)
{
    const RunListing before = std::exchange(m_listing, std::move(listing));
    if (m_listing.isFresh && !m_neverRan && !m_listingRest.isRunning())
        completeListing();
    if (before.repository != m_listing.repository || before.workflows != m_listing.workflows
        || before.latestRuns != m_listing.latestRuns) {
        mergeWorkflows();
        Q_EMIT workflowsChanged();
    }
}

/// Asks once for the latest run of each quiet workflow, if that takes no more than a tenth of what is left.
void LiveProject::completeListing()
{
    const std::optional<Quota> quota = m_project->remote().state().quota;
    if (quota && std::ssize(m_listing.quietWorkflows) * 10 > quota->remaining)
        return;
    m_listingRest.start(
        [project = m_project, quiet = m_listing.quietWorkflows](const TaskContext& context) {
            const Access access{context.stop, Access::Mode::Background};
            for (const WorkflowId workflow : quiet)
                attempt([&] { project->runs().list({.workflow = workflow}, 1, access); });
            return project->store(access).latestRunOfEachWorkflow();
        },
        [this](Result<std::vector<Run>> latest) {
            if (!latest || m_project->remote().state().trouble)
                return;
            m_neverRan.emplace();
            m_listing.latestRuns = std::move(*latest);
            for (const ListedWorkflow& workflow : m_listing.workflows) {
                if (std::ranges::count(m_listing.latestRuns, workflow.id, &Run::workflowId) == 0)
                    m_neverRan->insert(raw(workflow.id));
            }
            mergeWorkflows();
            Q_EMIT workflowsChanged();
        });
}

void LiveProject::mergeWorkflows()
{
    std::map<QString, WorkflowEntry> entries;
    for (const PlannedFile& file : m_files.files()) {
        const QString title = file.plan ? file.plan->workflow->title() : file.path.section(u'/', -1);
        entries[file.path] = {.path = file.path, .title = title, .plan = file.plan, .hasFile = true};
    }
    for (const ListedWorkflow& listed : m_listing.workflows) {
        const auto run = std::ranges::find(m_listing.latestRuns, listed.id, &Run::workflowId);
        const bool hasRun = run != m_listing.latestRuns.end();
        if (!entries.contains(listed.path) && (!hasRun || !m_project->target().onlyFile.isEmpty()))
            continue;
        WorkflowEntry& entry = entries[listed.path];
        if (entry.listed && entry.listed->state == u"active")
            continue;
        entry.path = listed.path;
        entry.listed = listed;
        entry.latestRun = hasRun ? std::optional(*run) : std::nullopt;
        entry.neverRan = !hasRun && m_neverRan && m_neverRan->contains(raw(listed.id));
        if (!entry.plan)
            entry.title =
                listed.name.isEmpty() || listed.name == listed.path ? listed.path.section(u'/', -1) : listed.name;
    }
    m_workflows.clear();
    for (auto& [path, entry] : entries)
        m_workflows.push_back(std::move(entry));
}

void LiveProject::updateConnection()
{
    Connection next{.state = Connection::State::Local};
    if (m_project->hasRepository()) {
        const HostState host = m_project->remote().state();
        const std::optional<Failure>& failure = host.trouble ? host.trouble : m_listingFailure;
        next = {.updatedAt = m_listing.updatedAt, .quota = host.quota, .hasToken = host.hasToken};
        if (m_project->services().offline) {
            next.state = Connection::State::Offline;
        } else if (failure) {
            next.state = stateAfter(*failure, host.hasToken);
            next.message = failure->message;
        } else if (m_listing.isFresh) {
            next.state = Connection::State::Live;
            next.updatedAt = host.answeredAt;
        }
    }
    // Whatever failed meanwhile would otherwise wait for its next poll, or for good.
    if (next.state == Connection::State::Live && !m_connection.message.isEmpty())
        QTimer::singleShot(0, this, &LiveProject::refresh);
    if (std::exchange(m_connection, next) != next)
        Q_EMIT connectionChanged();
}

ActionContext LiveProject::actionContext() const
{
    return {m_project->now(), m_project->services().offline, m_connection.hasToken, m_listing.repository};
}

void LiveProject::perform(const RunAction& action)
{
    if (!action.isPossible()) {
        Q_EMIT actionAnswered(false, action.whyNot);
        return;
    }
    // Each has a task of its own, which neither a second action nor opening another repository cancels.
    auto* const owner = new QObject(QCoreApplication::instance());
    const auto task = std::make_shared<Task>();
    connect(QCoreApplication::instance(), &QCoreApplication::aboutToQuit, owner, [task] { task->cancel(); });
    task->start([project = m_project,
                 send = action.send](const TaskContext& context) { return send(project->remote(), {context.stop}); },
                [self = QPointer(this), owner](const Result<QString>& answer) {
                    owner->deleteLater();
                    if (!self)
                        return;
                    // GitHub takes a few seconds to show what it has accepted.
                    for (const int delay : {0, 3000, 10'000})
                        QTimer::singleShot(delay, self.data(), &LiveProject::refreshRequested);
                    Q_EMIT self->actionAnswered(bool(answer), answer ? *answer : answer.failure().message);
                });
}

void LiveProject::refresh()
{
    m_files.refresh();
    m_sync.refresh();
    Q_EMIT refreshRequested();
}

void LiveProject::setWindowVisible(bool visible)
{
    if (std::exchange(m_visible, visible) != visible)
        Q_EMIT paceChanged();
}

void LiveProject::setPollInterval(std::chrono::milliseconds interval)
{
    if (std::exchange(m_pollInterval, interval) != interval)
        Q_EMIT paceChanged();
}

std::chrono::milliseconds LiveProject::pollDelay(Poller::Next next) const
{
    const int slowdown = (next == Poller::Next::Soon ? 1 : 6) * (m_visible ? 1 : 6);
    const std::chrono::milliseconds usual = m_pollInterval * slowdown;
    const std::optional<Quota>& quota = m_connection.quota;
    if (!quota || m_project->services().isDemo)
        return usual;
    // Spread what may be spent over the time until the quota is renewed, as if no reply were a free "not modified".
    const int requestsPerPoll = next == Poller::Next::Soon ? 8 : 24;
    const int polls = std::max(1, (quota->remaining - quota->limit / 10) / requestsPerPoll);
    const Duration left = std::min<Duration>(quota->resetsAt - m_project->now(), std::chrono::hours(1));
    return std::max(usual, std::chrono::milliseconds(left) / polls);
}

} // namespace signalbox
