#pragma once

#include "app/cli/Command.h"
#include "model/project/Project.h"

namespace signalbox {

/// The arguments by which `graph` and `check` name workflow files.
class WorkflowSelection {
public:
    void declare(Arguments& arguments);

    /// Throws a BadInput failure if the target cannot be opened.
    ProjectPtr open(const CommonOptions& options) const;
    /// Throws a BadInput failure if there are none.
    std::vector<WorkflowPtr> read(Project& project) const;

private:
    QString m_target;
    QString m_workflow;
};

/// "ci.yml:12:5: error: ... [rule]", as editors read it.
QString problemLine(const Problem& problem);

} // namespace signalbox
