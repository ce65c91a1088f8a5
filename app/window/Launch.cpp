#include "app/window/Launch.h"

#include "app/startup/OpenProject.h"
#include "app/window/MainWindow.h"
#include "app/window/parts/Parts.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <QApplication>
#include <QBuffer>
#include <QRegularExpression>

#include <cstdlib>

namespace signalbox {
namespace {

QSize parseSize(const QString& text)
{
    const auto match = QRegularExpression(u"^([1-9]\\d{2,3})x([1-9]\\d{2,3})$"_s).match(text);
    if (!match.hasMatch())
        throw Failure(Failure::Kind::BadInput, u"--size must be WIDTHxHEIGHT, such as 1600x1000, not "_s + text);
    return {match.captured(1).toInt(), match.captured(2).toInt()};
}

void goToAsked(const Launch& launch, Place& place)
{
    if (!launch.workflow.isEmpty() || launch.run || launch.job)
        place = {.workflow = launch.workflow, .logOpen = launch.job.has_value()};
    if (launch.run)
        place.run = RunId(*launch.run);
    if (launch.job)
        place.job = JobId(*launch.job);
    if (tabIds().contains(launch.view)) {
        place.screen = Screen::Pipelines;
        place.tab = Tab(tabIds().indexOf(launch.view));
    } else if (screenIds().contains(launch.view)) {
        place.screen = Screen(screenIds().indexOf(launch.view));
    }
}

/// One result leads to more work by way of the event loop, so it must find nothing to do several times in a row.
void waitUntilLoaded()
{
    constexpr int quietRounds = 4;
    QEventLoop loop;
    QTimer timer;
    int quiet = 0;
    QObject::connect(&timer, &QTimer::timeout, &loop, [&] {
        quiet = Task::allSettled() ? quiet + 1 : 0;
        if (quiet == quietRounds)
            loop.quit();
    });
    timer.start(1);
    loop.exec();
}

void savePictures(const Launch& launch, MainWindow& window)
{
    waitUntilLoaded();
    PipelinesScreen* pipelines = window.pipelines();
    if (pipelines && !launch.workflow.isEmpty() && !pipelines->loader().entry() && !pipelines->shown().plan())
        throw Failure(Failure::Kind::BadInput, u"There is no workflow "_s + launch.workflow + u'.');
    if (!launch.screenshot.isEmpty()) {
        QBuffer png;
        window.grab().save(&png, "PNG");
        saveFile(launch.screenshot, png.data());
    }
    if (launch.exportTo.isEmpty())
        return;
    if (!pipelines || !pipelines->shown().plan())
        throw Failure(Failure::Kind::BadInput, u"There is no graph to export."_s);
    exportGraph(*pipelines, launch.exportTo);
}

int showWindow(const Launch& launch)
{
    Preferences preferences(launch.open.demo || launch.isBatch() ? Preferences::Keeping::Temporary
                                                                 : Preferences::Keeping::Stored);
    OpenOptions real = launch.open;
    real.demo = false;
    const Services services = makeServices(real);
    const QString target = launch.target.isEmpty() ? preferences.recent().value(0) : launch.target;
    const Result<ProjectPtr> project = attempt([&] {
        return launch.open.demo ? openProject({}, launch.open)
            : target.isEmpty()  ? nullptr
                                : openProject(target, services);
    });
    if (!project && (launch.isBatch() || launch.open.demo))
        throw Failure(project.failure());
    // The files are parsed while the fonts load and the widgets are made.
    Task readingAhead(Task::Span::Standing);
    if (project && *project && (*project)->hasCheckout())
        readingAhead.start(
            [checkout = *project](const TaskContext& context) { checkout->files().current({context.stop}); },
            [](const auto&) {});

    theme::apply(launch.theme.isEmpty()        ? preferences.themeMode()
                     : launch.theme == u"dark" ? theme::Mode::Dark
                                               : theme::Mode::Light);
    MainWindow window(services, preferences);
    if (!launch.size.isEmpty())
        window.resize(parseSize(launch.size));
    if (!project || *project)
        window.open(project);
    if (window.workspace())
        window.workspace()->context().selection.amend([&](Place& place) { goToAsked(launch, place); });
    window.show();

    if (!launch.isBatch())
        return QApplication::exec();
    savePictures(launch, window);
    // Taking the window apart is a tenth of an export, and the store is safe at any moment. The demo has a folder to
    // remove.
    if (!launch.open.demo)
        std::_Exit(0);
    return 0;
}

} // namespace

void Launch::declare(Arguments& arguments)
{
    arguments.text("TARGET", target,
                   "A checkout, a workflow file, OWNER/REPO, or the URL of a repository, workflow, run or job");
    open.declare(arguments);
    arguments.text("--workflow", workflow, "Show this workflow, by its file's name or path");
    arguments.number("--run", run, "Show the run with this id");
    arguments.number("--job", job, "Select the job with this id and open its log");
    arguments.choice("--view", view, tabIds() + screenIds(), "Start on this tab or screen");
    arguments.choice("--theme", theme, {u"light"_s, u"dark"_s}, "Use these colours, not the system's");
    arguments.text("--size", size, "The window's size, as WIDTHxHEIGHT");
    arguments.text("--screenshot", screenshot, "Save the window as this PNG file once it has loaded, and exit");
    arguments.text("--export", exportTo, "Save the whole graph as this SVG or PNG file, and exit");
}

int Launch::execute() const
{
    const Result<int> status = attempt([this] { return showWindow(*this); });
    if (status)
        return *status;
    std::fputs((u"signalbox: "_s + printable(status.failure().message) + u'\n').toUtf8().constData(), stderr);
    return 2;
}

} // namespace signalbox
