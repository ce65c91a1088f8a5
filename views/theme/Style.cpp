#include "views/theme/Style.h"

#include "model/base/Text.h"
#include "views/theme/Paint.h"

#include <QAbstractItemView>
#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QStyleOption>
#include <QTabBar>

namespace signalbox {
namespace {

constexpr int controlHeight = 30;
constexpr int tabSpacing = 24;

bool has(const QStyleOption& option, QStyle::StateFlag flag)
{
    return option.state.testFlag(flag);
}

bool isHovered(const QStyleOption& option)
{
    return has(option, QStyle::State_MouseOver) && has(option, QStyle::State_Enabled);
}

bool hasKeyboardFocus(const QStyleOption& option)
{
    return has(option, QStyle::State_HasFocus) && has(option, QStyle::State_KeyboardFocusChange);
}

bool isPrimary(const QStyleOption& option, const QWidget* widget)
{
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(&option);
    const bool isDefault = button && button->features.testFlag(QStyleOptionButton::DefaultButton);
    return has(option, QStyle::State_Enabled)
        && (isDefault || (widget && widget->property(Style::primaryProperty).toBool()));
}

QRectF squareIn(const QRectF& box, qreal side)
{
    return {box.center() - QPointF(side, side) / 2, QSizeF(side, side)};
}

void drawButton(QPainter& painter, const QStyleOption& option, bool primary)
{
    const Colors& colors = theme::colors();
    const bool on = has(option, QStyle::State_On);
    QColor fill = primary ? colors.accentFill : on ? theme::blend(colors.tint(Tone::Accent), colors.card) : colors.card;
    if (has(option, QStyle::State_Sunken))
        fill = fill.darker(112);
    else if (isHovered(option))
        fill = primary ? fill.darker(108) : theme::blend(colors.hover(), fill);
    if (hasKeyboardFocus(option))
        paintBox(painter, option.rect, theme::controlRadius, fill, primary ? colors.text : colors.accent, 2);
    else
        paintBox(painter, option.rect, theme::controlRadius, fill, primary ? fill : on ? colors.accent : colors.border);
}

void drawField(QPainter& painter, const QStyleOption& option)
{
    const Colors& colors = theme::colors();
    paintBox(painter, option.rect, theme::controlRadius, colors.card,
             has(option, QStyle::State_HasFocus) ? colors.accent : colors.border);
}

void drawTick(QPainter& painter, const QStyleOption& option, bool round)
{
    const Colors& colors = theme::colors();
    const QRectF box = squareIn(option.rect, 16);
    const bool on = has(option, QStyle::State_On) || has(option, QStyle::State_NoChange);
    const QColor mark = has(option, QStyle::State_Enabled) ? colors.accentFill : colors.line;
    paintBox(painter, box, round ? 8 : 4, on ? mark : colors.card, on ? mark : colors.line);
    if (has(option, QStyle::State_NoChange))
        painter.fillRect(box.adjusted(4, 7, -4, -7), colors.onAccent);
    else if (on && round)
        paintBox(painter, squareIn(box, 6), 3, colors.onAccent);
    else if (on)
        paintSymbol(painter, squareIn(box, 13), Symbol::Check, colors.onAccent);
}

void drawChevron(QPainter& painter, const QRectF& box, Symbol symbol)
{
    paintSymbol(painter, squareIn(box, 13), symbol, theme::colors().muted);
}

void drawTab(QPainter& painter, const QStyleOptionTab& tab)
{
    const Colors& colors = theme::colors();
    const bool selected = has(tab, QStyle::State_Selected);
    const QRectF box = tab.rect.adjusted(0, 0, -tabSpacing + 6, 0);
    if (hasKeyboardFocus(tab))
        paintBox(painter, box.adjusted(0, 4, 0, -5), 4, colors.tint(Tone::Accent));
    paintText(painter, box.adjusted(0, 0, 0, -2), tab.text, selected ? Font::Strong : Font::Body,
              selected || isHovered(tab) ? colors.text : colors.muted, Qt::AlignHCenter, Qt::ElideNone);
    if (selected)
        paintBox(painter, QRectF(box.left(), box.bottom() - 2, box.width(), 2), 1, colors.accent);
}

void drawMenuItem(QPainter& painter, const QStyleOptionMenuItem& item)
{
    const Colors& colors = theme::colors();
    const QRect box = item.rect;
    if (item.menuItemType == QStyleOptionMenuItem::Separator) {
        painter.fillRect(box.left(), box.center().y(), box.width(), 1, colors.border);
        return;
    }
    const bool enabled = has(item, QStyle::State_Enabled);
    if (has(item, QStyle::State_Selected))
        paintBox(painter, box, 4, enabled ? colors.tint(Tone::Accent) : colors.hover());
    const QRect mark(box.left() + 6, box.center().y() - 7, 16, 16);
    if (item.checked)
        paintSymbol(painter, mark, Symbol::Check, colors.accent);
    else
        item.icon.paint(&painter, mark);
    if (item.menuItemType == QStyleOptionMenuItem::SubMenu)
        drawChevron(painter, QRectF(box.right() - 22, box.top(), 20, box.height()), Symbol::ChevronRight);

    const QRect textBox = box.adjusted(28, 0, -10, 0);
    painter.setPen(enabled ? colors.text : colors.line);
    painter.drawText(textBox, Qt::AlignVCenter | Qt::TextHideMnemonic | Qt::TextSingleLine,
                     item.text.section(u'\t', 0, 0));
    paintText(painter, textBox, item.text.section(u'\t', 1), Font::Small, enabled ? colors.muted : colors.line,
              Qt::AlignRight);
}

void drawProgress(QPainter& painter, const QStyleOptionProgressBar& bar)
{
    const Colors& colors = theme::colors();
    QRectF track(bar.rect.left(), QRectF(bar.rect).center().y() - 3, bar.rect.width(), 6);
    paintBox(painter, track, 3, colors.border);
    const qreal range = qreal(bar.maximum) - bar.minimum;
    if (range > 0)
        track.setWidth(track.width() * std::max(0.0, qreal(bar.progress) - bar.minimum) / range);
    paintBox(painter, track, 3, range > 0 ? colors.accent : colors.tint(Tone::Accent));
}

void drawScrollHandle(QPainter& painter, const QRect& box, bool isActive)
{
    QColor color = theme::colors().line;
    color.setAlphaF(isActive ? 1 : 0.5F);
    paintBox(painter, box.adjusted(3, 3, -3, -3), 3, color);
}

QRect scrollBarPart(const QStyleOptionSlider& bar, QStyle::SubControl part)
{
    const bool horizontal = bar.orientation == Qt::Horizontal;
    const int length = horizontal ? bar.rect.width() : bar.rect.height();
    const qint64 total = std::max<qint64>(1, qint64(bar.maximum) - bar.minimum + bar.pageStep);
    const int handle =
        std::clamp(static_cast<int>(qint64(length) * bar.pageStep / total), std::min(28, length), length);
    const int start =
        QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition, length - handle, bar.upsideDown);
    const auto span = [&](int from, int size) {
        return horizontal ? QRect(from, 0, size, bar.rect.height()) : QRect(0, from, bar.rect.width(), size);
    };
    switch (part) {
    case QStyle::SC_ScrollBarGroove:
        return span(0, length);
    case QStyle::SC_ScrollBarSlider:
        return span(start, handle);
    case QStyle::SC_ScrollBarSubPage:
        return span(0, start);
    case QStyle::SC_ScrollBarAddPage:
        return span(start + handle, length - start - handle);
    default:
        return {};
    }
}

} // namespace

