#pragma once

#include "model/project/fleet/LoadFleet.h"
#include "model/project/live/ChoiceWriter.h"
#include "model/project/live/Poller.h"

namespace signalbox {

/// The verdicts on a repository's runners, kept up with its history. Main thread only. What is stored is judged from
/// the start; GitHub is asked for more only while somebody is looking.
class LiveFleet : public QObject {
    Q_OBJECT

public:
    explicit LiveFleet(LiveProject& live, QObject* parent = nullptr);

    /// Null until it has loaded.
    const FleetPtr& fleet() const { return m_judged.fleet; }
    const SuspectList& suspects() const { return m_judged.suspects; }
    const CommonCauses& causes() const { return m_causes; }
    /// By name. Empty without admin rights.
    const QHash<QString, RegisteredRunner>& registered() const { return m_registered; }
    const std::optional<Failure>& failure() const { return m_failure; }

    int days() const { return m_days; }
    void setDays(int days);
    /// The other repositories that share the runners. The choice is stored.
    const QStringList& sharing() const { return m_judged.sharing; }
    void setSharing(const QStringList& fullNames);

    /// Being looked at starts the sync if there is a token. Without one it would take the hour's few requests.
    void setLookedAt(bool lookedAt);
    void startSync();
    void stopSync();
    bool isSyncing() const;
    /// How far the sync is, or what the history covers.
    QString coverageInWords() const;
    /// Whether every run of the period is stored, but for the latest.
    bool isCovered() const;

Q_SIGNALS:
    void changed();
    /// `isSyncing` or `coverageInWords` has.
    void coverageChanged();

private:
    struct Judged {
        FleetPtr fleet;
        SuspectList suspects;
        QStringList sharing;
        std::vector<ProjectPtr> projects;
        /// What all the repositories have in common.
        std::optional<Coverage> coverage;
    };

    void judge();
    void syncIfWanted();
    void syncSharing();
    void findCauses();
    void retry();

    LiveProject& m_live;
    int m_days = defaultHistoryDays;
    bool m_isLookedAt = false;
    bool m_syncWasDecided = false;
    Judged m_judged;
    CommonCauses m_causes;
    QHash<QString, RegisteredRunner> m_registered;
    std::optional<Failure> m_failure;
    QString m_sharingNews;
    std::optional<Time> m_sharingSyncedAt;
    bool m_sharingFailed = false;
    ChoiceWriter m_choices;
    Task m_judging;
    Task m_findingCauses;
    Task m_syncingSharing{Task::Span::Standing};
    Poller m_registration;
};

} // namespace signalbox
