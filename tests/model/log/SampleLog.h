#pragma once

#include "model/log/Log.h"

#include <QTemporaryFile>

namespace signalbox::test {

inline LogPtr logOf(const QByteArray& bytes, const std::vector<KnownStep>& steps = {})
{
    QTemporaryFile file;
    if (!file.open() || file.write(bytes) != bytes.size() || !file.flush())
        qFatal("Cannot write a temporary file");
    return std::make_shared<const Log>(file.fileName(), steps, std::stop_token());
}

/// Gives each line a timestamp, a second after that of the line before.
inline QByteArray stamped(const QByteArray& text)
{
    QByteArray bytes;
    Time time = *parseTime(u"2027-01-01T10:00:00Z");
    for (const QByteArray& line : text.split('\n'))
        bytes += isoTime(time++).toUtf8().chopped(1) + ".1234567Z " + line + '\n';
    return bytes;
}

/// A whole job whose one step prints `output`, from line 6 on, and then `ending`.
inline QByteArray jobLog(const QByteArray& output,
                         const QByteArray& ending = "##[error]Process completed with exit code 1.")
{
    return stamped(
        "Current runner version: '2.330.0'\n##[group]Run ./ci.sh\n\x1b[36;1m./ci.sh || echo 'error: no luck'\x1b[0m\n"
        "shell: /usr/bin/bash -e {0}\n##[endgroup]\n"
        + output + '\n' + ending + "\nPost job cleanup.\nCleaning up orphan processes");
}

} // namespace signalbox::test
