#pragma once

#include "views/shell/Selection.h"
#include "views/widgets/Card.h"

#include <map>

class QStackedWidget;

namespace signalbox {

class ScreenButton;

/// The repository switcher, a button per screen, and the present screen's list.
class Sidebar : public Surface {
    Q_OBJECT

public:
    explicit Sidebar(Selection& selection);

    void setRepository(const QString& title);
    /// `heading` may be empty, for a list that has its own.
    void addScreen(Screen screen, QWidget* list, const QString& heading);
    void setBadge(Screen screen, int count);
    void showScreen(Screen screen);

Q_SIGNALS:
    void switcherClicked(const QPoint& globalPosition);

private:
    Selection& m_selection;
    QPushButton* m_switcher;
    QBoxLayout* m_buttons;
    QStackedWidget* m_lists;
    std::map<Screen, std::pair<ScreenButton*, QWidget*>> m_screens;
};

/// "Pipelines".
QString screenName(Screen screen);

} // namespace signalbox
