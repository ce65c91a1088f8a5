#pragma once

#include "model/edit/MatrixEdit.h"
#include "model/plan/Plan.h"
#include "model/run/History.h"

#include <QSet>

namespace signalbox {

/// Something that an edit has left wrong.
struct EditWarning {
    int line = 0;
    QString message;
};

/// What an edit does to a workflow's runs.
struct EditEffects {
    int jobsBefore = 0;
    int jobsAfter = 0;
    /// Instance keys in the new plan.
    QSet<QString> addedKeys;
    int removedCount = 0;
    /// Names that no job has any more. If one is a required check, merges wait for it for ever.
    QStringList lostCheckNames;
    /// The change in runner time per run. Unset if history knows too little.
    std::optional<Duration> runnerTime;
};

EditEffects effectsOf(const Plan& before, const Plan& after, const WorkflowHistory& history);

/// Matrices past GitHub's limit, and expressions that still name a value or axis that has gone.
std::vector<EditWarning> warningsAfterEdit(const Workflow& before, const Workflow& after);

/// The other jobs of a file whose matrix has this axis with the same values.
QStringList jobsWithSameAxis(const Workflow& file, const MatrixSite& site, const QString& axis);

} // namespace signalbox
