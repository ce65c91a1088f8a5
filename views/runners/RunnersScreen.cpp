#include "views/runners/RunnersScreen.h"

#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/items/FleetEntries.h"
#include "model/project/live/LiveProject.h"
#include "model/runners/FleetReport.h"
#include "views/runners/FleetPage.h"
#include "views/runners/PoolPage.h"
#include "views/widgets/Dialog.h"
#include "views/widgets/EntryList.h"
#include "views/widgets/Input.h"
#include "views/widgets/Label.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/PageHeader.h"
#include "views/widgets/StateView.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpression>

namespace signalbox {
namespace {

QString periodLabel(int days)
{
    return days == 1 ? u"Last 24 hours"_s : u"Last %1 days"_s.arg(days);
}

} // namespace

RunnersScreen::RunnersScreen(const Context& context)
    : m_context(context)
    , m_source(context.live)
    , m_links{context, m_source, this}
    , m_header(new PageHeader)
    , m_period(new Button(periodLabel(m_source.days()), Button::Kind::Secondary, [this] { choosePeriod(); }))
    , m_pools(new EntryList(u"Pools"_s))
    , m_fleetPage(new FleetPage(m_links))
    , m_poolPage(new PoolPage(m_links))
    , m_pages(new QStackedWidget)
    , m_state(new StateView(m_pages))
    , m_coverage(new Label({}, Font::Small, Tone::Muted))
    , m_sync(new Button({}, Button::Kind::Link,
                        [this] { m_source.isSyncing() ? m_source.stopSync() : m_source.startSync(); }))
{
    m_pages->addWidget(m_fleetPage);
    m_pages->addWidget(m_poolPage);
    m_pools->setPlaceholder(u"No jobs are stored yet."_s);
    QWidget* footer = widgetOf(rowOf({m_coverage, m_sync, nullptr}, 12, {theme::pageMargin, 4, theme::pageMargin, 6}));
    QVBoxLayout* column = columnOf({m_header, m_state, footer}, 0);
    column->setStretch(1, 1);
    setLayout(column);
    setFocusProxy(m_pools);
    addCommands();

    connect(&m_source, &LiveFleet::changed, this, &RunnersScreen::refresh);
    connect(&m_source, &LiveFleet::coverageChanged, this, &RunnersScreen::showCoverage);
    connect(&context.live, &LiveProject::connectionChanged, this, &RunnersScreen::showCoverage);
    connect(&context.selection, &Selection::changed, this, &RunnersScreen::followPlace);
    connect(m_pools, &EntryList::chosen, this,
            [this](const QString& key) { m_context.selection.showRunners(key == wholeFleetKey ? QString() : key); });
    context.finder.add(this, [this] { return destinations(); });
}

QWidget* RunnersScreen::poolList() const
{
    return m_pools;
}

void RunnersScreen::addCommands()
{
    const auto hasJobs = [this] { return m_source.fleet() && !m_source.fleet()->pools.empty(); };
    const auto needsJobs = [this, hasJobs] {
        return unless(isVisible() && hasJobs(), u"Open Runners, with some history stored, first."_s);
    };
    const auto add = [this](const char* id, const QString& text, Menu menu, auto run, auto whyNot) {
        return m_context.actions.add(
            this, {.id = QLatin1StringView(id), .text = text, .menu = menu, .run = run, .whyNot = whyNot});
    };
    QAction* sharing = add(
        "runners.repositories", u"Repositories that share runners…"_s, Menu::View, [this] { chooseRepositories(); },
        [this] {
            return unless(isVisible() && m_context.live.repository(),
                          u"Open Runners, on a repository on GitHub, first."_s);
        });
    const auto copyReport = [this] {
        m_context.desktop.copy(fleetMarkdown(*m_source.fleet(), m_source.causes(), m_context.live.project()->site()),
                               u"Report"_s);
    };
    QAction* report = add("runners.report", u"Copy the fleet's report"_s, Menu::Edit, copyReport, needsJobs);
    QAction* csv = add(
        "runners.csv", u"Export machines as CSV…"_s, Menu::File, [this] { exportCsv(); }, needsJobs);
    add(
        "runners.failures", u"Show the suspect's failures"_s, Menu::None,
        [this] { m_links.showEvidence(m_fleet, *chosenSuspect()); },
        [this] { return unless(isVisible() && chosenSuspect(), u"Choose a suspect machine in Runners first."_s); });

    m_header->addButton(m_period);
    m_header->addButton(new Button(sharing, Button::Kind::Secondary, u"Repositories…"_s));
    m_header->addButton(new Button(report, Button::Kind::Secondary, u"Copy fleet report"_s));
    m_header->addButton(new Button(csv, Button::Kind::Secondary, u"Export CSV"_s));
}

std::vector<Destination> RunnersScreen::destinations() const
{
    std::vector<Destination> found;
    const FleetPtr& fleet = m_source.fleet();
    if (!fleet)
        return found;
    Selection& selection = m_context.selection;
    for (const MachineReport& machine : fleet->machines) {
        found.push_back({{.title = machine.name,
                          .subtitle = verdictLabel(machine),
                          .detail = u"machine"_s,
                          .warns = bool(machine.suspicion)},
                         [&selection, name = machine.name] { selection.showRunners({}, name); }});
    }
    for (const PoolId id : fleet->pools.ids()) {
        const QString name = fleet->pools[id].name;
        found.push_back({{.title = name, .subtitle = poolSummary(*fleet, id), .detail = u"pool"_s},
                         [&selection, name] { selection.showRunners(name); }});
    }
    return found;
}

void RunnersScreen::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    m_source.setLookedAt(true);
    refresh();
}

