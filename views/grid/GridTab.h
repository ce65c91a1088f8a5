#pragma once

#include "model/plan/GridChoices.h"
#include "views/grid/GridView.h"

class QBoxLayout;
class QComboBox;

namespace signalbox {

class Banner;
class Label;
class Pill;
class Shown;
class StateView;

/// The Grid tab: one of the pipeline's grids, which follows the selection, with the choice of axes and colours.
class GridTab : public QWidget {
    Q_OBJECT

public:
    GridTab(const Context& context, Shown& shown);

    GridView& view() const { return *m_view; }
    /// Null if the pipeline has no grid. It belongs to the plan being shown.
    const GridChoice* choice() const;
    const GridArrangement& arrangement() const { return m_arrangement; }

    /// Shows the grid of the selected job, if it has one.
    void followSelection();

    /// Room for an editor: at the end of the row of controls, and above and below the grid.
    void addControl(QWidget* widget);
    void addAbove(QWidget* widget);
    void addBelow(QWidget* widget);
    /// While editing, there are fewer controls, and rows and columns keep their axes as values come and go.
    void setEditing(std::optional<GridView::Editing> editing);

Q_SIGNALS:
    /// Another grid is shown, or the same one from a new plan or with other axes.
    void gridChanged();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void showChoice(const GridChoice& choice);
    void arrange(const GridChoice& choice, const Grid& grid);
    void chooseAxis(bool forRows);

    const Context m_context;
    Shown& m_shown;
    /// The plan that the choices are of.
    PlanPtr m_plan;
    std::vector<GridChoice> m_choices;
    /// Set by what the user does. Without it, the largest grid with a failure is shown, or else the largest.
    QString m_chosenKey;
    /// By choice: the names of the row and column axes that the user chose.
    QHash<QString, std::pair<QString, QString>> m_chosenAxes;
    GridArrangement m_arrangement;
    bool m_isEditing = false;

    QComboBox* m_grids;
    Pill* m_kind;
    QComboBox* m_rows;
    QComboBox* m_columns;
    QComboBox* m_coloring;
    QWidget* m_coloringControls;
    QWidget* m_axisControls;
    Label* m_provenance;
    Banner* m_failing;
    GridView* m_view;
    StateView* m_state;
    QBoxLayout* m_controls;
    QBoxLayout* m_above;
    QBoxLayout* m_below;
};

} // namespace signalbox