Style::Style()
    : QProxyStyle(u"Fusion"_s)
{
}

void Style::polish(QWidget* widget)
{
    QProxyStyle::polish(widget);
    if (auto* view = qobject_cast<QAbstractItemView*>(widget))
        view->viewport()->setAttribute(Qt::WA_Hover);
    if (auto* header = qobject_cast<QHeaderView*>(widget))
        header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    if (auto* menu = qobject_cast<QMenu*>(widget))
        menu->setToolTipsVisible(true);
    if (qobject_cast<QTabBar*>(widget))
        widget->setAttribute(Qt::WA_Hover);
}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                          const QWidget* widget) const
{
    const Colors& colors = theme::colors();
    switch (element) {
    case PE_PanelButtonCommand:
        return drawButton(*painter, *option, isPrimary(*option, widget));
    case PE_PanelButtonTool:
        return paintBox(*painter, option->rect, theme::controlRadius,
                        has(*option, State_On) ? colors.tint(Tone::Accent) : colors.hover());
    case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option); frame && frame->lineWidth > 0)
            drawField(*painter, *option);
        return;
    case PE_Frame:
    case PE_FrameGroupBox:
        return paintBox(*painter, option->rect, 0, Qt::transparent, colors.border);
    case PE_FrameMenu:
    case PE_PanelMenu:
    case PE_PanelTipLabel:
        return paintBox(*painter, option->rect, 0, colors.card, colors.line);
    case PE_FrameFocusRect:
        if (has(*option, State_KeyboardFocusChange) && !(widget && widget->inherits("QPushButton")))
            paintBox(*painter, option->rect, 4, Qt::transparent, colors.accent);
        return;
    case PE_PanelItemViewItem:
        if (isHovered(*option) && !has(*option, State_Selected))
            painter->fillRect(option->rect, colors.hover());
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): the plain drawing is wanted, not the proxied style's.
        return QCommonStyle::drawPrimitive(element, option, painter, widget);
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
    case PE_IndicatorRadioButton:
        return drawTick(*painter, *option, element == PE_IndicatorRadioButton);
    case PE_IndicatorBranch:
        if (has(*option, State_Children))
            drawChevron(*painter, option->rect, has(*option, State_Open) ? Symbol::ChevronDown : Symbol::ChevronRight);
        return;
    case PE_IndicatorArrowDown:
        return drawChevron(*painter, option->rect, Symbol::ChevronDown);
    case PE_IndicatorHeaderArrow:
        if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option))
            drawChevron(*painter, option->rect,
                        header->sortIndicator == QStyleOptionHeader::SortUp ? Symbol::ChevronDown : Symbol::ChevronUp);
        return;
    case PE_FrameTabBarBase:
    case PE_FrameTabWidget:
    case PE_FrameStatusBarItem:
    case PE_PanelScrollAreaCorner:
        return;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void Style::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                        const QWidget* widget) const
{
    const Colors& colors = theme::colors();
    switch (element) {
    case CE_PushButtonLabel: {
        QStyleOptionButton button = *static_cast<const QStyleOptionButton*>(option);
        if (isPrimary(button, widget))
            button.palette.setColor(QPalette::ButtonText, colors.onAccent);
        return QProxyStyle::drawControl(element, &button, painter, widget);
    }
    case CE_ComboBoxLabel: {
        QStyleOptionComboBox box = *static_cast<const QStyleOptionComboBox*>(option);
        const int room = subControlRect(CC_ComboBox, &box, SC_ComboBoxEditField, widget).width() - 2;
        box.currentText = box.fontMetrics.elidedText(box.currentText, Qt::ElideMiddle, room);
        return QProxyStyle::drawControl(element, &box, painter, widget);
    }
    case CE_TabBarTab:
        return drawTab(*painter, *static_cast<const QStyleOptionTab*>(option));
    case CE_MenuItem:
        return drawMenuItem(*painter, *static_cast<const QStyleOptionMenuItem*>(option));
    case CE_MenuBarItem:
    case CE_MenuBarEmptyArea:
        painter->fillRect(option->rect, colors.panel);
        if (element == CE_MenuBarEmptyArea)
            return;
        if (has(*option, State_Selected))
            paintBox(*painter, option->rect.adjusted(0, 2, 0, -2), 4, colors.tint(Tone::Accent));
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): the plain drawing is wanted, not the proxied style's.
        return QCommonStyle::drawControl(element, option, painter, widget);
    case CE_Splitter:
        return painter->fillRect(option->rect, isHovered(*option) ? colors.accent : colors.border);
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        return painter->fillRect(option->rect, colors.canvas);
    case CE_HeaderLabel: {
        const auto* header = static_cast<const QStyleOptionHeader*>(option);
        paintText(*painter, header->rect, header->text, Font::Heading, colors.muted,
                  header->textAlignment & Qt::AlignHorizontal_Mask);
        return;
    }
    case CE_ProgressBar:
        return drawProgress(*painter, *static_cast<const QStyleOptionProgressBar*>(option));
    case CE_MenuEmptyArea:
        return;
    default:
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                               const QWidget* widget) const
{
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    switch (control) {
    case CC_ScrollBar:
        return drawScrollHandle(*painter, part(SC_ScrollBarSlider), isHovered(*option) || has(*option, State_Sunken));
    case CC_ComboBox:
        drawField(*painter, *option);
        return drawChevron(*painter, part(SC_ComboBoxArrow).translated(-4, 0), Symbol::ChevronDown);
    case CC_SpinBox:
        drawField(*painter, *option);
        drawChevron(*painter, part(SC_SpinBoxUp).translated(-2, 1), Symbol::ChevronUp);
        return drawChevron(*painter, part(SC_SpinBoxDown).translated(-2, -1), Symbol::ChevronDown);
    default:
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                            const QWidget* widget) const
{
    if (control == CC_ScrollBar)
        return scrollBarPart(*static_cast<const QStyleOptionSlider*>(option), part);
    const QRect box = QProxyStyle::subControlRect(control, option, part, widget);
    const bool isText = (control == CC_ComboBox && part == SC_ComboBoxEditField)
        || (control == CC_SpinBox && part == SC_SpinBoxEditField);
    return isText ? box.adjusted(5, 0, -3, 0) : box;
}

QRect Style::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const
{
    const QRect box = QProxyStyle::subElementRect(element, option, widget);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    return element == SE_LineEditContents && frame && frame->lineWidth > 0 ? box.adjusted(6, 0, -4, 0) : box;
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                              const QWidget* widget) const
{
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    switch (type) {
    case CT_PushButton:
        return {size.width() + 26, controlHeight};
    case CT_LineEdit:
    case CT_ComboBox:
    case CT_SpinBox:
        return {usual.width() + 12, controlHeight};
    case CT_TabBarTab:
        return {textWidth(static_cast<const QStyleOptionTab*>(option)->text, Font::Strong) + tabSpacing, 34};
    case CT_MenuItem: {
        const auto* item = static_cast<const QStyleOptionMenuItem*>(option);
        return {size.width() + 68, item->menuItemType == QStyleOptionMenuItem::Separator ? 9 : 28};
    }
    case CT_MenuBarItem:
        return {size.width() + 20, 28};
    case CT_ItemViewItem:
    case CT_HeaderSection:
        return usual.expandedTo({0, 28}) + QSize(8, 0);
    default:
        return usual;
    }
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent:
        return 12;
    case PM_SplitterWidth:
    case PM_MenuPanelWidth:
        return 1;
    case PM_HeaderMargin:
    case PM_MenuHMargin:
    case PM_MenuVMargin:
    case PM_ToolTipLabelFrameWidth:
        return 4;
    case PM_MenuBarItemSpacing:
    case PM_MenuBarPanelWidth:
        return 0;
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
        return 16;
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
        return theme::gap;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int Style::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                     QStyleHintReturn* returned) const
{
    switch (hint) {
    case SH_ComboBox_Popup:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_UnderlineShortcut:
    case SH_ItemView_ActivateItemOnSingleClick:
        return 0;
    case SH_Menu_AllowActiveAndDisabled:
    case SH_Menu_Scrollable:
        return 1;
    case SH_Table_GridLineColor:
        return static_cast<int>(theme::colors().border.rgba());
    default:
        return QProxyStyle::styleHint(hint, option, widget, returned);
    }
}

QIcon Style::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const
{
    return icon == SP_LineEditClearButton ? symbolIcon(Symbol::Close) : QProxyStyle::standardIcon(icon, option, widget);
}

} // namespace signalbox