void RunnersScreen::hideEvent(QHideEvent* event)
{
    QWidget::hideEvent(event);
    m_source.setLookedAt(false);
}

std::optional<PoolId> RunnersScreen::chosenPool() const
{
    if (!m_fleet)
        return std::nullopt;
    const Place& place = m_context.selection.place();
    const std::optional<PoolId> pool = m_fleet->findPool(place.pool);
    const std::optional<MachineId> machine = m_fleet->findMachine(place.machine);
    return pool || !machine ? pool : m_fleet->machines[*machine].pools.front();
}

std::optional<MachineId> RunnersScreen::chosenSuspect() const
{
    const std::optional<PoolId> pool = chosenPool();
    if (!pool || m_fleet->pools[*pool].machines.empty())
        return std::nullopt;
    const MachineId machine =
        m_fleet->findMachine(m_context.selection.place().machine).value_or(machinesByConcern(*m_fleet, pool).front());
    return m_fleet->machines[machine].suspicion ? std::optional(machine) : std::nullopt;
}

void RunnersScreen::refresh()
{
    if (!isVisible())
        return;
    m_fleet = m_source.fleet();
    m_shownPool.reset();
    if (m_fleet && !m_fleet->pools.empty())
        m_fleetPage->showFleet(m_fleet);
    m_pools->setEntries(m_fleet ? poolEntries(*m_fleet) : std::vector<Entry>());
    followPlace();
    showCoverage();
    m_context.actions.refresh();
}

void RunnersScreen::followPlace()
{
    if (!isVisible())
        return;
    const std::optional<PoolId> pool = chosenPool();
    m_pools->setCurrentKey(pool ? m_fleet->pools[*pool].name : wholeFleetKey);
    m_pages->setCurrentWidget(pool ? static_cast<QWidget*>(m_poolPage) : m_fleetPage);
    if (!pool) {
        const bool hasJobs = m_fleet && !m_fleet->pools.empty();
        const bool isShared = m_fleet && m_fleet->history.repositories.size() > 1;
        m_header->setTitle(isShared ? u"Runners of "_s + listed(m_fleet->history.repositories) : u"Runners"_s);
        m_header->setSubtitle(hasJobs ? fleetSummary(*m_fleet) : u"Is it the runner or the code?"_s);
        return;
    }
    m_header->setTitle(m_fleet->pools[*pool].name);
    m_header->setSubtitle(poolFigures(m_fleet->pools[*pool]));
    if (std::exchange(m_shownPool, pool) != pool)
        m_poolPage->showPool(m_fleet, *pool);
    m_poolPage->showMachine(m_context.selection.place().machine);
}

void RunnersScreen::showCoverage()
{
    if (!isVisible())
        return;
    const Project& project = *m_context.live.project();
    m_period->setLabel(periodLabel(m_source.days()));
    m_period->setEnabled(project.hasRepository());
    m_coverage->setText(project.hasRepository() ? m_source.coverageInWords() : QString());
    m_sync->setLabel(m_source.isSyncing() ? u"Stop syncing"_s : u"Sync now"_s);
    m_sync->setVisible(project.hasRepository() && !project.services().offline);
    showState();
}

