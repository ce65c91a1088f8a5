#include "model/log/LogFile.h"

#include "model/base/Failure.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <QFileInfo>

namespace signalbox {

LogFile::LogFile(const QString& path, Origin origin)
    : m_file(path)
{
    const auto unreadable = [&] {
        return Failure(Failure::Kind::BadInput, u"Cannot read %1: %2."_s.arg(path, m_file.errorString()));
    };
    if (const QFileInfo original(path); origin == Origin::Copy && original.isFile()) {
        const QString copy = m_folderOfCopy.emplace().filePath(original.fileName());
        if (!m_file.copy(copy))
            throw unreadable();
        m_file.setFileName(copy);
    }
    if (!m_file.open(QIODevice::ReadOnly))
        throw unreadable();
    if (m_file.isSequential()) {
        m_piped = m_file.readAll();
        m_bytes = {m_piped.constData(), static_cast<std::size_t>(m_piped.size())};
    } else if (const qint64 size = m_file.size(); size > 0) {
        const uchar* mapped = m_file.map(0, size);
        if (!mapped)
            throw unreadable();
        m_bytes = {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
    }
}

std::string_view LogFile::lineAt(std::size_t offset) const
{
    const std::string_view rest = m_bytes.substr(offset);
    return rest.substr(0, rest.find('\n'));
}

LinePlace LogFile::after(LinePlace place) const
{
    return {place.line + 1, std::min(m_bytes.size(), place.offset + lineAt(place.offset).size() + 1)};
}

LinePlace LogFile::before(LinePlace place) const
{
    const std::size_t previousEnd = m_bytes.substr(0, place.offset - 1).rfind('\n');
    return {place.line - 1, previousEnd == std::string_view::npos ? 0 : previousEnd + 1};
}

void LogFile::saveAs(const QString& path) const
{
    saveFile(path, QByteArray::fromRawData(m_bytes.data(), std::ssize(m_bytes)));
}

} // namespace signalbox
