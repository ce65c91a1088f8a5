#include "views/edit/EditSession.h"

#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"
#include "views/widgets/Dialog.h"
#include "views/widgets/Input.h"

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
    Step(EditSession& session, const QString& title, const QList<WorkflowPtr>& files)
        : QUndoCommand(title)
        , m_session(session)
    {
        for (const WorkflowPtr& file : files) {
            m_before.emplace_back(session.file(file->key.path));
            m_after.emplace_back(file);
        }
    }

    void undo() override { go(m_after, m_before); }
    void redo() override { go(m_before, m_after); }

private:
    /// A parsed file is many times its bytes, so a long history keeps only those.
    struct Version {
        explicit Version(const WorkflowPtr& file)
            : key(file->key)
            , bytes(file->bytes())
            , parsed(file)
        {
        }

        WorkflowPtr file() const
        {
            const WorkflowPtr inUse = parsed.lock();
            return inUse ? inUse : readWorkflow(key, bytes);
        }

        FileKey key;
        QByteArray bytes;
        std::weak_ptr<const Workflow> parsed;
    };

    // Without a draft the file is taken to hold `from`. If someone has changed it since, saving notices.
    void go(const std::vector<Version>& from, const std::vector<Version>& to)
    {
        for (std::size_t index = 0; index < to.size(); ++index) {
            const QString& path = to[index].key.path;
            const Draft draft = m_session.m_drafts.value(path);
            const bool continues = draft.edited && draft.edited->bytes() == from[index].bytes;
            m_session.put(path, {continues ? draft.saved : from[index].file(), to[index].file()});
        }
        m_session.m_saveProblem.clear();
        Q_EMIT m_session.changed();
    }

    EditSession& m_session;
    std::vector<Version> m_before;
    std::vector<Version> m_after;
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
    if (m_drafts.contains(path))
        return m_drafts[path].edited;
    const WorkflowEntry* entry = m_context.live.findWorkflow(path);
    return entry && entry->plan ? entry->plan->workflow : nullptr;
}

WorkflowPtr EditSession::savedFile(const QString& path) const
{
    return m_drafts.contains(path) ? m_drafts[path].saved : file(path);
}

Drafts EditSession::unsaved() const
{
    Drafts drafts = m_drafts;
    drafts.removeIf([](Drafts::iterator draft) { return !draft->hasChanges(); });
    return drafts;
}

void EditSession::put(const QString& path, const Draft& draft)
{
    m_drafts[path] = draft;
    m_context.live.setOverride(path, draft.hasChanges() ? draft.edited : nullptr);
}

void EditSession::forgetSaved(bool evenIfUnplanned)
{
    if (m_saving.isRunning())
        return;
    m_drafts.removeIf([&](Drafts::iterator draft) {
        const WorkflowEntry* entry = m_context.live.findWorkflow(draft.key());
        const bool isPlanned = entry && entry->plan && entry->plan->workflow->bytes() == draft->edited->bytes();
        return !draft->hasChanges() && (isPlanned || evenIfUnplanned);
    });
}

void EditSession::change(const QString& title, const QList<WorkflowPtr>& files)
{
    for (const WorkflowPtr& changed : files) {
        const QString& path = changed->key.path;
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
    QList<WorkflowPtr> saved;
    for (const Draft& draft : unsaved())
        saved << draft.saved;
    change(u"Discard the edits"_s, saved);
    forgetSaved(true);
}

void EditSession::save(const std::function<void()>& then)
{
    const ProjectPtr& project = m_context.live.project();
    if (!project->hasCheckout())
        return savePatch(then);
    if (m_saving.isRunning()) {
        m_afterSaving = [this, then] { save(then); };
        return;
    }
    if (unsaved().isEmpty())
        return then ? then() : void();
    if (then)
        m_afterSaving = [this, then] { save(then); };
    m_saving.start(
        [project, drafts = unsaved()](const TaskContext&) {
            return saveDrafts(drafts, [&](const QString& path) { return project->files().pathOnDisk(path); });
        },
        [this](const Result<SaveOutcome>& outcome) { finishSaving(*outcome); });
}

void EditSession::finishSaving(const SaveOutcome& outcome)
{
    // Edits may have gone on meanwhile.
    for (const auto& [path, draft] : outcome.written.asKeyValueRange())
        put(path, {draft.edited, file(path)});
    m_saveProblem = outcome.failure ? outcome.failure->message : QString();
    m_context.desktop.say(outcome.failure ? m_saveProblem : u"Saved %1."_s.arg(listed(outcome.written.keys())));
    Q_EMIT changed();
    if (const std::function<void()> next = std::exchange(m_afterSaving, {}); next && !outcome.failure)
        next();
}

void EditSession::copyPatch()
{
    m_context.desktop.copy(QString::fromUtf8(patchFor(unsaved())), u"Patch"_s);
}

void EditSession::savePatch(const std::function<void()>& then)
{
    const auto write = [this, then](const QString& path) {
        m_savingPatch.start([path, drafts = unsaved()](const TaskContext&) { saveFile(path, patchFor(drafts)); },
                            [this, path, then](const Result<std::monostate>& outcome) {
                                m_context.desktop.say(outcome ? u"Saved %1. Use it with git apply."_s.arg(path)
                                                              : outcome.failure().message);
                                if (outcome && then)
                                    then();
                            });
    };
    askWhereToSave(m_window, u"Save the edits as a patch"_s, u"matrix.patch"_s, {}, write);
}

void EditSession::askToClose(const std::function<void()>& proceed)
{
    if (m_saving.isRunning()) {
        m_afterSaving = [this, proceed] { askToClose(proceed); };
        return;
    }
    if (unsaved().isEmpty())
        return proceed();
    auto* dialog = new Dialog(m_window, u"Save your edits?"_s,
                              u"%1 has edits that are not saved."_s.arg(listed(unsaved().keys())));
    dialog->addButton(u"Discard"_s, Button::Kind::Secondary, proceed);
    dialog->addButton(u"Keep editing"_s);
    Button* saving = dialog->addButton(m_context.live.project()->hasCheckout() ? u"Save"_s : u"Save patch…"_s,
                                       Button::Kind::Primary, [this, proceed] { save(proceed); });
    // Enter presses the button that has the focus, which would be the first.
    saving->setFocus();
    dialog->open();
}

} // namespace signalbox
