#pragma once

#include "model/base/Task.h"
#include "model/log/Cause.h"
#include "views/log/LogView.h"
#include "views/shell/Actions.h"
#include "views/widgets/Card.h"

class QLineEdit;

namespace signalbox {

class StateView;

/// A log with its cause, its search and its commands, wherever the log comes from.
class LogReader : public Surface {
    Q_OBJECT

public:
    explicit LogReader(Actions& actions);

    /// Null clears it. It opens at the first error, until a cause is set.
    void setLog(LogPtr log);
    const LogPtr& log() const { return m_log; }
    /// Goes there too, unless the user has moved on meanwhile.
    void setCause(std::optional<Cause> cause);
    /// Shows only these lines; null shows all again.
    void setComparison(LineList lines);
    SearchQuery query() const;

    StateView& state() const { return *m_state; }
    /// For a log's owner: beside the cause; with the search's options; at the right; above the lines; in the menu.
    void addSummary(QWidget* widget);
    void addSearchTool(QWidget* widget);
    void addButton(QWidget* button);
    void addNotice(QWidget* notice);
    void addToMenu(const QString& actionId) { m_menu << actionId; }

Q_SIGNALS:
    void said(const QString& message);

protected:
    /// Gives an empty column that stands in for the lines until the next `setLog`.
    QBoxLayout* showInPlaceOfLines();
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addCommands();
    void buildBar();
    void search();
    void narrow();
    void stepThroughMatches(int direction);
    void showCount();
    void showCause();
    void askForLine();
    void copy();
    void save();

    Actions& m_actions;
    LogPtr m_log;
    std::optional<Cause> m_cause;
    LineNumber m_openedAt = 0;
    LineList m_matches;
    LineList m_comparison;
    bool m_isPattern = false;
    bool m_matchesCase = false;
    bool m_onlyMatches = false;
    QStringList m_menu;

    LogView* m_view;
    QBoxLayout* m_instead;
    QWidget* m_insteadArea;
    StateView* m_state;
    Pill* m_causePill;
    QLineEdit* m_field;
    Label* m_count;
    QWidget* m_searchTools = nullptr;
    Banner* m_ruleProblems;
    QBoxLayout* m_summaries = nullptr;
    QBoxLayout* m_buttons = nullptr;
    QBoxLayout* m_notices = nullptr;
    Task m_searching;
    Task m_saving;
    Task m_checkingRules;
};

} // namespace signalbox
