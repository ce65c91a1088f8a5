#include "views/widgets/Input.h"

#include "views/widgets/Label.h"

#include <QFileDialog>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollArea>
#include <QToolTip>

namespace signalbox {

bool isEnter(const QKeyEvent& event)
{
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

bool showsFocus(const QWidget& widget)
{
    return widget.hasFocus() && widget.window()->testAttribute(Qt::WA_KeyboardFocusChange);
}

void showTooltip(const QEvent& event, const QString& text, QWidget* widget, const QRect& area)
{
    QToolTip::showText(static_cast<const QHelpEvent&>(event).globalPos(), plainTooltip(text), widget, area);
}

void revealInPage(QWidget& widget, const QRect& part)
{
    for (QWidget* above = widget.parentWidget(); above; above = above->parentWidget()) {
        if (auto* page = qobject_cast<QScrollArea*>(above)) {
            const QPoint middle = widget.mapTo(page->widget(), part.center());
            return page->ensureVisible(middle.x(), middle.y(), 0, part.height());
        }
    }
}

QMenu* transientMenu(QWidget* parent)
{
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

QFileDialog* askWhereToSave(QWidget* parent, const QString& title, const QString& name, const QString& filters,
                            const std::function<void(const QString&)>& chosen)
{
    auto* dialog = new QFileDialog(parent, title, name, filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(name).suffix());
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
    return dialog;
}

QStringList splitAtCommas(const QString& text)
{
    QStringList parts;
    for (const QString& part : text.split(u',')) {
        if (!part.trimmed().isEmpty())
            parts << part.trimmed();
    }
    return parts;
}

} // namespace signalbox
