#include "model/run/RunDigest.h"

#include "model/plan/Plan.h"

#include <QtEndian>

#include <algorithm>

namespace signalbox {
namespace {

class DigestWriter {
public:
    template <typename T>
    void number(T value)
    {
        const T stored = qToLittleEndian(value);
        bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
    }

    void time(Time time) { number<qint64>(time.time_since_epoch().count()); }
    void duration(std::optional<Duration> duration) { number<qint32>(duration ? duration->count() : -1); }

    void text(const QString& text)
    {
        const QByteArray utf8 = text.toUtf8().left(std::numeric_limits<quint16>::max());
        number<quint16>(utf8.size());
        bytes += utf8;
    }

    QByteArray bytes;
};

class DigestReader {
public:
    explicit DigestReader(QByteArrayView bytes)
        : m_rest(bytes.data(), static_cast<std::size_t>(bytes.size()))
    {
    }

    bool atEnd() const { return m_rest.empty(); }
    bool wasCutShort() const { return m_cutShort; }

    template <typename T>
    T number()
    {
        const std::string_view taken = take(sizeof(T));
        return m_cutShort ? T() : qFromLittleEndian<T>(taken.data());
    }

    Time time() { return Time(Duration(number<qint64>())); }
    std::string_view text() { return take(number<quint16>()); }

    std::optional<Duration> duration()
    {
        const auto seconds = number<qint32>();
        return seconds < 0 ? std::nullopt : std::optional(Duration(seconds));
    }

private:
    std::string_view take(std::size_t size)
    {
        m_cutShort |= size > m_rest.size();
        const std::string_view taken = m_rest.substr(0, size);
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    std::string_view m_rest;
    bool m_cutShort = false;
};

DigestedJob::Ending endingOf(const Job& job)
{
    using enum DigestedJob::Ending;
    if (job.isOtherCheck())
        return OtherCheck;
    const Status status = job.status();
    if (job.steps.empty() || (status != Status::Failed && status != Status::Cancelled))
        return Ordinary;
    const auto failed = std::ranges::find(job.steps, Status::Failed, &Step::status);
    if (failed != job.steps.end()) {
        const bool settingUp = failed->name == u"Set up job" || failed->name == u"Set up runner"
            || failed->name == u"Initialize containers";
        return settingUp ? InSetUp : Ordinary;
    }
    const bool leftRunning = std::ranges::find(job.steps, Status::Running, &Step::status) != job.steps.end();
    return job.conclusionText == u"failure" || leftRunning ? Abandoned : Ordinary;
}

} // namespace

QByteArray RunDigest::encode(const Run& run, const std::vector<Job>& jobs)
{
    DigestWriter out;
    out.number(raw(run.id));
    out.number(raw(run.workflowId));
    out.number<qint32>(run.number);
    out.time(run.createdAt);
    for (const QString& text : {run.path, run.sha, run.branch})
        out.text(text);
    for (const Job& job : jobs) {
        if (job.isCarriedOver())
            continue;
        const Status status = job.status();
        out.number(raw(job.id));
        out.number<quint8>(job.attempt);
        out.number<quint8>(raw(status));
        out.number(raw(endingOf(job)));
        out.time(job.startedAt.value_or(job.createdAt.value_or(run.createdAt)));
        out.duration(hasEnded(status) ? job.duration({}) : std::nullopt);
        out.duration(status >= Status::Running ? job.queueTime({}) : std::nullopt);
        for (const QString& text : {job.name, job.runnerName, poolName(job.labels)})
            out.text(text);
    }
    return out.bytes;
}

void RunDigest::decode(QByteArrayView bytes)
{
    DigestReader in(bytes);
    id = RunId(in.number<qint64>());
    workflow = WorkflowId(in.number<qint64>());
    number = in.number<qint32>();
    createdAt = in.time();
    for (std::string_view* text : {&workflowPath, &sha, &branch})
        *text = in.text();
    jobs.clear();
    while (!in.atEnd()) {
        const DigestedJob job{JobId(in.number<qint64>()),
                              in.number<quint8>(),
                              Status(std::min<int>(in.number<quint8>(), raw(Status::Neutral))),
                              DigestedJob::Ending(in.number<quint8>()),
                              in.time(),
                              in.duration(),
                              in.duration(),
                              in.text(),
                              in.text(),
                              in.text()};
        if (!in.wasCutShort())
            jobs.push_back(job);
    }
}

} // namespace signalbox
