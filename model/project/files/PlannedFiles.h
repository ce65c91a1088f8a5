#pragma once

#include "model/project/Project.h"

namespace signalbox {

/// A current file's plan, and what it was made from.
struct PlannedFile {
    QString path;
    /// Null while the file has not been fetched.
    PlanPtr plan;
    std::vector<std::pair<FileKey, Result<WorkflowPtr>>> callees;

    /// Whether nothing is left that GitHub could add.
    bool isComplete() const;
};
using PlannedFiles = std::vector<PlannedFile>;

/// Plans `paths` in parallel. A plan in `previous` is kept if its file and callees are still the same. Only for the
/// paths in `fetchFor` may GitHub be asked; the others make do with what is on disk or stored.
PlannedFiles planFiles(Project& project, const QStringList& paths, const PlannedFiles& previous,
                       const QSet<QString>& fetchFor, const Access& access);

} // namespace signalbox
