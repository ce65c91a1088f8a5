#include "model/store/Records.h"

#include <QCborArray>

namespace signalbox {
namespace {

QCborValue toCbor(const std::optional<Time>& time)
{
    return time ? QCborValue(qint64(time->time_since_epoch().count())) : QCborValue(nullptr);
}

/// Reads an array's fields in turn.
class Fields {
public:
    explicit Fields(const QCborValue& array)
        : m_array(array.toArray())
    {
    }

    template <typename T = int>
    T number()
    {
        return static_cast<T>(next().toInteger());
    }

    template <typename T>
    std::optional<T> optionalNumber()
    {
        const QCborValue value = next();
        return value.isInteger() ? std::optional(static_cast<T>(value.toInteger())) : std::nullopt;
    }

    std::optional<Time> optionalTime()
    {
        const std::optional<Duration> sinceEpoch = optionalNumber<Duration>();
        return sinceEpoch ? std::optional(Time(*sinceEpoch)) : std::nullopt;
    }

    Time time() { return Time(number<Duration>()); }
    QString text() { return next().toString(); }
    QCborArray array() { return next().toArray(); }

private:
    QCborValue next() { return m_array.at(m_position++); }

    QCborArray m_array;
    qsizetype m_position = 0;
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
    for (const QCborValue label : in.array())
        job.labels << label.toString();
    job.runnerName = in.text();
    job.runnerGroup = in.text();
    job.url = in.text();
    for (const QCborValue record : in.array()) {
        Fields step(record);
        job.steps.push_back(
            {step.number(), step.text(), step.number<Status>(), step.optionalTime(), step.optionalTime()});
    }
    job.copyOf = in.optionalNumber<JobId>();
    return job;
}

// Stored records hold these numbers.
static_assert(raw(Status::Waiting) == 2 && raw(Status::Passed) == 5 && raw(Status::Neutral) == 9);

} // namespace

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
    Fields in(QCborValue::fromCbor(record));
    Run run{in.number<RunId>(), in.number<WorkflowId>(), in.number(), in.number()};
    for (QString* text : {&run.name, &run.title, &run.path, &run.event, &run.statusText, &run.conclusionText,
                          &run.branch, &run.sha, &run.commitMessage, &run.headRepository, &run.actor})
        *text = in.text();
    for (Time* time : {&run.createdAt, &run.startedAt, &run.updatedAt})
        *time = in.time();
    run.url = in.text();
    for (const QCborValue referenced : in.array()) {
        Fields workflow(referenced);
        run.referencedWorkflows.push_back({workflow.text(), workflow.text()});
    }
    return run;
}

QByteArray encodeJobs(const std::vector<Job>& jobs)
{
    QCborArray records;
    for (const Job& job : jobs)
        records << encodeJob(job);
    return qCompress(records.toCborValue().toCbor(), 1);
}

std::vector<Job> decodeJobs(const QByteArray& records)
{
    std::vector<Job> jobs;
    for (const QCborValue record : QCborValue::fromCbor(qUncompress(records)).toArray())
        jobs.push_back(decodeJob(Fields(record)));
    return jobs;
}

} // namespace signalbox
