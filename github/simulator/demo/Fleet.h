#pragma once

#include "github/simulator/SimRepository.h"

#include <random>

namespace signalbox {

/// Chance that is the same on every start and platform.
class DemoDice {
public:
    int below(qsizetype bound) { return static_cast<int>(m_engine() % bound); }
    bool chance(int percent) { return below(100) < percent; }

private:
    std::mt19937 m_engine{2027};
};

/// The demo's self-hosted machines, and when each is taken.
class DemoFleet {
public:
    static inline const QString faultyGpu = u"gpu-a10-07"_s;
    static inline const QString fullMac = u"mac-m2-05"_s;
    /// It joined yesterday, and takes only the jobs that the story hands to it.
    static inline const QString newGpu = u"gpu-a10-03"_s;

    DemoFleet();

    const std::vector<SimRunner>& machines() const { return m_machines; }
    /// Gives a job that is ready at that time its wait and, unless it has one, its runner.
    void assign(SimJob& job, Time ready, bool avoidFaulty, DemoDice& dice);

private:
    bool isFree(const QString& machine, Time from, Time to) const;

    std::vector<SimRunner> m_machines;
    QHash<QString, QStringList> m_pools;
    QHash<QString, std::vector<std::pair<Time, Time>>> m_bookings;
};

} // namespace signalbox
