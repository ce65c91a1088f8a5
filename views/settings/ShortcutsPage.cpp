#include "views/settings/ShortcutsPage.h"

#include "model/base/Text.h"
#include "views/widgets/Label.h"
#include "views/widgets/Layouts.h"

#include <QGridLayout>

namespace signalbox {

ShortcutsPage::ShortcutsPage(const Actions& actions)
    : Page(u"Keyboard shortcuts"_s)
{
    using Keys = std::vector<std::pair<QString, QString>>;
    const auto addKeys = [this](const QString& heading, const Keys& keys) {
        if (keys.empty())
            return;
        auto* grid = new QGridLayout;
        grid->setHorizontalSpacing(32);
        grid->setColumnStretch(0, 1);
        grid->setColumnStretch(1, 1);
        const int rows = static_cast<int>(keys.size() + 1) / 2;
        for (int index = 0; index < std::ssize(keys); ++index)
            grid->addLayout(rowOf({new Label(keys[index].first), nullptr, new Pill(keys[index].second)}), index % rows,
                            index / rows);
        addSection(heading)->addLayout(grid);
    };
    for (const Menu menu : {Menu::Go, Menu::View, Menu::Run, Menu::Edit, Menu::File, Menu::Help, Menu::None}) {
        Keys keys;
        for (const auto& [spec, action] : actions.inMenu(menu)) {
            if (!spec.shortcut.isEmpty())
                keys.emplace_back(spec.text, spec.shortcut.toString(QKeySequence::NativeText));
        }
        addKeys(menu == Menu::None ? u"Within a view"_s : menuTitle(menu).remove(u'&'), keys);
    }
    addKeys(u"In the graph and the log"_s,
            {{u"Pan the graph"_s, u"Shift+arrows"_s},
             {u"Select nothing"_s, u"Esc"_s},
             {u"Fold or unfold a log's step"_s, u"Enter"_s},
             {u"Select a log's lines"_s, u"Shift+arrows"_s}});
    addKeys(u"In a pool's machines"_s,
            {{u"Step through jobs"_s, u"Left, Right"_s},
             {u"Step through failures"_s, u"Shift+Left, Right"_s},
             {u"Zoom in, out, and to all"_s, u"+  -  0"_s},
             {u"Sort by the next column"_s, u"S"_s}});
    addKeys(u"Everywhere"_s,
            {{u"Next control"_s, u"Tab"_s},
             {u"Move among jobs and rows"_s, u"Arrows"_s},
             {u"Open the selected job's log"_s, u"Enter"_s},
             {u"Context menu"_s, u"Menu"_s},
             {u"Zoom at the pointer"_s, u"Ctrl+wheel"_s},
             {u"Close a popup or page"_s, u"Esc"_s}});
}

} // namespace signalbox
