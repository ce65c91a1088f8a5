#include "views/edit/AxesPanel.h"

#include "model/base/Text.h"
#include "model/edit/MatrixParts.h"
#include "model/edit/WrittenMatrix.h"
#include "model/edit/YamlWriter.h"
#include "model/expression/Json.h"
#include "views/edit/AskForTexts.h"
#include "views/edit/Chip.h"
#include "views/edit/EntryTable.h"
#include "views/edit/Wrapping.h"
#include "views/widgets/Card.h"
#include "views/widgets/Input.h"
#include "views/widgets/Layouts.h"

#include <QMenu>

namespace signalbox {
namespace {

void popUpBelow(QWidget* chip, QWidget* owner, const std::vector<NextStep>& steps)
{
    QMenu* menu = transientMenu(owner);
    for (const NextStep& step : steps)
        QObject::connect(menu->addAction(plainMenuText(step.text)), &QAction::triggered, owner, step.run);
    menu->popup(chip->mapToGlobal(chip->rect().bottomLeft()));
}

bool holdsValue(const Value& list, const Value& value)
{
    return std::ranges::find(list.items(), value) != list.items().end();
}

/// What to type to get this value.
QString typedForm(const Value& value)
{
    return value.isScalar() ? value.toText() : toJsonText(value).toText().simplified();
}

} // namespace

AxesPanel::AxesPanel()
    : m_rows(columnOf({}, 6))
{
    setLayout(m_rows);
    setFocusPolicy(Qt::ClickFocus);
    setAccessibleName(u"Axes"_s);
}

void AxesPanel::setContent(Content content)
{
    if (content == m_content)
        return;
    m_content = std::move(content);
    rebuild();
}

void AxesPanel::rebuild()
{
    const QWidget* focused = window()->focusWidget();
    const QString focusedName = focused && isAncestorOf(focused) ? focused->accessibleName() : QString();
    if (!focusedName.isEmpty())
        setFocus();
    clearLayout(m_rows);
    const int axisCount = static_cast<int>(axesOf(m_content.matrix).size());
    QWidgetList parts;
    for (int position = 0; position < axisCount; ++position)
        parts << axisRow(position);
    parts << widgetOf(links());
    if (!entriesIn(m_content.matrix, includeKey).empty() && (m_showsEntries || axisCount == 0))
        parts << entryTable();
    QWidget* previous = this;
    for (QWidget* part : std::as_const(parts)) {
        m_rows->addWidget(part);
        part->show();
        for (QWidget* child : part->findChildren<QWidget*>()) {
            if (child->focusPolicy() & Qt::TabFocus)
                setTabOrder(std::exchange(previous, child), child);
            if (!focusedName.isEmpty() && child->accessibleName() == focusedName)
                child->setFocus();
        }
    }
}

QWidget* AxesPanel::axisRow(int position)
{
    const Value::Members axes = axesOf(m_content.matrix);
    const QString axis = axes[position].first;
    const Value& values = axes[position].second;
    auto* chips = new WrappingLayout;
    const Value saved = m_content.saved.at(axis);
    QWidgetList shown;
    for (int index = 0; index < std::ssize(values.items()); ++index)
        shown << valueChip(axis, values.items()[index], index);
    for (qsizetype index = 0; index < std::ssize(saved.items()); ++index) {
        if (!holdsValue(values, saved.items()[index]))
            shown.insert(std::min(index, shown.size()), removedChip(axis, saved.items()[index]));
    }
    for (QWidget* chip : std::as_const(shown))
        chips->addWidget(chip);
    auto* last = values.isArray()
        ? new Button(u"+ value"_s, Button::Kind::Link, [this, axis] { askForValue(axis, std::nullopt); })
        : new Button(u"from "_s + values.toText().simplified(), Button::Kind::Link,
                     [this] { Q_EMIT sourceRequested(); });
    last->setAccessibleName((values.isArray() ? u"Add a value to %1"_s : u"Show where %1 comes from"_s).arg(axis));
    chips->addWidget(last);

    Chip* name = axisChip(axis, position);
    int widest = 0;
    for (const auto& other : axes)
        widest = std::max(widest, textWidth(other.first, Font::Strong));
    name->setFixedWidth(std::min(widest + 24, 190));
    QBoxLayout* row = rowOf({}, theme::gap, {6, 6, 10, 6});
    row->addWidget(name, 0, Qt::AlignTop);
    row->addWidget(widgetOf(chips), 1);
    auto* card = new Card;
    card->setLayout(row);
    return card;
}

Chip* AxesPanel::axisChip(const QString& axis, int position)
{
    auto* chip = new Chip(axis, Chip::Kind::Axis, {}, position);
    chip->setAccessibleName(u"Axis "_s + axis);
    const auto remove = [this, axis] { Q_EMIT editRequested(edit::RemoveAxis{axis}); };
    const auto move = [this, axis](int to) {
        if (const Value::Members axes = axesOf(m_content.matrix); to >= 0 && to < std::ssize(axes))
            Q_EMIT editRequested(edit::MoveAxis{axis, axes[to].first});
    };
    const auto rename = [this, axis] {
        askForTexts(this, u"Rename "_s + axis, u"Its entries and the job's expressions follow."_s, {{u"Name"_s, axis}},
                    u"Rename"_s, [this, axis](const QStringList& texts) {
                        Q_EMIT editRequested(edit::RenameAxis{axis, texts[0]});
                    });
    };
    connect(chip, &Chip::removeRequested, this, remove);
    connect(chip, &Chip::moveRequested, this, move);
    connect(chip, &Chip::clicked, this, [=, this] {
        popUpBelow(chip, this,
                   {{u"Rename…"_s, rename},
                    {u"Move up\tShift+Up"_s, [=] { move(position - 1); }},
                    {u"Move down\tShift+Down"_s, [=] { move(position + 1); }},
                    {u"Remove the axis\tDel"_s, remove}});
    });
    return chip;
}

Chip* AxesPanel::valueChip(const QString& axis, const Value& value, int position)
{
    const bool isNew = !holdsValue(m_content.saved.at(axis), value);
    const QString label = value.toLabel().isEmpty() ? u"(empty)"_s : value.toLabel();
    auto* chip = new Chip(label, isNew ? Chip::Kind::NewValue : Chip::Kind::Value, axis, position);
    chip->setAccessibleName(u"%1: %2"_s.arg(axis, label));
    chip->setAccessibleDescription(isNew ? u"New"_s : QString());
    const auto remove = [this, axis, value] { Q_EMIT editRequested(edit::RemoveValue{axis, value}); };
    const auto move = [this, axis, value](int to) {
        if (to >= 0 && to < std::ssize(m_content.matrix.at(axis).items()))
            Q_EMIT editRequested(edit::MoveValue{axis, value, to});
    };
    connect(chip, &Chip::removeRequested, this, remove);
    connect(chip, &Chip::moveRequested, this, move);
    connect(chip, &Chip::clicked, this, [=, this] {
        std::vector<NextStep> steps{{u"Add one like this…"_s, [=, this] { askForValue(axis, value); }}};
        if (!value.isObject())
            steps.push_back({u"Rename…"_s, [=, this] { askForRenaming(axis, value, {}); }});
        for (const auto& member : value.members())
            steps.push_back(
                {u"Change %1…"_s.arg(member.first), [=, this] { askForRenaming(axis, value, member.first); }});
        steps.push_back({u"Move left\tShift+Left"_s, [=] { move(position - 1); }});
        steps.push_back({u"Move right\tShift+Right"_s, [=] { move(position + 1); }});
        steps.push_back({u"Remove\tDel"_s, remove});
        if (value.isScalar())
            steps.push_back({u"Find or drop in all workflows…"_s, [=, this] { Q_EMIT usesRequested(label, axis); }});
        popUpBelow(chip, this, steps);
    });
    return chip;
}

Chip* AxesPanel::removedChip(const QString& axis, const Value& value)
{
    auto* chip = new Chip(value.toLabel(), Chip::Kind::RemovedValue, axis, 0);
    chip->setAccessibleName(u"%1: %2, removed"_s.arg(axis, value.toLabel()));
    connect(chip, &Chip::clicked, this, [=, this] {
        popUpBelow(chip, this,
                   {{u"Add it again"_s,
                     [=, this] {
                         addValue({axis, typedForm(value)});
                     }},
                    {u"Find or drop in all workflows…"_s, [=, this] { Q_EMIT usesRequested(value.toLabel(), axis); }}});
    });
    return chip;
}

QLayout* AxesPanel::links()
{
    auto* row = new WrappingLayout;
    row->setSpacing(18);
    const auto add = [row](const QString& name, const QString& text, std::function<void()> run) {
        auto* link = new Button(text, Button::Kind::Link, std::move(run));
        link->setAccessibleName(name);
        row->addWidget(link);
    };
    const std::size_t entries = entriesIn(m_content.matrix, includeKey).size();
    const bool hasAxes = !axesOf(m_content.matrix).empty();
    if (hasAxes) {
        add(u"Add an axis"_s, u"+ axis"_s, [this] {
            askForTexts(this, u"Add an axis"_s, {}, {{u"Name"_s}, {u"Values, with commas between"_s}}, u"Add"_s,
                        [this](const QStringList& texts) {
                            Q_EMIT editRequested(edit::AddAxis{texts[0], splitAtCommas(texts[1])});
                        });
        });
    }
    add(u"Add an include entry"_s, u"+ extra combination or keys"_s, [this] { askForEntry(); });
    if (m_content.strategy.isObject()) {
        const Value failFast = m_content.strategy.at(u"fail-fast"_s);
        const bool isOn = failFast.isNull() || failFast.isTrue();
        const QString state = failFast.isString() ? u"computed"_s : isOn ? u"on"_s : u"off"_s;
        add(u"Switch fail-fast"_s, u"fail-fast: "_s + state, [this, isOn] {
            Q_EMIT editRequested(edit::SetStrategy{u"fail-fast"_s, !isOn});
        });
        const Value most = m_content.strategy.at(u"max-parallel"_s);
        add(u"Set max-parallel"_s, u"max-parallel: "_s + (most.isNull() ? u"no limit"_s : most.toText()),
            [this] { askForParallel(); });
    }
    if (hasAxes && entries > 0) {
        const QString count = counted(static_cast<qint64>(entries), u"include entry"_s, u"include entries"_s);
        add(u"Show or hide the include entries"_s, (m_showsEntries ? u"hide "_s : u"show "_s) + count, [this] {
            m_showsEntries = !m_showsEntries;
            rebuild();
        });
    }
    return row;
}

QWidget* AxesPanel::entryTable()
{
    // The table is made anew after each edit, and must first be done with the event that caused it.
    auto* table = new EntryTable(entriesIn(m_content.matrix, includeKey), m_tableCell);
    connect(table, &EntryTable::editRequested, this, [this, table](const MatrixEdit& change) {
        m_tableCell = table->currentCell();
        QMetaObject::invokeMethod(
            this,
            [this, change] {
                Q_EMIT editRequested(change);
                rebuild();
            },
            Qt::QueuedConnection);
    });
    return table;
}

void AxesPanel::askForValue(const QString& axis, const std::optional<Value>& like)
{
    const Value::Items values = m_content.matrix.at(axis).items();
    const Value sample = like.value_or(values.empty() ? Value() : values.back());
    const QString title = like ? u"Add a value like "_s + like->toLabel() : u"Add a value to "_s + axis;
    askForTexts(this, title, like ? u"It gets copies of the include and exclude entries too."_s : QString(),
                {{u"Value"_s, sample.isScalar() ? QString() : typedForm(sample)}}, u"Add"_s,
                [this, axis, like](const QStringList& texts) {
                    addValue({axis, texts[0], like});
                });
}

void AxesPanel::addValue(edit::AddValue change)
{
    const auto proposed = change.like ? respellingsFor(m_content.matrix, change.axis, *change.like, change.text)
                                      : QMap<QString, QString>();
    if (proposed.isEmpty())
        return Q_EMIT editRequested(change);
    std::vector<TextField> fields;
    for (const auto& [old, text] : proposed.asKeyValueRange())
        fields.push_back({u"In place of "_s + old, text});
    askForTexts(this, u"Change these in the copies too?"_s,
                u"The entries also spell %1 in other ways."_s.arg(change.like->toLabel()), fields, u"Add"_s,
                [this, change, olds = proposed.keys()](const QStringList& texts) mutable {
                    for (qsizetype index = 0; index < olds.size(); ++index)
                        change.respellings[olds[index]] = texts[index];
                    Q_EMIT editRequested(change);
                });
}

void AxesPanel::askForRenaming(const QString& axis, const Value& value, const QString& field)
{
    const TextField asked =
        field.isEmpty() ? TextField{u"Value"_s, typedForm(value)} : TextField{field, typedForm(value.at(field))};
    askForTexts(this, u"Change "_s + value.toLabel(), u"The entries that mention it follow."_s, {asked}, u"Change"_s,
                [=, this](const QStringList& texts) {
                    Q_EMIT editRequested(edit::RenameValue{axis, value, texts[0], field});
                });
}

void AxesPanel::askForEntry()
{
    const Value::Members axes = axesOf(m_content.matrix);
    std::vector<TextField> fields;
    const Value::Items entries = entriesIn(m_content.matrix, includeKey);
    for (const auto& axis : axes.empty() && !entries.empty() ? entries.back().members() : axes)
        fields.push_back({axis.first});
    fields.push_back({u"Other keys, as key=value with commas between"_s});
    askForTexts(this, u"Add an include entry"_s,
                u"Jobs that have these values get the other keys. If none has them, the entry is a job of its own."_s,
                fields, u"Add"_s, [this, fields](const QStringList& texts) {
                    edit::Include change;
                    for (qsizetype index = 0; index + 1 < texts.size(); ++index) {
                        if (!texts[index].isEmpty())
                            change.values.emplace_back(fields[index].caption, texts[index]);
                    }
                    for (const QString& pair : splitAtCommas(texts.last()))
                        change.values.emplace_back(pair.section(u'=', 0, 0).trimmed(), pair.section(u'=', 1).trimmed());
                    Q_EMIT editRequested(change);
                });
}

void AxesPanel::askForParallel()
{
    const QString key = u"max-parallel"_s;
    askForTexts(this, u"Set max-parallel"_s, u"Leave it empty for no limit."_s,
                {{u"Jobs at a time"_s, m_content.strategy.at(key).toText()}}, u"Set"_s,
                [this, key](const QStringList& texts) {
                    Q_EMIT editRequested(edit::SetStrategy{key, texts[0].isEmpty() ? Value() : plainMeaning(texts[0])});
                });
}

} // namespace signalbox
