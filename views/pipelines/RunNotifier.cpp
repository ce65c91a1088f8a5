#include "views/pipelines/RunNotifier.h"

#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"
#include "model/project/live/RunWatcher.h"

namespace signalbox {

RunNotifier::RunNotifier(const Context& context, const Shown& shown, QObject* parent)
    : QObject(parent)
    , m_context(context)
{
    listenTo(context.live.watcher());
    context.actions.add(this,
                        {.id = u"workflow.watch"_s,
                         .text = u"Keep watching this run"_s,
                         .menu = Menu::Run,
                         .run = [this, &shown] { toggle(shown.run()->run.id); },
                         .whyNot =
                             [&shown] {
                                 return unless(shown.run() && !shown.run()->run.isCompleted(),
                                               u"No run in progress is shown."_s);
                             },
                         .isOn = [this, &shown] { return shown.run() && m_kept.contains(shown.run()->run.id); }});
}

void RunNotifier::listenTo(RunWatcher& watcher)
{
    // A kept run that is also on screen has two watchers, of which its own speaks.
    const auto notify = [this, &watcher](const Run& run, const QString& news, const QString& text) {
        if (const auto kept = m_kept.find(run.id); kept == m_kept.end() || kept->second == &watcher)
            m_context.desktop.notify(u"%1 #%2 %3"_s.arg(run.name, QString::number(run.number), news), text);
    };
    connect(&watcher, &RunWatcher::firstFailed, this,
            [notify](const Run& run, const Job& job) { notify(run, u"has a failure"_s, job.name); });
    connect(&watcher, &RunWatcher::ended, this, [notify](const Run& run) {
        notify(run, u"has ended"_s, QStringList{statusName(run.status()), run.branch, run.title}.join(u" · "_s));
    });
}

void RunNotifier::toggle(RunId run)
{
    if (const auto kept = m_kept.extract(run)) {
        delete kept.mapped();
        return;
    }
    RunWatcher* watcher = m_kept[run] = new RunWatcher(m_context.live, this);
    listenTo(*watcher);
    watcher->watch(run);
    m_context.desktop.say(u"You will be told when this run first fails and when it ends, whatever is on screen"_s);
}

} // namespace signalbox
