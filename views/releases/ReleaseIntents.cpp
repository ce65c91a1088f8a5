#include "views/releases/ReleaseIntents.h"

#include "model/base/Text.h"
#include "views/widgets/Dialog.h"
#include "views/widgets/Input.h"
#include "views/widgets/Label.h"
#include "views/widgets/Layouts.h"

#include <QCompleter>
#include <QLineEdit>
#include <QMenu>

namespace signalbox {

namespace {

/// Opens a dialog with one field, which must be filled in.
QLineEdit* askForText(Dialog* dialog, const QString& caption, const QString& yes,
                      const std::function<void(const QString&)>& given)
{
    QLineEdit* field = lineEdit(caption);
    dialog->body()->addWidget(field);
    dialog->addButton(u"Cancel"_s);
    Button* accept = dialog->addButton(yes, Button::Kind::Primary, [field, given] { given(field->text().trimmed()); });
    accept->setDefault(true);
    accept->setEnabled(false);
    QObject::connect(field, &QLineEdit::textChanged, accept,
                     [accept](const QString& text) { accept->setEnabled(!text.trimmed().isEmpty()); });
    dialog->open();
    field->setFocus();
    return field;
}

} // namespace

void ReleaseIntents::open(const Finding& finding) const
{
    if (finding.job) {
        context.selection.showJob(finding.path, *finding.run, *finding.job);
        return;
    }
    openWorkflow(finding.path, finding.run);
    if (!finding.node.isEmpty())
        context.selection.amend([&](Place& place) { place.node = finding.node; });
}

void ReleaseIntents::openWorkflow(const QString& path, std::optional<RunId> run) const
{
    if (run)
        context.selection.showRun(path, *run);
    else
        context.selection.showFile(path);
}

void ReleaseIntents::showWorkflowMenu(const BoardWorkflow& workflow, const QPoint& globalPosition) const
{
    QMenu* menu = transientMenu(page);
    const auto add = [&](const QString& text, const std::function<void()>& run) {
        QObject::connect(menu->addAction(text), &QAction::triggered, page, run);
    };
    add(workflow.outcome().run ? u"Open run"_s : u"Open workflow"_s,
        [*this, workflow] { openWorkflow(workflow.path, workflow.outcome().run); });
    if (!workflow.url.isEmpty())
        add(u"Open on GitHub"_s, [*this, workflow] { context.desktop.openLink(workflow.url); });
    menu->addSeparator();
    add(workflow.isAdvisory ? u"Make it count again"_s : u"Mark as advisory"_s, [*this, workflow] {
        release.apply({ReleaseSetting::Kind::Advisory, workflow.path, !workflow.isAdvisory});
    });
    if (workflow.isChosen)
        add(u"Stop counting its runs"_s, [*this, workflow] {
            release.apply({ReleaseSetting::Kind::Chosen, workflow.path, false});
        });
    menu->popup(globalPosition);
}

QWidget* ReleaseIntents::waiverButton(const std::vector<Finding>& findings) const
{
    const ReleaseCandidate candidate = release.board()->candidate;
    const auto set = [*this, findings](bool isWaived, const QString& note) {
        for (const Finding& finding : findings)
            release.apply({ReleaseSetting::Kind::Waiver, finding.waiverKey, isWaived, note});
    };
    const Finding& first = findings.front();
    const QString subject = findings.size() == 1 ? first.title() : counted(std::ssize(findings), u"job"_s);
    Button* button = nullptr;
    if (first.waiver) {
        button = new Button(u"Remove waiver"_s, Button::Kind::Link, [set] { set(false, {}); });
    } else if (first.isAdvisory) {
        button = new Button(u"Make it count"_s, Button::Kind::Link, [*this, path = first.path] {
            release.apply({ReleaseSetting::Kind::Advisory, path, false});
        });
    } else {
        button = new Button(
            findings.size() == 1 ? u"Waive…"_s : u"Waive all…"_s, Button::Kind::Link, [*this, set, subject, candidate] {
                auto* dialog = new Dialog(
                    page, u"Waive %1?"_s.arg(subject),
                    u"It will no longer count against %1, here or on the command line. It stays on the board and in "
                    "reports, with your note."_s.arg(candidate.name));
                askForText(dialog, u"Why it is safe to ship"_s, u"Waive"_s,
                           [set](const QString& note) { set(true, note); });
            });
    }
    button->setAccessibleDescription(subject);
    return button;
}

void ReleaseIntents::askToRerunFailed() const
{
    QStringList items;
    const RunAction action = release.rerunFailedAction(&items);
    confirm(page, {u"Re-run the failed jobs?"_s, action.question, items, action.label},
            [*this, action] { context.live.perform(action); });
}

void ReleaseIntents::askForBranch() const
{
    auto* dialog = new Dialog(page, u"Follow a release branch"_s,
                              u"Its head is listed as the next candidate, and judged like one."_s);
    QLineEdit* field =
        askForText(dialog, u"Branch, such as release/2.4"_s, u"Follow"_s, [*this](const QString& branch) {
            release.apply({ReleaseSetting::Kind::FollowedBranch, branch});
            context.selection.showCandidate(branch);
        });
    const auto listing = std::make_shared<Task>();
    QObject::connect(field, &QObject::destroyed, [listing] { listing->cancel(); });
    listing->start([project = context.live.project()](
                       const TaskContext& task) { return project->remote().branches(u"rel"_s, {task.stop}); },
                   [field](const Result<QStringList>& branches) {
                       if (branches)
                           field->setCompleter(new QCompleter(*branches, field));
                   });
}

} // namespace signalbox
