#pragma once

#include "model/base/Task.h"
#include "model/project/Project.h"
#include "views/settings/Preferences.h"
#include "views/widgets/Page.h"

namespace signalbox {

class Label;

/// Theme, polling, hosts and their tokens, and what is stored on disk.
class SettingsPage : public Page {
    Q_OBJECT

public:
    SettingsPage(Preferences& preferences, Services services);

Q_SIGNALS:
    void signInRequested(const QString& host);
    /// A token or stored data was removed.
    void dataChanged();

private:
    void addChoices(Preferences& preferences);
    void addStorage();
    /// Does `change` off the window's thread, and shows the state after it.
    void loadHosts(const std::function<void(RemoteHosts&, const std::stop_token&)>& change = {});
    void loadUsage(void (Store::*change)() = nullptr);

    const Services m_services;
    QBoxLayout* m_hosts = nullptr;
    Label* m_history;
    Label* m_logs;
    Task m_hostsTask;
    Task m_usageTask;
};

} // namespace signalbox
