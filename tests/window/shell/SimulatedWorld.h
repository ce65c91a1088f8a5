#pragma once

#include "app/startup/OpenProject.h"
#include "github/simulator/Simulator.h"
#include "tests/window/WindowFixture.h"

#include <QTemporaryDir>

#include <atomic>

namespace signalbox {

/// For tests of a window whose store is its own, and whose clock, like the simulator's, moves only when told.
class SimulatedWorld {
protected:
    Services services() const
    {
        Services made = makeServices({});
        made.store = std::make_shared<Store>(m_data->filePath(u"data"_s), m_data->filePath(u"cache"_s));
        made.clock = [now = m_now] { return now->load(); };
        return made;
    }

    void passTime(WindowFixture& fixture, Duration time)
    {
        *m_now = m_now->load() + time;
        fixture.press(Qt::Key_F5);
    }

    std::shared_ptr<std::atomic<Time>> m_now;
    std::unique_ptr<QTemporaryDir> m_data;
    std::unique_ptr<Simulator> m_simulator;
};

} // namespace signalbox
