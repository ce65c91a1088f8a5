#include "app/startup/OpenProject.h"
#include "app/window/parts/Parts.h"
#include "github/simulator/PlannedRun.h"
#include "github/simulator/Simulator.h"
#include "model/base/Files.h"
#include "model/store/Store.h"
#include "tests/window/WindowFixture.h"
#include "views/log/LogView.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QHelpEvent>
#include <QLabel>
#include <QMenu>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTextDocument>
#include <QToolTip>
#include <QXmlStreamReader>

namespace signalbox {

/// A repository in which every name holds a formula, markup, quotes, a placeholder and path separators.
class OutsideTextTest : public QObject {
    Q_OBJECT

    static inline const QString marker = u"<b>&amp;"_s;
    static inline const QString odd = u"=1+1 <b>&amp;</b> \"q\" %1 ../a\\b [x](y)"_s;
    static inline const QString jobName = odd + u" job"_s;
    static inline const QString machine = odd + u" machine"_s;

    QTemporaryDir m_data;
    std::unique_ptr<Simulator> m_simulator;
    std::unique_ptr<WindowFixture> m_window;
    QList<QUrl> m_opened;

    static SimRepository repository()
    {
        const QString path = u".github/workflows/ci.yml"_s;
        const QString yaml =
            u"name: '%1 workflow'\non: {push: , workflow_dispatch: {inputs: {pick: {description: '%1', type: choice, "
            u"options: ['%1']}}}}\n"
            "jobs:\n  build: {name: '%1 job', runs-on: [self-hosted, '%1'], steps: [{name: '%1 step', run: make}]}\n"
            "  test: {runs-on: x, strategy: {matrix: {v: ['%1', b]}}, steps: [{run: make}]}\n"_s.arg(odd);
        SimRepository made;
        made.tag(u"v1.0.0-rc1"_s, made.commit(odd + u" commit"_s, {{path, yaml.toUtf8()}}));
        PlannedRun planned = planRun(made, path, {.name = u"push"_s, .ref = u"refs/tags/v1.0.0-rc1"_s});
        planned.run.actor = odd;
        SimJob& job = planned.job(jobName);
        job.conclusion = u"failure"_s;
        job.runner = machine;
        job.failure = "\x1b]0;title\a\x1b[31merror: " + odd.toUtf8() + "\x1b[0m";
        job.annotations = {{odd}};
        // A runner is a machine once it has run a few jobs.
        for (int hours = 6; hours > 0; --hours) {
            planned.run.createdAt = systemTime() - std::chrono::hours(hours);
            made.addRun(planned.run);
        }
        return made;
    }

    /// The text that a tooltip comes out as, since Qt guesses whether it is markup.
    static QString rendered(const QString& tooltip)
    {
        QTextDocument document;
        document.setHtml(tooltip);
        return Qt::mightBeRichText(tooltip) ? document.toPlainText() : tooltip;
    }

    /// Points at each part of a widget, and gives the tooltips that appear.
    static QSet<QString> tooltipsOf(QWidget& widget)
    {
        QSet<QString> tooltips;
        for (int y = std::min(widget.height() / 2, 14); y < std::min(widget.height(), 300); y += 28) {
            for (int x = std::min(widget.width() / 2, 60); x < widget.width(); x += 160) {
                QHelpEvent help(QEvent::ToolTip, {x, y}, widget.mapToGlobal(QPoint(x, y)));
                QCoreApplication::sendEvent(&widget, &help);
                tooltips << QToolTip::text();
            }
        }
        return tooltips;
    }

    /// Whatever shows a name must show it as it was written. Gives how many places did.
    int checkWhatIsShown()
    {
        int found = 0;
        const auto check = [&found](const QString& shown, const QString& what) {
            if (!shown.contains(u"=1+1"))
                return;
            ++found;
            QVERIFY2(shown.contains(odd), qPrintable(what + u": "_s + shown));
        };
        for (QWidget* widget : m_window->window().findChildren<QWidget*>()) {
            if (!widget->isVisible() || widget->windowType() == Qt::ToolTip)
                continue;
            const QString kind = QString::fromLatin1(widget->metaObject()->className());
            if (const auto* label = qobject_cast<QLabel*>(widget))
                check(label->textFormat() == Qt::PlainText ? label->text() : rendered(label->text()), kind);
            if (const auto* button = qobject_cast<QAbstractButton*>(widget))
                check(withoutMnemonic(button->text()), kind);
            for (const QString& tooltip : tooltipsOf(*widget))
                check(rendered(tooltip), kind + u"'s tooltip"_s);
        }
        return found;
    }

    static QString withoutMnemonic(QString text) { return text.replace(QRegularExpression(u"&(.)"_s), u"\\1"_s); }

