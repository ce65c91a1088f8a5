#include "views/shell/GoToBox.h"

#include "model/base/Text.h"
#include "model/items/Ranking.h"
#include "model/project/Target.h"
#include "views/widgets/EntryList.h"
#include "views/widgets/Layouts.h"

#include <QAction>

namespace signalbox {
namespace {

const QString addressKey = u"address"_s;
constexpr std::size_t mostFound = 100;
constexpr int boxWidth = 660;

} // namespace

GoToBox::GoToBox(std::vector<Destination> destinations, Actions& actions, QWidget* window)
    : Popup(window)
    , m_field(lineEdit(u"Go to a workflow, job, run, machine, candidate or command"_s))
    , m_list(new EntryList(u"Matches"_s))
{
    for (Destination& destination : destinations) {
        m_entries.push_back(std::move(destination.entry));
        m_moves.push_back(std::move(destination.go));
    }
    actions.refresh();
    for (const auto& [spec, action] : actions.all()) {
        m_entries.push_back({.title = spec.text,
                             .subtitle = action->statusTip(),
                             .detail = (u"command  "_s + spec.shortcut.toString(QKeySequence::NativeText)).trimmed()});
        m_moves.emplace_back([&actions, id = spec.id] { actions.trigger(id); });
    }

    m_field->setFixedHeight(36);
    m_field->addAction(symbolIcon(Symbol::Search), QLineEdit::LeadingPosition)->setText(u"Search"_s);
    m_list->setPlaceholder(u"Nothing matches. The address of a repository, run or job can be pasted here too."_s);
    m_list->steerFrom(m_field);
    m_list->setFocusPolicy(Qt::NoFocus);
    setLayout(columnOf({m_field, m_list}, 8, {10, 10, 10, 10}));
    connect(m_field, &QLineEdit::textChanged, this, &GoToBox::search);
    connect(m_list, &EntryList::opened, this, &GoToBox::choose);
    move(window->mapToGlobal(QPoint((window->width() - boxWidth) / 2, 70)));
    search();
    m_field->setFocus();
}

void GoToBox::search()
{
    const QString typed = m_field->text().trimmed();
    std::vector<Entry> found;
    for (const std::size_t position : rankEntries(m_entries, typed, mostFound)) {
        found.push_back(m_entries[position]);
        found.back().key = QString::number(position);
    }
    if (typed.contains(u"://") || isFullName(typed))
        found.push_back({.key = addressKey, .title = u"Open "_s + typed, .detail = u"address"_s});
    const QString first = found.empty() ? QString() : found.front().key;
    m_list->setEntries(std::move(found));
    m_list->setCurrentKey(first);
    m_list->scrollToTop();

    int height = 0;
    for (int row = 0; row < std::min(m_list->entries().rowCount(), 9); ++row)
        height += m_list->sizeHintForRow(row);
    m_list->setFixedHeight(std::max(height, 34));
    setFixedSize(boxWidth, layout()->sizeHint().height());
}

void GoToBox::choose(const QString& key)
{
    close();
    if (key == addressKey)
        Q_EMIT addressChosen(m_field->text().trimmed());
    else
        m_moves.at(key.toULongLong())();
}

} // namespace signalbox
