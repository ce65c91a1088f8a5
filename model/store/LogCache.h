#pragma once

#include <QString>

#include <atomic>

namespace signalbox {

/// A folder of downloaded logs. Past its cap, those that were opened longest ago are removed. Thread-safe.
class LogCache {
public:
    static constexpr qint64 defaultCap = qint64(2) << 30;

    explicit LogCache(QString folder);

    void setCap(qint64 bytes) { m_cap = bytes; }
    /// Where the log of that name lies or would lie. Makes the folder.
    QString pathFor(const QString& name) const;
    /// Whether the file is there; if so, it counts as just opened.
    bool use(const QString& path) const;
    /// Makes room for a file that was just added, which stays whatever its size.
    void trimAround(const QString& path) const;
    qint64 bytes() const;
    void clear() const;

private:
    const QString m_folder;
    std::atomic<qint64> m_cap = defaultCap;
};

} // namespace signalbox
