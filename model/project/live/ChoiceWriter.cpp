#include "model/project/live/ChoiceWriter.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <future>

namespace signalbox {
namespace {

QThreadPool& writingThread()
{
    static QThreadPool* const pool = [] {
        auto* created = new QThreadPool(QCoreApplication::instance());
        created->setMaxThreadCount(1);
        // Qt Sql needs the application, which is gone by the time that its children are destroyed.
        qAddPostRoutine([] { writingThread().waitForDone(); });
        return created;
    }();
    return *pool;
}

} // namespace

ChoiceWriter::ChoiceWriter(ProjectPtr project)
    : m_project(std::move(project))
{
}

void ChoiceWriter::write(std::function<void(const RepositoryStore&)> change,
                         std::function<void(const Result<std::monostate>&)> done)
{
    const auto writing = std::make_shared<std::packaged_task<void()>>(
        [project = m_project, change = std::move(change)] { change(project->store({.mode = Access::Mode::Stored})); });
    m_waiting.remove_if(std::not_fn(&Task::isRunning));
    m_waiting.emplace_back().start([written = writing->get_future().share()](const TaskContext&) { written.get(); },
                                   std::move(done));
    writingThread().start([writing] { (*writing)(); });
}

} // namespace signalbox
