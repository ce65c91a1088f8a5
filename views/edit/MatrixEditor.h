#pragma once

#include "model/edit/WrittenMatrix.h"
#include "views/shell/Context.h"

namespace signalbox {

class AxesPanel;
class Banner;
class DiffPanel;
class EditSession;
class EffectsPanel;
class GridTab;
class Pill;
class PipelinesScreen;

/// Turns the Grid tab into an editor: axes above the grid, effects below it, the diff beside it.
class MatrixEditor : public QObject {
    Q_OBJECT

public:
    MatrixEditor(const Context& context, PipelinesScreen& screen, GridTab& tab, EditSession& session);

private:
    void addCommands();
    void addHeaderButtons();
    void setEditing(bool editing);
    void refresh();
    void showTarget();
    void showNotice(Tone tone, const QString& text, const std::vector<NextStep>& steps = {});
    void showSource();
    void apply(const EditTarget& target, const MatrixEdit& change);
    void offerElsewhere(const EditTarget& target, const Workflow& before, const MatrixEdit& change);
    void toggle(const Grid& grid, const GridCell& cell);
    void askForMatrix();
    void showUses(const QString& value, const QString& axis);

    const Context m_context;
    PipelinesScreen& m_screen;
    GridTab& m_tab;
    EditSession& m_session;
    bool m_isEditing = false;
    bool m_showsDiff = false;
    std::optional<EditTarget> m_target;
    /// A job that was just given a matrix: its grid is shown once it is planned.
    QString m_awaitedJob;

    AxesPanel* m_axes;
    Banner* m_origin;
    Banner* m_notice;
    Banner* m_saveProblem;
    EffectsPanel* m_effects;
    DiffPanel* m_diff;
    Pill* m_unsaved;
    QWidget* m_above;
    QWidget* m_below;
    QWidget* m_buttons = nullptr;
};

} // namespace signalbox
