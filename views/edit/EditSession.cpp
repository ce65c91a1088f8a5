#include "views/edit/EditSession.h"

#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/project/LiveProject.h"
#include "views/widgets/Dialog.h"

#include <QFileDialog>
#include <QUndoStack>

namespace signalbox {

void showFileLine(Selection& selection, const QString& path, int line)
{
    selection.go([&](Place& place) {
        place = {.workflow = path, .fileOnly = true, .tab = Tab::Source, .sourceFile = path, .sourceLine = line};
    });
}

class EditSession::Step : public QUndoCommand {
public:
    Step(EditSession& session, const QString& title, QMap<QString, QByteArray> after)
        : QUndoCommand(title)
        , m_session(session)
        , m_after(std::move(after))
    {
        for (const QString& path : m_after.keys())
            m_before[path] = session.file(path)->source().bytes();
    }

    void undo() override { go(m_after, m_before); }
    void redo() override { go(m_before, m_after); }

private:
    // Without a draft the file is taken to hold `from`. If someone has changed it since, saving notices.
    void go(const QMap<QString, QByteArray>& from, const QMap<QString, QByteArray>& to)
    {
        for (const auto& [path, bytes] : to.asKeyValueRange()) {
            const Draft draft = m_session.m_drafts.value(path);
            m_session.put(path, {draft.edited == from[path] ? draft.saved : from[path], bytes});
        }
        m_session.m_saveProblem.clear();
        Q_EMIT m_session.changed();
    }

    EditSession& m_session;
    QMap<QString, QByteArray> m_before;
    QMap<QString, QByteArray> m_after;
};

EditSession::EditSession(const Context& context, QWidget* window)
    : QObject(window)
    , m_context(context)
    , m_window(window)
{
    connect(&context.live, &LiveProject::workflowsChanged, this, [this] { forgetSaved(false); });
    connect(&context.live, &LiveProject::filesChangedOnDisk, this, [this] { forgetSaved(true); });
}

WorkflowPtr EditSession::file(const QString& path) const
{
    const WorkflowEntry* entry = m_context.live.findWorkflow(path);
    return m_files.value(path, entry && entry->plan ? entry->plan->workflow : nullptr);
}

WorkflowPtr EditSession::savedFile(const QString& path) const
{
    return m_savedFiles.value(path, file(path));
}

Drafts EditSession::unsaved() const
{
    Drafts drafts = m_drafts;
    drafts.removeIf([](Drafts::iterator draft) { return draft->saved == draft->edited; });
    return drafts;
}

void EditSession::put(const QString& path, const Draft& draft)
{
    const WorkflowPtr saved = savedFile(path);
    m_savedFiles[path] = saved && saved->source().bytes() == draft.saved ? saved : readWorkflow({path}, draft.saved);
    m_drafts[path] = draft;
    m_files[path] = readWorkflow({path}, draft.edited);
    m_context.live.setOverride(path, draft.saved == draft.edited ? std::nullopt : std::optional(draft.edited));
}

void EditSession::forgetSaved(bool evenIfUnplanned)
{
    for (const QString& path : m_drafts.keys()) {
        const Draft draft = m_drafts[path];
        const WorkflowEntry* entry = m_context.live.findWorkflow(path);
        const bool isPlanned = entry && entry->plan && entry->plan->workflow->source().bytes() == draft.edited;
        if (draft.saved == draft.edited && (isPlanned || evenIfUnplanned)) {
            m_drafts.remove(path);
            m_files.remove(path);
            m_savedFiles.remove(path);
        }
    }
}

void EditSession::change(const QString& title, const QMap<QString, QByteArray>& files)
{
    for (const QString& path : files.keys()) {
        const WorkflowPtr workflow = file(path);
        if (!workflow)
            return m_context.desktop.say(u"%1 is not among the open workflows."_s.arg(path));
        if (workflow->isGenerated && !m_confirmed.contains(path)) {
            const Question question{u"Edit a generated file?"_s, generatedWarning(*workflow), {}, u"Edit it"_s};
            return confirm(m_window, question, [this, title, files, path] {
                m_confirmed << path;
                change(title, files);
            });
        }
    }
    if (!files.isEmpty())
        m_context.undo.push(new Step(*this, title, files));
}

void EditSession::discard()
{
    QMap<QString, QByteArray> saved;
    for (const auto& [path, draft] : unsaved().asKeyValueRange())
        saved[path] = draft.saved;
    change(u"Discard the edits"_s, saved);
    forgetSaved(true);
}

void EditSession::save(const std::function<void()>& then)
{
    const ProjectPtr& project = m_context.live.project();
    if (!project->hasCheckout())
        return savePatch(then);
    // On this thread, as the files are small: no edit, and no closing, can then come between the check and the write.
    const Drafts drafts = unsaved();
    const auto outcome = attempt([&] {
        for (const auto& [path, draft] : drafts.asKeyValueRange())
            checkCanSave(project->files().pathOnDisk(path), draft);
        for (const auto& [path, draft] : drafts.asKeyValueRange()) {
            saveDraft(project->files().pathOnDisk(path), draft);
            put(path, {draft.edited, draft.edited});
        }
    });
    m_saveProblem = outcome ? QString() : outcome.failure().message;
    m_context.desktop.say(outcome ? u"Saved %1."_s.arg(listed(drafts.keys())) : m_saveProblem);
    Q_EMIT changed();
    if (outcome && then)
        then();
}

void EditSession::copyPatch()
{
    m_context.desktop.copy(QString::fromUtf8(patchFor(unsaved())), u"Patch"_s);
}

void EditSession::savePatch(const std::function<void()>& then)
{
    auto* dialog = new QFileDialog(m_window, u"Save the edits as a patch"_s);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(u"matrix.patch"_s);
    connect(dialog, &QFileDialog::fileSelected, this, [this, then](const QString& path) {
        const auto outcome = attempt([&] { saveFile(path, patchFor(unsaved())); });
        m_context.desktop.say(outcome ? u"Saved %1. Use it with git apply."_s.arg(path) : outcome.failure().message);
        if (outcome && then)
            then();
    });
    dialog->open();
}

void EditSession::askToClose(const std::function<void()>& proceed)
{
    if (unsaved().isEmpty())
        return proceed();
    auto* dialog = new Dialog(m_window, u"Save your edits?"_s,
                              u"%1 has edits that are not saved."_s.arg(listed(unsaved().keys())));
    dialog->addButton(u"Discard"_s, Button::Kind::Secondary, proceed);
    dialog->addButton(u"Keep editing"_s);
    dialog->addButton(m_context.live.project()->hasCheckout() ? u"Save"_s : u"Save patch…"_s, Button::Kind::Primary,
                      [this, proceed] { save(proceed); });
    dialog->open();
}

} // namespace signalbox
