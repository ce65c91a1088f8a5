#pragma once

#include "model/run/Run.h"

#include <QObject>

#include <functional>

namespace signalbox {

enum class Screen { Pipelines, Releases, Runners };
enum class Tab { Graph, Grid, Timeline, Source, Pools, Problems, Compare };

/// Their names in the enums' order, as the command line, action ids and stored settings spell them: "graph".
QStringList screenIds();
QStringList tabIds();

/// Where the user is: everything that Back restores.
struct Place {
    Screen screen = Screen::Pipelines;

    /// The workflow's path. Given only a run, the Pipelines screen fills it in.
    QString workflow;
    /// Unset: the latest, which the Pipelines screen then fills in.
    std::optional<RunId> run;
    /// Unset: the latest.
    std::optional<int> attempt;
    /// The file as it is now, without a run.
    bool fileOnly = false;
    Tab tab = Tab::Graph;

    /// PlanNode::path, Instance::key and the API's job. Set those that you know, and clear the others: the Pipelines
    /// screen fills them in. A node without an instance is a whole matrix or call.
    QString node;
    QString instance;
    std::optional<JobId> job;
    bool logOpen = false;

    /// A line to show in Source, in the file whose FileKey::display this is. Empty and 0: that of the selected job.
    QString sourceFile;
    int sourceLine = 0;

    QString candidate;
    QString pool;
    QString machine;

    void clearJob();
    bool operator==(const Place&) const = default;
};

/// The one selection that all views share, with its history.
class Selection : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<void(Place&)>;
    using QObject::QObject;

    const Place& place() const { return m_place; }

    /// A move by the user, which Back undoes.
    void go(const Edit& edit);
    /// Completes or corrects the present place, without a step in the history.
    void amend(const Edit& edit);

    void showScreen(Screen screen);
    void showTab(Tab tab);
    /// With its latest run.
    void showWorkflow(const QString& path);
    /// The file as it is now, without a run.
    void showFile(const QString& path);
    /// `workflow` may be empty, here and in `showJob`.
    void showRun(const QString& workflow, RunId run, std::optional<int> attempt = {});
    /// Selects a job of any run, and opens its log.
    void showJob(const QString& workflow, RunId run, JobId job, std::optional<int> attempt = {});
    /// Selects a job, or one instance of it, in the pipeline being shown. An empty node selects nothing.
    void select(const QString& node, const QString& instance = {});
    /// As `select`, and opens the log if that job has run: what a click on a job does.
    void open(const QString& node, const QString& instance = {});
    /// As `open`, in any workflow: in its latest run, unless it is being shown.
    void openIn(const QString& workflow, const QString& node, const QString& instance);
    /// Shows a line of the pipeline being shown, or of a workflow that it calls.
    void showSource(const QString& file, int line);
    void showCandidate(const QString& tag);
    /// `pool` may be empty if a machine is given.
    void showRunners(const QString& pool, const QString& machine = {});

    bool canGoBack() const { return !m_past.empty(); }
    bool canGoForward() const { return !m_future.empty(); }
    void back();
    void forward();

Q_SIGNALS:
    /// Never nested: a change that a receiver makes is announced after all have heard of this one.
    void changed(const signalbox::Place& now, const signalbox::Place& before);

private:
    void step(std::vector<Place>& from, std::vector<Place>& to);
    void announce();

    Place m_place;
    Place m_announced;
    bool m_isAnnouncing = false;
    std::vector<Place> m_past;
    std::vector<Place> m_future;
};

} // namespace signalbox
