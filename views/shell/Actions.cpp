#include "views/shell/Actions.h"

#include "model/base/Text.h"
#include "views/widgets/Input.h"
#include "views/widgets/Label.h"

#include <QAction>
#include <QMenu>
#include <QTimer>

namespace signalbox {
namespace {

void updateAction(const Actions::Registered& entry)
{
    const auto& [spec, action] = entry;
    const QString reason = spec.whyNot ? spec.whyNot() : QString();
    const QString keys = spec.shortcut.toString(QKeySequence::NativeText);
    action->setEnabled(reason.isEmpty());
    action->setStatusTip(reason);
    action->setToolTip(reason.isEmpty() && !keys.isEmpty() ? plainTooltip(spec.text + u"  "_s + keys)
                                                           : plainTooltip(reason));
    if (spec.isOn)
        action->setChecked(spec.isOn());
}

QString actionGroup(const Actions::Registered& entry)
{
    return entry.spec.id.section(u'.', 0, 0);
}

} // namespace

QString menuTitle(Menu menu)
{
    return QStringList{u"&File"_s, u"&Edit"_s, u"&View"_s, u"&Go"_s, u"&Run"_s, u"&Help"_s}.value(
        static_cast<int>(menu));
}

Actions::Actions(QWidget* window)
    : m_window(window)
{
}

QAction* Actions::add(QObject* owner, ActionSpec spec)
{
    auto* action = new QAction(plainMenuText(spec.text), owner);
    action->setObjectName(spec.id);
    action->setIconText(spec.text);
    action->setCheckable(bool(spec.isOn));
    action->setShortcut(spec.shortcut);
    action->setShortcutVisibleInContextMenu(true);
    action->setShortcutContext(spec.scope ? Qt::WidgetWithChildrenShortcut : Qt::WindowShortcut);
    (spec.scope ? spec.scope : m_window)->addAction(action);

    connect(action, &QAction::triggered, this, [this, id = spec.id] { trigger(id); });
    connect(action, &QObject::destroyed, this, [this, action] {
        std::erase_if(m_actions, [&](const Registered& entry) { return entry.action == action; });
    });
    m_actions.push_back({std::move(spec), action});
    // Its owner may still be under construction, and unable to answer.
    QTimer::singleShot(0, action, [entry = m_actions.back()] { updateAction(entry); });
    return action;
}

QAction* Actions::find(const QString& id) const
{
    const auto found = std::ranges::find(m_actions, id, [](const Registered& entry) { return entry.spec.id; });
    return found == m_actions.end() ? nullptr : found->action;
}

void Actions::trigger(const QString& id)
{
    const auto found = std::ranges::find(m_actions, find(id), &Registered::action);
    if (found == m_actions.end())
        return;
    const ActionSpec spec = found->spec;
    if (const QString reason = spec.whyNot ? spec.whyNot() : QString(); reason.isEmpty()) {
        Q_EMIT aboutToRun(found->action);
        spec.run();
    } else {
        Q_EMIT refused(reason);
    }
    refresh();
}

void Actions::refresh()
{
    std::ranges::for_each(m_actions, updateAction);
    Q_EMIT refreshed();
}

std::vector<Actions::Registered> Actions::inMenu(Menu which) const
{
    std::vector<Registered> members;
    std::ranges::copy_if(m_actions, std::back_inserter(members),
                         [which](const Registered& entry) { return entry.spec.menu == which; });
    QStringList groups;
    std::ranges::transform(members, std::back_inserter(groups), actionGroup);
    // Tabs come first and by their keys, and Settings and Quit last, in whatever order they were added.
    std::ranges::stable_sort(members, {}, [&groups](const Registered& entry) -> qsizetype {
        const QString group = actionGroup(entry);
        return group == u"tab" ? entry.spec.shortcut[0].key() - Qt::Key_A
            : group == u"app"  ? groups.size()
                               : groups.indexOf(group);
    });
    return members;
}

void Actions::fill(QMenu& menu, Menu which)
{
    refresh();
    menu.clear();
    QString group;
    for (const Registered& entry : inMenu(which)) {
        if (std::exchange(group, actionGroup(entry)) != actionGroup(entry))
            menu.addSeparator();
        menu.addAction(entry.action);
    }
}

QMenu* Actions::popUp(const QStringList& ids, const QPoint& globalPosition)
{
    refresh();
    QMenu* menu = transientMenu(m_window);
    for (const QString& id : ids) {
        if (id.isEmpty())
            menu->addSeparator();
        else if (QAction* action = find(id))
            menu->addAction(action);
    }
    menu->popup(globalPosition);
    return menu;
}

void Actions::popUpForJob(const QPoint& globalPosition)
{
    popUp({u"job.log"_s, u"job.source"_s, u"job.runner"_s, u"job.web"_s, {}, u"job.copy"_s, {}, u"run.rerunJob"_s},
          globalPosition);
}

} // namespace signalbox
