#pragma once

#include "model/project/release/GatherFacts.h"
#include "model/release/Judge.h"
#include "model/runners/Suspects.h"

namespace signalbox {

/// A repository's candidates.
struct CandidateList {
    /// Followed branches, and then tags as `candidatesAmong` orders them.
    ReleaseCandidates all;
    /// The name of the newest tag among them, or else of a branch; empty if that cannot be told.
    QString newest;
    /// Also those that are no versions.
    std::vector<Tag> tags;
};

/// Whether something that the verdict waits for may yet move, and is not stuck. `seenAt` is as for `activityOf`.
bool isUnderWay(const ReleaseBoard& board, Time seenAt, Time now);

/// Makes release boards, for window and command line alike. Calls block, are thread-safe and throw a Failure.
class ReleaseLoader {
public:
    explicit ReleaseLoader(ProjectPtr project);

    CandidateList candidates(const Access& access);
    /// For a tag or a branch; without a name, for the newest candidate. BadInput if there is no such thing.
    /// It holds those explanations that are at hand.
    ReleaseBoard board(const QString& name, const Access& access, const std::optional<Patience>& patience = {});
    /// Adds what takes longer and changes no verdict: causes, suspect runners, failures that only annotations show,
    /// commits and time left. What cannot be fetched is left out.
    ReleaseBoard explain(ReleaseBoard board, const Access& access);
    /// Adds those that have been fetched. It does not block.
    void applyExplanations(ReleaseBoard& board);

private:
    /// Something fetched, which serves for a while.
    template <typename T>
    struct Recent {
        T value;
        Time fetchedAt;
    };
    struct Explanations {
        QHash<JobId, std::optional<Cause>> causes;
        /// The jobs whose cause was found without their log, which may yet come.
        QSet<JobId> awaitedLogs;
        QHash<JobId, QString> hiddenFailures;
        QHash<QString, Comparison> comparisons;
        QHash<WorkflowId, WorkflowHistoryPtr> histories;
        SuspectList suspects;
    };

    ReleaseCandidate resolve(const CandidateList& list, const QString& name, const Access& access);
    ReleaseBoard judge(const CandidateList& list, const QString& name, const Access& access,
                       const std::optional<Patience>& patience);
    CandidateFactsPtr facts(const ReleaseCandidate& candidate, const QSet<QString>& chosen, FactDepth depth,
                            const Access& access);
    Explanations explanations();
    void learnCause(const Job& job, const Access& access);

    const ProjectPtr m_project;
    std::mutex m_mutex;
    std::optional<Recent<CandidateList>> m_list;
    struct KnownFacts {
        CandidateFactsPtr facts;
        QSet<QString> chosen;
        FactDepth depth;
    };
    QHash<QString, Recent<KnownFacts>> m_facts;
    Explanations m_explanations;
};

} // namespace signalbox
