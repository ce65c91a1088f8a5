#include "views/whatif/WhatIfBar.h"

#include "model/base/Text.h"
#include "views/whatif/InputsForm.h"
#include "views/widgets/Input.h"
#include "views/widgets/Layouts.h"

#include <QComboBox>
#include <QLineEdit>

namespace signalbox {
namespace {

/// The first entries of the list of events. Any other that a workflow names follows them.
enum Kind { BranchPush, TagPush, PullRequest, Schedule, Dispatch };

QString valueOf(const QLineEdit& field)
{
    return field.text().trimmed().isEmpty() ? field.placeholderText() : field.text().trimmed();
}

} // namespace

WhatIfBar::WhatIfBar(const Context& context, PipelineLoader& loader)
    : Surface(&Colors::panel)
    , m_context(context)
    , m_loader(loader)
    , m_kind(new QComboBox)
    , m_branch(lineEdit(u"main"_s))
    , m_tag(lineEdit(u"v1.0.0"_s))
    , m_base(lineEdit(u"main"_s))
    , m_labels(lineEdit(u"None; or a, b"_s))
    , m_paths(lineEdit(u"Not known; or src/a.c, docs/b.md"_s))
    , m_inputsArea(scrolling(new QWidget))
{
    m_kind->addItem(u"Push to a branch"_s, u"push"_s);
    m_kind->addItem(u"Push of a tag"_s, u"push"_s);
    m_kind->addItem(u"Pull request"_s, u"pull_request"_s);
    m_kind->addItem(u"Schedule"_s, u"schedule"_s);
    m_kind->addItem(u"Dispatch"_s, u"workflow_dispatch"_s);

    auto* fields = rowOf({}, 12);
    const auto add = [fields](const QString& caption, QWidget* field, int widest) {
        QWidget* whole = captioned(caption, field);
        whole->setMaximumWidth(widest);
        fields->addWidget(whole, widest);
    };
    add(u"Event"_s, m_kind, 200);
    add(u"Branch"_s, m_branch, 200);
    add(u"Tag"_s, m_tag, 200);
    add(u"Into branch"_s, m_base, 200);
    add(u"Labels"_s, m_labels, 240);
    add(u"Changed paths"_s, m_paths, 380);
    fields->addStretch(1);
    fields->addWidget(symbolButton(Symbol::Close, u"End the what-if"_s, [this] { end(); }), 0, Qt::AlignBottom);
    auto* form = columnOf({widgetOf(fields), m_inputsArea}, 10, {theme::pageMargin, 10, theme::pageMargin, 12});
    setLayout(columnOf({widgetOf(form), divider()}, 0));
    hide();

    context.actions.add(
        this,
        {.id = u"pick.whatIf"_s,
         .text = u"What if…"_s,
         .menu = Menu::Run,
         .shortcut = Qt::CTRL | Qt::Key_E,
         .run = [this] { m_loader.whatIfEvent() ? end() : begin(); },
         .whyNot = [this] { return unless(!m_context.live.workflows().empty(), u"There are no workflows."_s); },
         .isOn = [this] { return m_loader.whatIfEvent().has_value(); }});
    context.actions.add(
        this,
        {.id = u"pick.endWhatIf"_s,
         .text = u"End the what-if"_s,
         .shortcut = Qt::Key_Escape,
         .run = [this] { end(); },
         .whyNot = [this] { return unless(m_loader.whatIfEvent().has_value(), u"No what-if is shown."_s); },
         .scope = this});
    connect(m_kind, &QComboBox::currentIndexChanged, this, &WhatIfBar::apply);
    for (QLineEdit* field : {m_branch, m_tag, m_base, m_labels, m_paths})
        connect(field, &QLineEdit::textChanged, this, &WhatIfBar::apply);
    connect(&loader, &PipelineLoader::changed, this, &WhatIfBar::follow);
}

void WhatIfBar::begin()
{
    for (const WorkflowEntry& entry : m_context.live.workflows()) {
        for (const Trigger& trigger : entry.plan ? entry.plan->workflow->triggers : std::vector<Trigger>()) {
            if (trigger.event != u"workflow_call" && trigger.event != u"workflow_run"
                && m_kind->findData(trigger.event) < 0)
                m_kind->addItem(trigger.event, trigger.event);
        }
    }
    m_before = m_context.selection.place();
    if (const WorkflowEntry* entry = m_loader.entry(); entry && entry->plan && !m_inputsOf)
        suggestFor(*entry);
    apply();
    m_kind->setFocus(Qt::ShortcutFocusReason);
}

void WhatIfBar::suggestFor(const WorkflowEntry& entry)
{
    const std::vector<Trigger>& triggers = entry.plan->workflow->triggers;
    const auto usable =
        std::ranges::find_if(triggers, [this](const Trigger& each) { return m_kind->findData(each.event) >= 0; });
    if (usable == triggers.end())
        return;
    const bool onlyTags = usable->filter(u"tags") && !usable->filter(u"branches");
    if (onlyTags && entry.latestRun && entry.latestRun->event == u"push")
        m_tag->setPlaceholderText(entry.latestRun->branch);
    const QSignalBlocker quiet(m_kind);
    m_kind->setCurrentIndex(onlyTags ? TagPush : m_kind->findData(usable->event));
}

void WhatIfBar::end()
{
    parentWidget()->setFocus();
    m_loader.setEvent({});
    const QString workflow = m_context.selection.place().workflow;
    if (workflow == m_before.workflow && m_before.run)
        m_context.selection.showRun(workflow, *m_before.run, m_before.attempt);
    else if (!m_before.fileOnly)
        m_context.selection.showWorkflow(workflow);
}

void WhatIfBar::follow()
{
    setVisible(m_loader.whatIfEvent().has_value());
    const WorkflowEntry* entry = m_loader.entry();
    if (isHidden() || !entry || !entry->plan || entry->plan->workflow == m_inputsOf)
        return;
    const bool sameFile = m_inputsOf && m_inputsOf->key == entry->plan->workflow->key;
    m_inputsOf = entry->plan->workflow;
    m_inputs = new InputsForm(*m_inputsOf, 4, sameFile ? m_inputs->values() : QMap<QString, QString>());
    m_inputsArea->setWidget(m_inputs);
    m_inputs->setAutoFillBackground(false);
    m_inputsArea->setFixedHeight(std::min(m_inputs->sizeHint().height(), 130));
    connect(m_inputs, &InputsForm::edited, this, &WhatIfBar::apply);
    if (m_kind->currentIndex() == Dispatch)
        apply();
}

void WhatIfBar::apply()
{
    showFields();
    m_loader.setEvent(describedEvent());
}

void WhatIfBar::showFields()
{
    const int kind = m_kind->currentIndex();
    const bool isPullRequest = m_kind->currentData().toString().startsWith(u"pull_request");
    const bool isTagged = kind == TagPush || m_kind->currentData() == u"release"_s;
    const auto& repository = m_context.live.repository();
    m_base->setPlaceholderText(repository ? repository->defaultBranch : Event().defaultBranch);
    m_branch->setPlaceholderText(m_base->placeholderText());

    m_branch->parentWidget()->setVisible(kind != Schedule && !isTagged && !isPullRequest);
    m_tag->parentWidget()->setVisible(isTagged);
    m_base->parentWidget()->setVisible(isPullRequest);
    m_labels->parentWidget()->setVisible(isPullRequest);
    m_paths->parentWidget()->setVisible(kind == BranchPush || isPullRequest);
    m_inputsArea->setVisible(kind == Dispatch && m_inputsArea->maximumHeight() > 0);
}

Event WhatIfBar::describedEvent() const
{
    const auto applies = [](const QLineEdit* field) { return !field->parentWidget()->isHidden(); };
    Event event{.name = m_kind->currentData().toString(),
                .repository = m_context.live.project()->fullName(),
                .defaultBranch = m_base->placeholderText()};
    if (applies(m_branch))
        event.ref = valueOf(*m_branch);
    if (applies(m_tag))
        event.ref = u"refs/tags/"_s + valueOf(*m_tag);
    if (applies(m_base)) {
        event.base = valueOf(*m_base);
        event.labels = splitAtCommas(m_labels->text());
    }
    if (const QStringList paths = splitAtCommas(m_paths->text()); applies(m_paths) && !paths.isEmpty())
        event.changedPaths = paths;
    if (m_kind->currentIndex() == Dispatch && m_inputs)
        event.inputs = m_inputs->values();
    return event;
}

} // namespace signalbox
