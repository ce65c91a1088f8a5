#pragma once

#include "model/project/live/LiveProject.h"
#include "views/shell/Actions.h"
#include "views/widgets/Card.h"

#include <QPointer>

namespace signalbox {

/// How fresh the data is, passing messages, and what is left of the API's quota.
class StatusBar : public Surface {
    Q_OBJECT

public:
    explicit StatusBar(Actions& actions);

    /// Null on the start screen.
    void setProject(LiveProject* live);
    void say(const QString& message);

private:
    void refresh();

    QPointer<LiveProject> m_live;
    StatusMark* m_mark;
    Label* m_freshness;
    Label* m_message;
    Label* m_quota;
    Button* m_signIn;
    QTimer m_ageing;
    QTimer m_fading;
};

} // namespace signalbox
