#include "github/simulator/demo/Fleet.h"

#include <algorithm>

namespace signalbox {

using namespace std::chrono_literals;

DemoFleet::DemoFleet()
{
    const auto addPool = [this](const QString& label, const QString& prefix, int size) {
        for (int number = 1; number <= size; ++number) {
            const QString name = prefix + QString::number(number).rightJustified(2, u'0');
            m_machines.push_back({name, {label}});
            if (name != newGpu)
                m_pools[label] << name;
        }
    };
    addPool(u"linux.gpu.a10"_s, u"gpu-a10-"_s, 12);
    addPool(u"linux.12xlarge"_s, u"build-"_s, 30);
    addPool(u"linux.rocm.mi300"_s, u"mi300-"_s, 2);
    addPool(u"macos-m2"_s, u"mac-m2-"_s, 8);
}

bool DemoFleet::isFree(const QString& machine, Time from, Time to) const
{
    const auto bookings = m_bookings.find(machine);
    if (bookings == m_bookings.end())
        return true;
    // Runs are played in the order of their starts, so only the latest bookings can be in the way.
    const auto latest = bookings->end() - std::min(std::ssize(*bookings), std::ptrdiff_t(8));
    return std::none_of(latest, bookings->end(),
                        [&](const auto& booking) { return booking.first < to && from < booking.second; });
}

void DemoFleet::assign(SimJob& job, Time ready, bool avoidFaulty, DemoDice& dice)
{
    const QString& label = job.labels.constFirst();
    job.queued = Duration(3 + dice.below(10));
    if (label == u"linux.arm64") {
        job.queued += Duration(30 + dice.below(40));
        job.runner = u"arm64-k7x2p-runner-"_s + QString::number(36 * 36 * 36 * 36 + dice.below(50'000'000), 36);
    }
    if (!m_pools.contains(label))
        return;
    // Other repositories share the fleet, and the GPUs are scarce.
    job.queued += Duration(dice.below(label == u"linux.gpu.a10" ? (dice.chance(10) ? 1200 : 220) : 45));
    const QStringList pool = job.runner.isEmpty() ? m_pools.value(label) : QStringList{job.runner};
    for (const int first = dice.below(pool.size());; job.queued += 1min) {
        const Time start = ready + job.queued;
        for (qsizetype step = 0; step < pool.size(); ++step) {
            const QString& machine = pool[(first + step) % pool.size()];
            const bool isAvoided = avoidFaulty && pool.size() > 1 && (machine == faultyGpu || machine == fullMac);
            if (!isAvoided && isFree(machine, start, start + job.takes)) {
                job.runner = machine;
                m_bookings[machine].emplace_back(start, start + job.takes);
                return;
            }
        }
    }
}

} // namespace signalbox
