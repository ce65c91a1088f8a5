#include "model/project/live/ChoiceWriter.h"

#include <future>

namespace signalbox {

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
    runToItsEnd([writing] { (*writing)(); });
}

} // namespace signalbox
