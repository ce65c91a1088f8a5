#pragma once

#include "model/items/EntryModel.h"
#include "model/project/live/ChoiceWriter.h"
#include "model/project/live/LiveProject.h"
#include "model/project/release/ReleaseLoader.h"
#include "model/project/release/ReleaseSettings.h"

namespace signalbox {

/// The candidates and one candidate's board, kept fresh for the window. Main thread only; nothing here blocks.
class LiveRelease : public QObject {
    Q_OBJECT

public:
    explicit LiveRelease(LiveProject& live, QObject* parent = nullptr);

    /// Without a name, the newest. Before the first call, the candidates are listed, and the newest is shown while a
    /// run for it is under way.
    void show(const QString& name);
    void refresh();
    /// Stores a decision, and judges again.
    void apply(const ReleaseSetting& setting);

    /// Unset until it has loaded.
    const std::optional<CandidateList>& candidates() const { return m_candidates; }
    /// The candidates under their releases, each with its verdict where that is known.
    std::vector<Entry> entries() const;
    /// Null until it has loaded.
    const ReleaseBoard* board() const { return m_board ? &*m_board : nullptr; }
    /// Why the latest refresh failed. The board, if any, is then an earlier one, and is never Ready.
    const std::optional<Failure>& failure() const { return m_failure; }

    /// Re-runs the failed jobs of every workflow that has ended and counts. `items` gets a line for each workflow.
    RunAction rerunFailedAction(QStringList* items = nullptr) const;

Q_SIGNALS:
    void candidatesChanged();
    void boardChanged();
    /// Through what happened on GitHub, not through a decision of the user's.
    void verdictChanged(const signalbox::ReleaseBoard& board);
    void settingFailed(const signalbox::Failure& failure);

private:
    struct Summary {
        QString sha;
        ReleaseVerdict verdict;
        QString text;
        std::optional<Time> startedAt;
        /// Until when it need not be checked again.
        Time holdsUntil;
    };

    void lookAhead();
    void pollCandidates();
    void pollBoard();
    Poller::Next receive(Result<ReleaseBoard> result);
    void explain();
    void summarise(const ReleaseBoard& board);
    void summariseOthers();

    LiveProject& m_live;
    const std::shared_ptr<ReleaseLoader> m_loader;
    std::optional<QString> m_name;
    /// What `lookAhead` last acted on: whether there is a token, and the versions that have a run under way.
    std::optional<std::pair<bool, QStringList>> m_lookedAhead;
    Task m_lookingAhead;
    std::optional<CandidateList> m_candidates;
    std::optional<ReleaseBoard> m_board;
    std::optional<Failure> m_failure;
    std::optional<ReleaseVerdict> m_announced;
    QHash<QString, Summary> m_summaries;
    ChoiceWriter m_choices{m_live.project()};
    Poller m_candidatesPoller{m_live};
    Poller m_boardPoller{m_live};
    /// The blockers that are being explained.
    std::vector<std::optional<JobId>> m_explained;
    Task m_explaining;
    Task m_summarising;
};

/// The mark that stands for a verdict.
Status statusOf(ReleaseVerdict verdict);

} // namespace signalbox
