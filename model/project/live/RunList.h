#pragma once

#include "model/project/live/Poller.h"

namespace signalbox {

/// The runs that pass a filter, newest first, kept fresh. For run pickers; make as many as needed.
class RunList : public QObject {
    Q_OBJECT

public:
    explicit RunList(LiveProject& live, QObject* parent = nullptr);

    /// Does nothing if the filter is the present one. Nothing empties the list and stops.
    void setFilter(const std::optional<RunFilter>& filter);
    const std::optional<RunFilter>& filter() const { return m_filter; }
    const std::vector<Run>& runs() const { return m_runs; }
    bool isLoading() const { return m_poller.isLoading(); }
    /// Why the latest refresh failed. The runs are then the stored ones.
    const std::optional<Failure>& failure() const { return m_failure; }

    bool mayHaveMore() const;
    void loadMore();

Q_SIGNALS:
    void changed();

private:
    void load();

    Poller m_poller;
    std::optional<RunFilter> m_filter;
    int m_wanted = 0;
    std::vector<Run> m_runs;
    std::optional<Failure> m_failure;
};

} // namespace signalbox
