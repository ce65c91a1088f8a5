#include "tests/window/WindowFixture.h"

#include <QAccessible>

namespace signalbox {

class AccessibleNamesTest : public QObject {
    Q_OBJECT

    /// The classes of the controls in view that Tab reaches and a screen reader could not name.
    static QStringList unnamedIn(const QWidget& window)
    {
        QStringList unnamed;
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            if (!widget->isVisible() || !(widget->focusPolicy() & Qt::TabFocus) || widget->focusProxy())
                continue;
            if (QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                unnamed << QString::fromLatin1(widget->metaObject()->className());
        }
        return unnamed;
    }

private Q_SLOTS:
    void everyControlHasOne()
    {
        WindowFixture demo;
        for (const char* command :
             {"next failure", "grid command", "timeline command", "source command", "pools command", "problems command",
              "compare command", "what if", "releases command", "runners command", "gpu-a10-07", "ubuntu-latest pool",
              "settings", "keyboard shortcuts", "open a repository"}) {
            demo.goTo(QString::fromLatin1(command));
            const QStringList unnamed = unnamedIn(demo.window());
            QVERIFY2(unnamed.isEmpty(), qPrintable(QLatin1StringView(command) + u": "_s + unnamed.join(u' ')));
        }
    }
};

SIGNALBOX_TEST(AccessibleNamesTest)

} // namespace signalbox

#include "AccessibleNamesTest.moc"
