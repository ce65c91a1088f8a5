#include "views/shell/Sidebar.h"

#include "model/base/Text.h"
#include "views/widgets/Input.h"
#include "views/widgets/Layouts.h"

#include <QPainter>
#include <QStackedWidget>

namespace signalbox {
namespace {

class SwitcherButton : public Button {
public:
    SwitcherButton()
        : Button(QString())
    {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(36);
        setAccessibleDescription(u"Switch repository"_s);
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        Button::paintEvent(event);
        QPainter painter(this);
        const Colors& colors = theme::colors();
        paintText(painter, rect().adjusted(12, 0, -30, 0), accessibleName(), Font::Strong, colors.text, Qt::AlignLeft,
                  Qt::ElideMiddle);
        paintSymbol(painter, QRectF(width() - 26, 0, 14, height()), Symbol::ChevronDown, colors.muted);
    }
};

} // namespace

class ScreenButton : public Button {
public:
    ScreenButton(const QString& name, std::function<void()> onClick)
        : Button(name, Kind::Secondary, std::move(onClick))
    {
        setCheckable(true);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

    void setBadge(int count)
    {
        m_badge = count > 0 ? formatCount(count) : QString();
        setAccessibleDescription(count > 0 ? m_badge + u" to look at"_s : QString());
        update();
    }

protected:
    void nextCheckState() override { }

    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        const Colors& colors = theme::colors();
        if (isChecked() || underMouse() || hasFocus())
            paintBox(painter, rect(), theme::controlRadius, isChecked() ? colors.tint(Tone::Accent) : colors.hover(),
                     showsFocus(*this) ? colors.accent : QColor(Qt::transparent));
        paintText(painter, rect().adjusted(12, 0, -44, 0), text(), isChecked() ? Font::Strong : Font::Body,
                  isChecked() ? colors.accent : colors.text);
        if (m_badge.isEmpty())
            return;
        QRect badge({}, pillSize(m_badge));
        badge.moveTopRight({width() - 9, (height() - badge.height()) / 2});
        paintBox(painter, badge, badge.height() / 2.0, colors.panel);
        paintPill(painter, badge, m_badge, Tone::Bad);
    }

private:
    QString m_badge;
};

QString screenName(Screen screen)
{
    return capitalised(screenIds().at(raw(screen)));
}

Sidebar::Sidebar(Selection& selection)
    : Surface(&Colors::panel)
    , m_selection(selection)
    , m_switcher(new SwitcherButton)
    , m_buttons(columnOf({}, 2))
    , m_lists(new QStackedWidget)
{
    auto* column = columnOf({m_switcher}, 10, {8, 12, 8, 4});
    column->addLayout(m_buttons);
    column->addWidget(m_lists, 1);
    setLayout(column);
    setMinimumWidth(170);
    connect(m_switcher, &QPushButton::clicked, this,
            [this] { Q_EMIT switcherClicked(m_switcher->mapToGlobal(QPoint(0, m_switcher->height() + 2))); });
}

void Sidebar::setRepository(const QString& title)
{
    m_switcher->setAccessibleName(title);
    m_switcher->setToolTip(plainTooltip(title));
    m_switcher->update();
}

void Sidebar::addScreen(Screen screen, QWidget* list, const QString& heading)
{
    auto* button = new ScreenButton(screenName(screen), [this, screen] { m_selection.showScreen(screen); });
    if (!heading.isEmpty()) {
        Label* label = sectionHeading(heading);
        label->setContentsMargins(12, 8, 12, 0);
        label->setFixedHeight(32);
        list = widgetOf(columnOf({label, list}, 0));
    }
    m_screens[screen] = {button, list};
    m_buttons->addWidget(button);
    m_lists->addWidget(list);
}

void Sidebar::setBadge(Screen screen, int count)
{
    m_screens.at(screen).first->setBadge(count);
}

void Sidebar::showScreen(Screen screen)
{
    for (const auto& [each, widgets] : m_screens) {
        widgets.first->setChecked(each == screen);
        if (each == screen)
            m_lists->setCurrentWidget(widgets.second);
    }
}

} // namespace signalbox