void RunnersScreen::showState()
{
    const LiveProject& live = m_context.live;
    const std::optional<Failure>& failure = m_source.failure() ? m_source.failure() : live.syncFailure();
    const NextStep sync{u"Sync the history"_s, [this] { m_source.startSync(); }};
    if (!live.project()->hasRepository()) {
        m_state->showEmpty(
            u"These files have no runs"_s,
            u"Runners are judged from a repository's jobs. Open a checkout with a remote on GitHub, or OWNER/REPO."_s,
            {m_context.openAnother()});
    } else if (m_fleet && !m_fleet->pools.empty()) {
        m_state->showContent();
    } else if (failure) {
        m_state->showFailure(*failure, m_context.stepsAfter(*failure, sync.run));
    } else if (m_source.isSyncing() || !m_fleet) {
        m_state->showLoading(m_source.isSyncing() ? u"Fetching the history"_s : u"Reading the history"_s,
                             m_source.isSyncing() ? u"Newest first. Verdicts appear as jobs arrive."_s : QString());
    } else if (m_source.isCovered()) {
        m_state->showEmpty(u"No job ran in this period"_s, u"Choose a longer one."_s,
                           {{u"Choose a period"_s, [this] { choosePeriod(); }}});
    } else if (live.project()->services().offline) {
        m_state->showEmpty(u"No history is stored"_s,
                           u"Open Runners once while online, or run “signalbox-cli sync”."_s);
    } else if (live.connection().hasToken == false) {
        std::vector<NextStep> steps = m_context.stepsAfter({Failure::Kind::Unauthorized, {}}, sync.run);
        steps.back() = {u"Sync without a token"_s, sync.run};
        m_state->showEmpty(u"Sign in to fetch the history"_s,
                           u"It takes about one request for each run, and without a token GitHub allows 60 an hour."_s,
                           steps);
    } else {
        m_state->showEmpty(u"No history is stored"_s, u"Fetching it takes about one request for each run."_s, {sync});
    }
}

void RunnersScreen::choosePeriod()
{
    QMenu* menu = transientMenu(this);
    for (const int days : {1, 7, 14, 30, 60, 90}) {
        QAction* choice = menu->addAction(periodLabel(days), this, [this, days] {
            m_source.setDays(days);
            showCoverage();
        });
        choice->setCheckable(true);
        choice->setChecked(days == m_source.days());
    }
    menu->popup(m_period->mapToGlobal(m_period->rect().bottomLeft()));
}

void RunnersScreen::chooseRepositories()
{
    auto* dialog =
        new Dialog(this, u"Repositories that share runners"_s,
                   u"Their jobs are judged together with those of %1."_s.arg(m_context.live.project()->fullName()));
    QLineEdit* field = lineEdit(u"owner/repo, owner/other"_s);
    Label* problem = paragraph({}, Tone::Bad, Font::Small);
    dialog->body()->addWidget(captioned(u"Other repositories"_s, field));
    dialog->body()->addWidget(problem);
    const auto names = [field] { return field->text().split(QRegularExpression(uR"([\s,]+)"_s), Qt::SkipEmptyParts); };
    dialog->addButton(u"Cancel"_s);
    Button* save = dialog->addButton(u"Save"_s, Button::Kind::Primary, [this, names] { m_source.setSharing(names()); });
    save->setDefault(true);
    connect(field, &QLineEdit::textChanged, dialog, [names, problem, save] {
        const QStringList all = names();
        const auto wrong = std::ranges::find_if_not(all, isFullName);
        problem->setText(wrong == all.end() ? QString() : u"“%1” is not of the form owner/repo."_s.arg(*wrong));
        save->setEnabled(wrong == all.end());
    });
    field->setText(m_source.sharing().join(u", "));
    dialog->open();
    field->setFocus();
}

void RunnersScreen::exportCsv()
{
    const auto write = [this, fleet = m_fleet, pool = chosenPool()](const QString& path) {
        // Without the mark, a spreadsheet takes the file for its own legacy encoding.
        m_saving.start([=](const TaskContext&) { saveFile(path, "\xef\xbb\xbf" + machinesCsv(*fleet, pool).toUtf8()); },
                       [this, path](const auto& saved) {
                           m_context.desktop.say(saved ? u"Saved "_s + path : saved.failure().message);
                       });
    };
    askWhereToSave(this, u"Export machines"_s, u"machines.csv"_s, u"CSV (*.csv)"_s, write);
}

} // namespace signalbox
