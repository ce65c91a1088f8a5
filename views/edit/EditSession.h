#pragma once

#include "model/base/Task.h"
#include "model/edit/Draft.h"
#include "views/shell/Context.h"

#include <QSet>

namespace signalbox {

/// Opens a local workflow as it is now, at a line of its source.
void showFileLine(Selection& selection, const QString& path, int line);

/// The edits of a repository that are not yet saved. Every view plans from them, and each is a step of Undo.
class EditSession : public QObject {
    Q_OBJECT

public:
    /// Questions are asked over `window`.
    EditSession(const Context& context, QWidget* window);

    /// With its edits; null if it has not been read.
    WorkflowPtr file(const QString& path) const;
    /// Without its edits.
    WorkflowPtr savedFile(const QString& path) const;
    Drafts unsaved() const;
    /// Why the latest save failed, until the next edit or save.
    const QString& saveProblem() const { return m_saveProblem; }

    /// Puts these in place of the files at their paths, as one step. It asks first if one of them is generated.
    void change(const QString& title, const QList<WorkflowPtr>& files);
    void discard();
    /// Calls `then` once nothing is left unsaved.
    void save(const std::function<void()>& then = {});
    void copyPatch();
    void savePatch(const std::function<void()>& then = {});
    void askToClose(const std::function<void()>& proceed);

Q_SIGNALS:
    void changed();

private:
    class Step;

    void put(const QString& path, const Draft& draft);
    void forgetSaved(bool evenIfUnplanned);
    void finishSaving(const SaveOutcome& outcome);

    const Context m_context;
    QWidget* m_window;
    /// A draft without changes stays until the project has caught up with it.
    Drafts m_drafts;

    QSet<QString> m_confirmed;
    QString m_saveProblem;
    /// Asked for during a save, and done after it: a second write must know what the first has left on disk.
    std::function<void()> m_afterSaving;
    Task m_saving;
    Task m_savingPatch;
};

} // namespace signalbox
