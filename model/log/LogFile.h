#pragma once

#include <QFile>
#include <QTemporaryDir>

#include <optional>
#include <string_view>

namespace signalbox {

/// Counts from 1. Lines end at LF.
using LineNumber = qint64;

/// A line of a log, and the offset of its first byte.
struct LinePlace {
    LineNumber line = 1;
    std::size_t offset = 0;

    bool operator==(const LinePlace&) const = default;
};

/// The bytes of a log, mapped and not read. Immutable, and shared between threads.
class LogFile {
public:
    /// Reading a mapped file that another program has cut short, as `make > build.log` does, is a crash. So a user's
    /// file that stays open is read from a copy.
    enum class Origin { InPlace, Copy };

    /// Throws a BadInput failure that names the file.
    explicit LogFile(const QString& path, Origin origin = Origin::InPlace);
    Q_DISABLE_COPY_MOVE(LogFile)

    QString path() const { return m_file.fileName(); }
    std::string_view bytes() const { return m_bytes; }
    /// The line that begins at `offset`, without its LF.
    std::string_view lineAt(std::size_t offset) const;
    LinePlace after(LinePlace place) const;
    /// `place` must not be the first line. It may be the end of the file.
    LinePlace before(LinePlace place) const;

    /// Writes a copy atomically. Throws a Storage failure.
    void saveAs(const QString& path) const;

private:
    std::optional<QTemporaryDir> m_folderOfCopy;
    QFile m_file;
    /// What came through a pipe, which cannot be mapped.
    QByteArray m_piped;
    std::string_view m_bytes;
};

} // namespace signalbox
