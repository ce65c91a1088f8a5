#include "views/pipelines/RunPicker.h"

#include "model/base/Text.h"
#include "model/items/PipelineEntries.h"
#include "views/widgets/EntryList.h"
#include "views/widgets/Layouts.h"

#include <QComboBox>
#include <QLineEdit>

namespace signalbox {
namespace {

const QString fileKey = u"file"_s;
const QString moreKey = u"more"_s;

} // namespace

RunPicker::RunPicker(LiveProject& live, WorkflowId workflow, std::optional<RunId> current, bool offersFile,
                     QWidget* parent)
    : Popup(parent)
    , m_live(live)
    , m_workflow(workflow)
    , m_offersFile(offersFile)
    , m_runs(live)
    , m_branch(lineEdit(u"Branch or tag"_s))
    , m_event(new QComboBox)
    , m_status(new QComboBox)
    , m_list(new EntryList(u"Runs"_s))
    , m_note(paragraph({}, Tone::Muted, Font::Small))
{
    m_event->setAccessibleName(u"Event"_s);
    m_event->addItem(u"Any event"_s);
    QStringList events{u"push"_s, u"pull_request"_s, u"schedule"_s, u"workflow_dispatch"_s};
    for (const WorkflowEntry& entry : live.workflows()) {
        if (entry.plan && entry.listed && entry.listed->id == workflow)
            std::ranges::transform(entry.plan->workflow->triggers, std::back_inserter(events), &Trigger::event);
    }
    events.removeDuplicates();
    for (const QString& event : std::as_const(events))
        m_event->addItem(event, event);

    m_status->setAccessibleName(u"Status"_s);
    m_status->addItem(u"Any status"_s);
    for (const QString& word : {u"in_progress"_s, u"queued"_s, u"waiting"_s})
        m_status->addItem(statusName(statusFrom(word, {})), word);
    for (const QString& word : {u"failure"_s, u"success"_s, u"cancelled"_s})
        m_status->addItem(statusName(statusFrom(u"completed", word)), word);

    m_list->setCurrentKey(current ? QString::number(raw(*current)) : fileKey);
    m_list->steerFrom(m_branch);
    m_note->setContentsMargins(12, 0, 12, 0);
    setLayout(columnOf({widgetOf(rowOf({m_branch, m_event, m_status})), m_list, m_note}, 8, {10, 10, 10, 10}));

    m_typing.setSingleShot(true);
    m_typing.setInterval(350);
    connect(m_branch, &QLineEdit::textChanged, &m_typing, qOverload<>(&QTimer::start));
    connect(&m_typing, &QTimer::timeout, this, &RunPicker::applyFilter);
    connect(m_event, &QComboBox::currentIndexChanged, this, &RunPicker::applyFilter);
    connect(m_status, &QComboBox::currentIndexChanged, this, &RunPicker::applyFilter);
    connect(&m_runs, &RunList::changed, this, &RunPicker::showRuns);
    connect(m_list, &EntryList::opened, this, &RunPicker::choose);
    applyFilter();
}

void RunPicker::popUpBelow(const QWidget& anchor)
{
    const QRect room = anchor.window()->geometry();
    QRect place(anchor.mapToGlobal(QPoint(0, anchor.height() + 6)), QSize(580, 460));
    place.moveRight(std::min(place.right(), room.right() - theme::gap));
    setGeometry(place);
    show();
    m_branch->setFocus();
}

void RunPicker::applyFilter()
{
    m_runs.setFilter(RunFilter{.workflow = m_workflow,
                               .branch = m_branch->text().trimmed(),
                               .event = m_event->currentData().toString(),
                               .status = m_status->currentData().toString()});
    showRuns();
}

void RunPicker::showRuns()
{
    std::vector<Entry> entries;
    if (m_offersFile)
        entries.push_back({.key = fileKey, .title = u"The file as it is now, without a run"_s, .status = Status::None});
    for (const Run& run : m_runs.runs())
        entries.push_back(runEntry(run, m_live.project()->now()));
    if (m_runs.mayHaveMore())
        entries.push_back({.key = moreKey, .title = u"Show earlier runs"_s});
    m_list->setEntries(std::move(entries));
    if (!m_list->currentIndex().isValid() && !m_runs.runs().empty())
        m_list->setCurrentKey(QString::number(raw(m_runs.runs().front().id)));

    if (m_runs.failure())
        m_note->setText(m_runs.failure()->message);
    else if (m_runs.isLoading())
        m_note->setText(u"Asking GitHub…"_s);
    else if (m_runs.runs().empty())
        m_note->setText(u"No run matches. A branch or tag must be given in full."_s);
    else
        m_note->setText(counted(std::ssize(m_runs.runs()), u"run"_s));
}

void RunPicker::choose(const QString& key)
{
    if (key == moreKey)
        return m_runs.loadMore();
    close();
    if (key == fileKey)
        Q_EMIT fileChosen();
    else
        Q_EMIT runChosen(RunId(key.toLongLong()));
}

} // namespace signalbox
