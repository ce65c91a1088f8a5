#pragma once

#include "model/edit/Draft.h"
#include "model/workflow/Workflow.h"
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

    /// Gives files new bytes, as one step. It asks first if one of them is generated.
    void change(const QString& title, const QMap<QString, QByteArray>& files);
    void discard();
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

    const Context m_context;
    QWidget* m_window;
    /// A draft without changes stays until the project has caught up with it.
    Drafts m_drafts;
    QMap<QString, WorkflowPtr> m_files;
    QMap<QString, WorkflowPtr> m_savedFiles;
    QSet<QString> m_confirmed;
    QString m_saveProblem;
};

} // namespace signalbox
