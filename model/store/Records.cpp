#include "model/store/Records.h"

#include <QCborArray>
#include <QCborStreamReader>

namespace signalbox {
namespace {

QCborValue toCbor(const std::optional<Time>& time)
{
    return time ? QCborValue(qint64(time->time_since_epoch().count())) : QCborValue(nullptr);
}

/// Reads an array's fields in turn. Those that are absent or of another type are empty; any left over are passed by.
class Fields {
public:
    explicit Fields(QCborStreamReader& reader)
        : m_reader(reader)
        , m_isOpen(reader.isArray() && reader.enterContainer())
    {
        if (!m_isOpen && reader.hasNext())
            reader.next();
    }
    ~Fields()
    {
        while (hasNext() && m_reader.next()) { }
        if (m_isOpen && m_reader.lastError() == QCborError::NoError)
            m_reader.leaveContainer();
    }
    Q_DISABLE_COPY_MOVE(Fields)

    bool hasNext() const { return m_isOpen && m_reader.hasNext() && m_reader.lastError() == QCborError::NoError; }

    template <typename T>
    std::optional<T> optionalNumber()
    {
        if (!hasNext())
            return std::nullopt;
        const auto number = m_reader.isInteger() ? std::optional(static_cast<T>(m_reader.toInteger())) : std::nullopt;
        m_reader.next();
        return number;
    }
    template <typename T = int>
    T number()
    {
        return optionalNumber<T>().value_or(T());
    }
    std::optional<Time> optionalTime()
    {
        const std::optional<Duration> sinceEpoch = optionalNumber<Duration>();
        return sinceEpoch ? std::optional(Time(*sinceEpoch)) : std::nullopt;
    }
    Time time() { return Time(number<Duration>()); }
    QString text()
    {
        QString whole;
        if (hasNext() && m_reader.isString()) {
            for (auto part = m_reader.readString(); part.status == QCborStreamReader::Ok; part = m_reader.readString())
                whole = whole.isEmpty() ? std::move(part.data) : whole + part.data;
        } else if (hasNext()) {
            m_reader.next();
        }
        return whole;
    }
    Fields array() { return Fields(m_reader); }

private:
    QCborStreamReader& m_reader;
    const bool m_isOpen;
};

QCborArray encodeJob(const Job& job)
{
    QCborArray steps;
    for (const Step& step : job.steps)
        steps << QCborArray{step.number, step.name, raw(step.status), toCbor(step.startedAt), toCbor(step.completedAt)};
    return {raw(job.id),
            raw(job.runId),
            job.attempt,
            job.name,
            job.statusText,
            job.conclusionText,
            toCbor(job.createdAt),
            toCbor(job.startedAt),
            toCbor(job.completedAt),
            QCborArray::fromStringList(job.labels),
            job.runnerName,
            job.runnerGroup,
            job.url,
            steps,
            job.copyOf ? QCborValue(raw(*job.copyOf)) : QCborValue(nullptr)};
}

Job decodeJob(Fields in)
{
    Job job{in.number<JobId>(), in.number<RunId>(), in.number(),       in.text(),        in.text(),
            in.text(),          in.optionalTime(),  in.optionalTime(), in.optionalTime()};
    for (Fields labels = in.array(); labels.hasNext();)
        job.labels << labels.text();
    job.runnerName = in.text();
    job.runnerGroup = in.text();
    job.url = in.text();
    for (Fields steps = in.array(); steps.hasNext();) {
        Fields step = steps.array();
        job.steps.push_back(
            {step.number(), step.text(), step.number<Status>(), step.optionalTime(), step.optionalTime()});
    }
    job.copyOf = in.optionalNumber<JobId>();
    return job;
}

// Stored records hold these numbers.
static_assert(raw(Status::Waiting) == 2 && raw(Status::Passed) == 5 && raw(Status::Neutral) == 9);

} // namespace

QByteArray pack(const QByteArray& bytes)
{
    constexpr int quickest = 1;
    return qCompress(bytes, quickest);
}

std::optional<QByteArray> unpack(const QByteArray& packed)
{
    const QByteArray bytes = qUncompress(packed);
    return bytes.isEmpty() && packed != pack("") ? std::nullopt : std::optional(bytes);
}

QByteArray encodeRun(const Run& run)
{
    QCborArray referenced;
    for (const ReferencedWorkflow& workflow : run.referencedWorkflows)
        referenced << QCborArray{workflow.path, workflow.sha};
    const QCborArray record{raw(run.id),
                            raw(run.workflowId),
                            run.number,
                            run.attempt,
                            run.name,
                            run.title,
                            run.path,
                            run.event,
                            run.statusText,
                            run.conclusionText,
                            run.branch,
                            run.sha,
                            run.commitMessage,
                            run.headRepository,
                            run.actor,
                            toCbor(run.createdAt),
                            toCbor(run.startedAt),
                            toCbor(run.updatedAt),
                            run.url,
                            referenced};
    return record.toCborValue().toCbor();
}

Run decodeRun(const QByteArray& record)
{
    QCborStreamReader reader(record);
    Fields in(reader);
    Run run{in.number<RunId>(), in.number<WorkflowId>(), in.number(), in.number()};
    for (QString* text : {&run.name, &run.title, &run.path, &run.event, &run.statusText, &run.conclusionText,
                          &run.branch, &run.sha, &run.commitMessage, &run.headRepository, &run.actor})
        *text = in.text();
    for (Time* time : {&run.createdAt, &run.startedAt, &run.updatedAt})
        *time = in.time();
    run.url = in.text();
    for (Fields referenced = in.array(); referenced.hasNext();) {
        Fields workflow = referenced.array();
        run.referencedWorkflows.push_back({workflow.text(), workflow.text()});
    }
    return run;
}

QByteArray encodeJobs(const std::vector<Job>& jobs)
{
    QCborArray records;
    for (const Job& job : jobs)
        records << encodeJob(job);
    return pack(records.toCborValue().toCbor());
}

std::optional<std::vector<Job>> decodeJobs(const QByteArray& records)
{
    const std::optional<QByteArray> bytes = unpack(records);
    if (!bytes)
        return std::nullopt;
    QCborStreamReader reader(*bytes);
    std::vector<Job> jobs;
    for (Fields all(reader); all.hasNext();)
        jobs.push_back(decodeJob(all.array()));
    return jobs;
}

} // namespace signalbox