    static QString clipboard() { return QApplication::clipboard()->text(); }

public Q_SLOTS:
    void openUrl(const QUrl& url) { m_opened << url; }

private Q_SLOTS:
    void initTestCase()
    {
        m_simulator = std::make_unique<Simulator>(repository());
        qputenv("SIGNALBOX_API_URL", m_simulator->apiUrl().toUtf8());
        qputenv("SIGNALBOX_TOKEN", Simulator::token.toUtf8());
        Services services = makeServices({});
        services.store = std::make_shared<Store>(m_data.filePath(u"data"_s), m_data.filePath(u"cache"_s));
        m_window = std::make_unique<WindowFixture>(u"acme/widgets"_s, services);
    }

    void cleanupTestCase() { m_window.reset(); }

    void everyTabShowsThemAsText()
    {
        QVERIFY(checkWhatIsShown() > 0);
        m_window->press(Qt::Key_F8);
        QVERIFY(m_window->shows(jobName) && m_window->shows(odd + u" step"_s));
        for (int tab = Qt::Key_7; tab >= Qt::Key_1; --tab) {
            m_window->press(static_cast<Qt::Key>(tab), Qt::AltModifier);
            QVERIFY(checkWhatIsShown() > 0);
        }
    }

    void dialogsShowThemAsText()
    {
        for (const QString& command : {u"re-run this job"_s, u"run workflow command"_s}) {
            m_window->goTo(command);
            QVERIFY(QApplication::activeModalWidget());
            QVERIFY(checkWhatIsShown() > 0);
            QVERIFY(m_window->click(u"Not now"_s));
        }
    }

    void theClipboardGetsThemWithoutEscapes()
    {
        m_window->goTo(u"copy the job's name"_s);
        QCOMPARE(clipboard(), jobName);
        QTest::keyClick(m_window->find<LogView>(), Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(clipboard(), u"error: "_s + odd);
    }

    void theGraphIsExportedWithThemAsText()
    {
        exportGraph(*m_window->window().pipelines(), m_data.filePath(u"graph.svg"_s));
        QXmlStreamReader svg(readFile(m_data.filePath(u"graph.svg"_s)));
        QSet<QString> elements;
        QString text;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::StartElement)
                elements << svg.name().toString();
            text += svg.text();
        }
        QVERIFY(!svg.hasError() && text.contains(marker));
        QCOMPARE(elements, (QSet{u"svg"_s, u"path"_s, u"text"_s}));
    }

    void aLinkFromTheApiToAnotherSiteIsNotOpened()
    {
        const QString link = m_window->shown().run()->findRow(*m_window->place().job)->job.url;
        QVERIFY(!link.startsWith(m_window->context().live.project()->site()));
        for (const QString& scheme : {u"http"_s, u"https"_s})
            QDesktopServices::setUrlHandler(scheme, this, "openUrl");
        QVERIFY(m_window->click(u"Open on GitHub"_s));
        for (const QString& scheme : {u"http"_s, u"https"_s})
            QDesktopServices::unsetUrlHandler(scheme);
        QVERIFY(m_opened.isEmpty());
        QVERIFY(m_window->shows(u"own host: "_s + link));
    }

    void theReleaseBoardAndItsReportKeepThem()
    {
        m_window->press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(checkWhatIsShown() > 0);
        QVERIFY(m_window->click(u"Copy report"_s));
        QTextDocument report;
        report.setMarkdown(clipboard());
        QVERIFY2(report.toPlainText().contains(jobName), qPrintable(clipboard()));
    }

    void theRunnersTheirReportAndTheirTableKeepThem()
    {
        m_window->press(Qt::Key_3, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(m_window->shows(u"1 machine"_s), WindowFixture::patience);
        QVERIFY(checkWhatIsShown() > 0);
        m_window->goTo(u"=1+1 machine machine"_s);
        QCOMPARE(m_window->place().machine, machine);
        QVERIFY(checkWhatIsShown() > 0);
        QVERIFY(m_window->click(u"Copy report"_s));
        QTextDocument report;
        report.setMarkdown(clipboard());
        QVERIFY2(report.toPlainText().contains(machine), qPrintable(clipboard()));

        QVERIFY(m_window->click(u"Export CSV"_s));
        m_window->press(Qt::Key_A, Qt::ControlModifier);
        m_window->type(m_data.filePath(u"machines.csv"_s));
        m_window->press(Qt::Key_Return);
        const QByteArray csv = readFile(m_data.filePath(u"machines.csv"_s));
        QVERIFY2(csv.contains("\"'=1+1 <b>&amp;</b> \"\"q\"\""), csv.constData());
    }

    void aFoldersNameStaysTextInTheSwitcher()
    {
        const QString name = u"R&D <b>x"_s;
        test::writeFile(m_data.filePath(name + u"/.github/workflows/ci.yml"_s), "on: push\n");
        WindowFixture local(m_data.filePath(name));
        QTest::mouseClick(local.named(name), Qt::LeftButton);
        const QAction* first = local.find<QMenu>()->actions().first();
        QCOMPARE(withoutMnemonic(first->text()), name);
        QVERIFY(rendered(first->toolTip()).endsWith(name));
    }
};

SIGNALBOX_TEST(OutsideTextTest)

} // namespace signalbox

#include "OutsideTextTest.moc"
