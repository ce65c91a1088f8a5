#pragma once

#include "model/base/Task.h"
#include "model/project/Project.h"

#include <list>

namespace signalbox {

/// Stores the user's choices off the main thread, in the order in which they were made. Unlike a Task's work, a write
/// is carried out even if another follows it, the project is closed or the program quits.
class ChoiceWriter {
public:
    explicit ChoiceWriter(ProjectPtr project);

    /// `change` runs on a worker. `done` runs on the main thread, unless this writer is gone by then.
    void write(std::function<void(const RepositoryStore&)> change,
               std::function<void(const Result<std::monostate>&)> done);

private:
    const ProjectPtr m_project;
    std::list<Task> m_waiting;
};

} // namespace signalbox
