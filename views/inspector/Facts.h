#pragma once

#include "model/project/RemoteValues.h"
#include "views/inspector/FactList.h"
#include "views/pipelines/Shown.h"
#include "views/shell/Context.h"

namespace signalbox {

/// Words what the inspector says, and links it to the other views. Shown must have a plan.
class Facts {
public:
    Facts(const Context& context, const Shown& shown);

    /// With nothing selected: the run, the what-if or the file.
    std::vector<FactGroup> overview() const;
    /// Runner, times and place in the file.
    FactGroup summary(const Shown::Selected& job) const;
    /// Matrix values, steps and neighbours; for a matrix or call, its jobs.
    std::vector<FactGroup> details(const Shown::Selected& job) const;

private:
    std::vector<FactGroup> ofRun(const BoundRun& run) const;
    std::vector<FactGroup> ofFile() const;
    FactGroup approvals() const;
    FactGroup artifacts() const;
    FactGroup decisions(const QString& heading, std::optional<bool> runs) const;

    void addRunner(std::vector<Fact>& facts, const Shown::Selected& job) const;
    void addTimes(std::vector<Fact>& facts, const BoundRow& row) const;
    FactGroup steps(const PlanNode& node, const BoundRow* row) const;
    FactGroup problems(const PlanNode* node) const;

    static QString poolInWords(const RunnerRequest& runner);
    Fact jobLink(InstanceId instance) const;
    Fact sourceLink(const QString& label, const Workflow& file, int line) const;

    const Context& m_context;
    const Plan& m_plan;
    const BoundRun* m_run;
    const Time m_now;
};

} // namespace signalbox
