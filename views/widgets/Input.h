#pragma once

#include <QRect>
#include <QStringList>

#include <functional>

class QEvent;
class QFileDialog;
class QKeyEvent;
class QMenu;
class QWidget;

namespace signalbox {

/// Return, or the keypad's Enter.
bool isEnter(const QKeyEvent& event);

/// The widget has the focus, and the user has been moving the focus by keyboard.
bool showsFocus(const QWidget& widget);

/// Answers a ToolTip event with plain text, which goes when the pointer leaves `area` of the widget. Empty hides it.
void showTooltip(const QEvent& event, const QString& text, QWidget* widget, const QRect& area = {});

/// Scrolls the page around a widget that does not scroll by itself, so that this part of it is in view.
void revealInPage(QWidget& widget, const QRect& part);

/// A menu to fill and pop up, which deletes itself when closed.
QMenu* transientMenu(QWidget* parent);

/// Asks without blocking. A name typed without a suffix gets that of `name`.
QFileDialog* askWhereToSave(QWidget* parent, const QString& title, const QString& name, const QString& filters,
                            const std::function<void(const QString& path)>& chosen);

/// The parts of "a, b, c".
QStringList splitAtCommas(const QString& text);

} // namespace signalbox
