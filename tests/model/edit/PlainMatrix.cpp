#include "tests/model/edit/PlainMatrix.h"

#include "model/base/Text.h"

namespace signalbox::test {
namespace {

using PlainEntry = PlainMatrix::Entry;

bool covers(const PlainEntry& entry, const PlainEntry& cell)
{
    return std::ranges::all_of(entry.keys(), [&](const QString& key) { return cell.value(key) == entry[key]; });
}

Value::Members asMembers(const PlainEntry& entry)
{
    Value::Members members;
    for (const QString& key : entry.keys())
        members.emplace_back(key, entry[key]);
    return members;
}

template <typename List>
int anyOf(const List& list, std::mt19937& random)
{
    return static_cast<int>(random() % list.size());
}

} // namespace

QList<PlainEntry> PlainMatrix::product() const
{
    QList<Entry> cells{{}};
    for (const auto& [name, values] : axes) {
        for (Entry cell : std::exchange(cells, {})) {
            for (const QString& value : values) {
                cell[name] = value;
                cells << cell;
            }
        }
    }
    return cells;
}

QList<PlainEntry> PlainMatrix::kept() const
{
    QList<Entry> cells = product();
    cells.removeIf([this](const Entry& cell) {
        return std::ranges::any_of(exclude, [&](const Entry& entry) { return covers(entry, cell); });
    });
    return cells;
}

bool PlainMatrix::addsTo(const Entry& entry, const Entry& cell) const
{
    return std::ranges::all_of(
        axes, [&](const auto& axis) { return entry.value(axis.first, cell[axis.first]) == cell[axis.first]; });
}

bool PlainMatrix::isOwnJob(const Entry& entry) const
{
    return std::ranges::none_of(kept(), [&](const Entry& cell) { return addsTo(entry, cell); });
}

QStringList PlainMatrix::jobs() const
{
    QList<Entry> all = kept();
    QList<Entry> own;
    for (const Entry& entry : include) {
        for (Entry& cell : all)
            cell.insert(addsTo(entry, cell) ? entry : Entry());
        if (isOwnJob(entry))
            own << entry;
    }
    QStringList names;
    for (const Entry& job : all + own) {
        QStringList parts;
        for (const QString& key : job.keys())
            parts << key + u'=' + job[key];
        parts.sort();
        names << parts.join(u' ');
    }
    names.sort();
    return names;
}

void PlainMatrix::withoutStrays(const std::function<void()>& change)
{
    const PlainMatrix before = *this;
    change();
    include.removeIf([&](const Entry& entry) { return isOwnJob(entry) && !before.isOwnJob(entry); });
}

void PlainMatrix::removeAxis(qsizetype position)
{
    const PlainMatrix before = *this;
    const auto [name, values] = axes.takeAt(position);
    const auto staysTrue = [name = name, values = values](const Entry& entry) {
        return !entry.contains(name) || values == QStringList{entry[name]};
    };
    exclude.clear();
    include.clear();
    for (Entry entry : before.exclude) {
        const bool stays = staysTrue(entry);
        entry.remove(name);
        if (stays && !entry.isEmpty())
            exclude << entry;
    }
    for (Entry entry : before.include) {
        const bool wasOwn = before.isOwnJob(entry);
        const bool stays = wasOwn || staysTrue(entry);
        entry.remove(name);
        if (stays && !entry.isEmpty() && isOwnJob(entry) == wasOwn)
            include << entry;
    }
}

std::optional<MatrixEdit> PlainMatrix::editAtRandom(std::mt19937& random, int serial)
{
    const QStringList forms{u"v%1"_s, u"%1.10"_s, u"%1.5"_s, u"a, b%1"_s, u"it's #%1"_s, u"ü: %1"_s};
    const QString fresh = forms[anyOf(forms, random)].arg(serial);
    const QString key = u"k%1"_s.arg(serial);
    const int position = anyOf(axes, random);
    const QString axis = axes[position].first;
    QStringList& values = axes[position].second;
    const int index = anyOf(values, random);
    const QString value = values[index];
    const auto eachEntry = [this](const auto& change) {
        std::ranges::for_each(exclude, change);
        std::ranges::for_each(include, change);
    };
    switch (random() % 14) {
    case 0:
        values << fresh;
        return edit::AddValue{axis, fresh};
    case 1:
        values.insert(index + 1, fresh);
        for (QList<Entry>* list : {&exclude, &include}) {
            for (qsizetype at = list->size() - 1; at >= 0; --at) {
                Entry copy = list->at(at);
                if (std::exchange(copy[axis], fresh) == value)
                    list->insert(at + 1, copy);
            }
        }
        return edit::AddValue{axis, fresh, value};
    case 2:
        if (values.size() == 1)
            return std::nullopt;
        withoutStrays([&] {
            axes[position].second.removeAt(index);
            for (QList<Entry>* list : {&exclude, &include})
                list->removeIf([&](const Entry& entry) { return entry.value(axis) == value; });
        });
        return edit::RemoveValue{axis, value};
    case 3:
        values[index] = fresh;
        eachEntry([&](Entry& entry) { entry.insert(entry.value(axis) == value ? Entry{{axis, fresh}} : Entry()); });
        return edit::RenameValue{axis, value, fresh};
    case 4:
        values.move(index, 0);
        return edit::MoveValue{axis, value, 0};
    case 5:
        axes.append({key, {fresh, u"other"_s}});
        return edit::AddAxis{key, {fresh, u"other"_s}};
    case 6:
        if (axes.size() == 1)
            return std::nullopt;
        removeAxis(position);
        return edit::RemoveAxis{axis};
    case 7:
        axes[position].first = key;
        eachEntry([&](Entry& entry) { entry.insert(entry.contains(axis) ? Entry{{key, entry.take(axis)}} : Entry()); });
        return edit::RenameAxis{axis, key};
    case 8:
        axes.move(position, 0);
        return edit::MoveAxis{axis, axes[position == 0 ? 0 : 1].first};
    case 9:
        return random() % 2 == 0 ? edit::SetStrategy{u"fail-fast"_s, false}
                                 : edit::SetStrategy{u"max-parallel"_s, double(serial)};
    default:
        return editEntries(random, fresh);
    }
}

std::optional<MatrixEdit> PlainMatrix::editEntries(std::mt19937& random, const QString& fresh)
{
    const QList<Entry> cells = product();
    const Entry& cell = cells[anyOf(cells, random)];
    const auto kind = random() % 6;
    if (kind == 0) {
        include << Entry{{cell.firstKey(), random() % 2 == 0 ? cell.first() : fresh}, {u"extra"_s, fresh}};
        return edit::Include{asMembers(include.last())};
    }
    if (kind == 1 && !include.isEmpty()) {
        const int entry = anyOf(include, random);
        if (random() % 2 == 0) {
            include.removeAt(entry);
            return edit::RemoveEntry{entry};
        }
        include[entry][u"note"_s] = fresh;
        return edit::SetEntryField{entry, u"note"_s, fresh};
    }
    if (kept().contains(cell)) {
        withoutStrays([&] { exclude << cell; });
        return edit::Exclude{asMembers(cell)};
    }
    // Which entries say so is the editor's choice, and later edits depend on it: the caller reads them back.
    const QList<Entry> remaining = kept();
    exclude = cells;
    exclude.removeIf([&](const Entry& other) { return other == cell || remaining.contains(other); });
    return edit::Restore{asMembers(cell)};
}

} // namespace signalbox::test
