#pragma once

#include "views/pipelines/PipelineCommands.h"
#include "views/widgets/PageHeader.h"

#include <map>

class QLineEdit;
class QSplitter;
class QStackedWidget;
class QTabBar;

namespace signalbox {

class Inspector;
class PipelineHeader;
class StateView;

/// A workflow and one of its runs: the header, the tabs, the inspector beside them and the log below.
class PipelinesScreen : public QWidget {
    Q_OBJECT

public:
    explicit PipelinesScreen(const Context& context);
    ~PipelinesScreen() override;

    Shown& shown() { return m_shown; }
    PipelineLoader& loader() { return m_loader; }
    PageHeader& header() const;
    Inspector& inspector() const { return *m_inspector; }

    /// Tabs stand in the order of their enum. A tab is hidden while another is chosen, or there is nothing to show.
    void addTab(Tab tab, QWidget* page);
    /// Null if it has not been added.
    QWidget* tab(Tab tab) const;
    /// Shown below the tabs while Place::logOpen and Place::job are set.
    void setLogPane(QWidget* pane);
    /// Takes the inspector's place, until called with null. The screen owns it from then on.
    void setSidePanel(QWidget* panel);

private:
    void addCommands();
    void refresh();
    void showState();

    const Context m_context;
    Shown m_shown;
    PipelineLoader m_loader;
    PipelineHeader* m_header;
    PipelineCommands m_commands;
    QTabBar* m_tabBar;
    QLineEdit* m_filter;
    Button* m_mainButton;
    QStackedWidget* m_pages;
    StateView* m_state;
    Inspector* m_inspector;
    QStackedWidget* m_side;
    QWidget* m_logArea;
    QSplitter* m_beside;
    std::map<Tab, QWidget*> m_tabs;
    int m_inspectorWidth = 324;
    bool m_wantsInspector = true;
    QTimer m_second;
};

} // namespace signalbox
