#include "views/settings/SettingsPage.h"

#include "model/base/Text.h"
#include "model/store/Store.h"
#include "views/widgets/Dialog.h"
#include "views/widgets/Label.h"
#include "views/widgets/Layouts.h"

#include <QComboBox>

#include <array>

namespace signalbox {
namespace {

QWidget* settingRow(const QString& name, Label* about, QWidget* control)
{
    auto* row = rowOf({}, 24);
    row->addLayout(columnOf({new Label(name), about}, 2), 1);
    if (control) {
        control->setAccessibleDescription(name);
        row->addWidget(control);
    }
    return widgetOf(row);
}

Label* settingNote(const QString& text = {})
{
    return paragraph(text, Tone::Muted, Font::Small);
}

QString describeSource(TokenSource source)
{
    return std::array{u"No token: public repositories only, at 60 requests an hour."_s,
                      u"The token comes from the environment."_s, u"The token comes from the gh program."_s,
                      u"The token is in the keychain."_s,
                      u"The token is not stored, and lasts until Signalbox is closed."_s}
        .at(raw(source));
}

} // namespace

SettingsPage::SettingsPage(Preferences& preferences, Services services)
    : Page(u"Settings"_s)
    , m_services(std::move(services))
    , m_history(settingNote(u"…"_s))
    , m_logs(settingNote(u"…"_s))
{
    addChoices(preferences);
    m_hosts = addSection(u"Hosts and tokens"_s);
    m_hosts->addWidget(settingNote(
        m_services.isDemo
            ? u"The demo has no account, and its own stored data. Yours are here while one of your repositories is open."_s
            : u"Looking for tokens…"_s));
    addStorage();
    if (!m_services.isDemo)
        loadHosts();
    loadUsage();
}

void SettingsPage::addChoices(Preferences& preferences)
{
    auto* themes = new QComboBox;
    themes->setAccessibleName(u"Theme"_s);
    themes->addItems({u"As the system"_s, u"Light"_s, u"Dark"_s});
    themes->setCurrentIndex(raw(theme::mode()));
    connect(themes, &QComboBox::activated, this, [&preferences](int index) {
        preferences.setThemeMode(theme::Mode(index));
        theme::apply(preferences.themeMode());
    });

    auto* intervals = new QComboBox;
    intervals->setAccessibleName(u"Polling"_s);
    for (const int seconds : {5, 10, 30, 60, 300})
        intervals->addItem(u"Every "_s + formatRoughly(Duration(seconds)), seconds);
    intervals->setCurrentIndex(intervals->findData(static_cast<int>(preferences.pollInterval().count())));
    connect(intervals, &QComboBox::activated, this,
            [&preferences, intervals] { preferences.setPollInterval(Duration(intervals->currentData().toInt())); });

    themes->setMinimumWidth(150);
    intervals->setMinimumWidth(150);
    QBoxLayout* section = addSection(u"Window"_s);
    section->addWidget(
        settingRow(u"Theme"_s, settingNote(u"Light, dark, or following the system's colours."_s), themes));
    section->addWidget(
        settingRow(u"Polling"_s,
                   settingNote(u"How often a run in progress is asked for. It slows down while the window is "
                               u"hidden or the API budget is low."_s),
                   intervals));
}

void SettingsPage::addStorage()
{
    const auto remover = [this](const Question& question, void (Store::*remove)()) {
        return new Button(question.yes + u'…', Button::Kind::Secondary,
                          [=, this] { confirm(this, question, [=, this] { loadUsage(remove); }); });
    };
    QBoxLayout* section = addSection(u"Stored data"_s);
    section->addWidget(
        settingRow(u"Logs"_s, m_logs,
                   remover({.title = u"Remove the stored logs?"_s,
                            .text = u"A log is downloaded again when you open it, unless it has expired on GitHub."_s,
                            .yes = u"Remove logs"_s},
                           &Store::removeLogs)));
    section->addWidget(
        settingRow(u"History"_s, m_history,
                   remover({.title = u"Remove all stored history?"_s,
                            .text = u"The runs, jobs, files and logs of every repository go. Those that GitHub has "
                                    u"since deleted cannot be fetched again. Waivers and settings stay."_s,
                            .yes = u"Remove history"_s},
                           &Store::removeHistory)));
}

void SettingsPage::loadHosts(const std::function<void(RemoteHosts&, const std::stop_token&)>& change)
{
    using Sources = std::vector<std::pair<QString, TokenSource>>;
    m_hostsTask.start(
        [hosts = m_services.hosts, change](const TaskContext& task) {
            if (change)
                change(*hosts, task.stop);
            Sources sources;
            for (const QString& host : hosts->known())
                sources.emplace_back(host, hosts->tokenSource(host, task.stop));
            return sources;
        },
        [this, changed = bool(change)](const Result<Sources>& sources) {
            clearLayout(m_hosts);
            if (!sources)
                m_hosts->addWidget(paragraph(sources.failure().message, Tone::Bad));
            for (const auto& [host, source] : sources ? *sources : Sources()) {
                const auto signOut = [this, host = host] {
                    loadHosts([host](RemoteHosts& hosts, const std::stop_token& stop) { hosts.signOut(host, stop); });
                };
                Button* button = nullptr;
                if (source == TokenSource::Keychain || source == TokenSource::Memory)
                    button = new Button(u"Sign out"_s, Button::Kind::Secondary, signOut);
                else if (source == TokenSource::None)
                    button = new Button(u"Sign in…"_s, Button::Kind::Secondary,
                                        [this, host = host] { Q_EMIT signInRequested(host); });
                m_hosts->addWidget(settingRow(host, settingNote(describeSource(source)), button));
            }
            m_hosts->addWidget(
                new Button(u"Sign in to another host…"_s, Button::Kind::Link, [this] { Q_EMIT signInRequested({}); }));
            if (changed)
                Q_EMIT dataChanged();
        });
}

void SettingsPage::loadUsage(void (Store::*change)())
{
    m_usageTask.start(
        [store = m_services.store, change](const TaskContext&) {
            if (change)
                std::invoke(change, *store);
            return store->usage();
        },
        [this, change](const Result<Store::Usage>& usage) {
            m_logs->setText(usage ? formatBytes(usage->logs) + u". The oldest go when the cache is full."_s
                                  : usage.failure().message);
            m_history->setText(usage ? formatBytes(usage->history) + u" of runs, jobs and files, in "_s
                                       + m_services.store->dataFolder()
                                     : usage.failure().message);
            if (change)
                Q_EMIT dataChanged();
        });
}

} // namespace signalbox
