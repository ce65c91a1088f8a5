#include "model/store/RepositoryStore.h"

#include "model/base/Failure.h"
#include "model/base/Text.h"
#include "model/run/RunDigest.h"
#include "model/store/Database.h"
#include "model/store/Records.h"

#include <QCryptographicHash>
#include <QtEndian>

#include <algorithm>

namespace signalbox {
namespace {

qint64 secondsOf(Time time)
{
    return time.time_since_epoch().count();
}

/// Changes whenever the run's jobs may have. A re-run has been seen to leave the attempt as it was.
QString stampOf(const Run& run)
{
    return u"%1 %2 %3"_s.arg(QString::number(run.attempt), run.statusText, QString::number(secondsOf(run.updatedAt)));
}

/// A row that one reply lacks is kept, and so is what a late or thinned reply would take back.
void mergeRows(std::vector<Job>& stored, const std::vector<Job>& fetched)
{
    QHash<qint64, std::size_t> positions;
    for (std::size_t position = 0; position < stored.size(); ++position)
        positions.insert(raw(stored[position].id), position);
    for (Job job : fetched) {
        const auto known = positions.constFind(raw(job.id));
        if (known == positions.cend()) {
            positions.insert(raw(job.id), stored.size());
            stored.push_back(std::move(job));
            continue;
        }
        Job& old = stored[*known];
        if (hasEnded(old.status()) && !hasEnded(job.status()) && job.startedAt <= old.startedAt)
            continue;
        if (job.steps.empty())
            job.steps = std::move(old.steps);
        old = std::move(job);
    }
}

void addToHistory(WorkflowHistory& history, const RunDigest& run)
{
    for (auto job = run.jobs.rbegin(); job != run.jobs.rend(); ++job) {
        if (!hasEnded(job->status) || job->status == Status::Skipped || job->ending == DigestedJob::Ending::OtherCheck)
            continue;
        std::vector<PastJob>& past = history.jobs[fromUtf8(job->name)];
        const auto isFirstPass = [&] {
            return job->status == Status::Passed && std::ranges::count(past, Status::Passed, &PastJob::status) == 0;
        };
        if (past.size() < WorkflowHistory::mostResults || isFirstPass()) {
            past.push_back({job->id, run.id, run.number, job->attempt, fromUtf8(run.branch), job->status,
                            job->startedAt, job->duration, job->queueTime, fromUtf8(job->runner)});
        }
    }
}

} // namespace

RepositoryStore::RepositoryStore(std::shared_ptr<Store> store, const QString& host, qint64 repositoryId)
    : m_store(std::move(store))
{
    // Derived rather than allotted, so that users' choices find their repository again after the history is removed.
    const QByteArray identity = host.toUtf8() + '/' + QByteArray::number(repositoryId);
    m_key = qFromLittleEndian<qint64>(QCryptographicHash::hash(identity, QCryptographicHash::Sha256).constData());
}

QString RepositoryStore::logName(JobId job) const
{
    return u"%1-%2"_s.arg(static_cast<quint64>(m_key), 0, 16).arg(raw(job));
}

std::optional<QString> RepositoryStore::lookUp(const QString& table, const QString& key) const
{
    const QVariant found =
        m_store->database().scalar(u"SELECT value FROM %1 WHERE repository = ? AND key = ?"_s.arg(table), {m_key, key});
    return found.isValid() ? std::optional(found.toString()) : std::nullopt;
}

std::optional<QString> RepositoryStore::value(const QString& key) const
{
    return lookUp(u"choices"_s, key);
}

QMap<QString, QString> RepositoryStore::valuesUnder(const QString& prefix) const
{
    QMap<QString, QString> values;
    m_store->database().forEachRow(u"SELECT key, value FROM choices WHERE repository = ?"_s, {m_key},
                                   [&](const QSqlQuery& row) {
                                       if (const QString key = row.value(0).toString(); key.startsWith(prefix))
                                           values.insert(key, row.value(1).toString());
                                   });
    return values;
}

void RepositoryStore::setValue(const QString& key, const std::optional<QString>& value) const
{
    if (value)
        m_store->database().execute(u"REPLACE INTO choices VALUES (?, ?, ?)"_s, {m_key, key, *value});
    else
        m_store->database().execute(u"DELETE FROM choices WHERE repository = ? AND key = ?"_s, {m_key, key});
}

std::optional<QString> RepositoryStore::note(const QString& key) const
{
    return lookUp(u"notes"_s, key);
}

void RepositoryStore::setNote(const QString& key, const QString& text) const
{
    m_store->database().execute(u"REPLACE INTO notes VALUES (?, ?, ?)"_s, {m_key, key, text});
}

void RepositoryStore::putRuns(const std::vector<Run>& runs) const
{
    m_store->database().transaction([&] {
        for (const Run& run : runs)
            putRun(run);
    });
}

void RepositoryStore::putRun(const Run& run) const
{
    Database& database = m_store->database();
    const auto keepAsEarlier = [&](const Run& earlier) {
        // An attempt that has a successor has ended: any other view of it is stale.
        if (!earlier.isCompleted())
            return;
        database.execute(u"REPLACE INTO earlier_attempts VALUES (?, ?, ?, ?)"_s,
                         {m_key, raw(earlier.id), earlier.attempt, encodeRun(earlier)});
    };
    if (const std::optional<Run> stored = this->run(run.id)) {
        if (run.attempt < stored->attempt)
            return keepAsEarlier(run);
        if (run == *stored || (run.attempt == stored->attempt && run.updatedAt < stored->updatedAt))
            return;
        if (stored->attempt < run.attempt)
            keepAsEarlier(*stored);
    }
    database.execute(u"REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"_s,
                     {m_key, raw(run.id), run.attempt, raw(run.workflowId), secondsOf(run.createdAt),
                      secondsOf(run.updatedAt), run.branch, run.event, run.statusText, run.conclusionText, run.sha,
                      encodeRun(run)});
}

std::optional<Run> RepositoryStore::run(RunId id, std::optional<int> attempt) const
{
    Database& database = m_store->database();
    QVariant record =
        database.scalar(u"SELECT record FROM runs WHERE repository = ? AND id = ? AND attempt = ifnull(?, attempt)"_s,
                        {m_key, raw(id), attempt ? QVariant(*attempt) : QVariant()});
    if (!record.isValid() && attempt) {
        record =
            database.scalar(u"SELECT record FROM earlier_attempts WHERE repository = ? AND id = ? AND attempt = ?"_s,
                            {m_key, raw(id), *attempt});
    }
    return record.isValid() ? std::optional(decodeRun(record.toByteArray())) : std::nullopt;
}

std::vector<Run> RepositoryStore::runs(const RunFilter& filter, int most) const
{
    QString sql = u"SELECT record FROM runs WHERE repository = ?"_s;
    QVariantList values{m_key};
    const auto require = [&](bool wanted, const char* condition, const QVariant& value) {
        if (wanted) {
            sql += u" AND "_s + QLatin1StringView(condition);
            values << value;
        }
    };
    require(filter.workflow.has_value(), "workflow = ?", raw(filter.workflow.value_or(WorkflowId())));
    require(!filter.branch.isEmpty(), "branch = ?", filter.branch);
    require(!filter.event.isEmpty(), "event = ?", filter.event);
    require(!filter.status.isEmpty(), "? IN (status, conclusion)", filter.status);
    require(!filter.sha.isEmpty(), "sha = ?", filter.sha);
    require(filter.createdFrom.has_value(), "created >= ?", secondsOf(filter.createdFrom.value_or(Time())));
    require(filter.createdUntil.has_value(), "created <= ?", secondsOf(filter.createdUntil.value_or(Time())));

    std::vector<Run> found;
    m_store->database().forEachRow(
        sql + u" ORDER BY created DESC, id DESC LIMIT ?"_s, values << most,
        [&](const QSqlQuery& row) { found.push_back(decodeRun(row.value(0).toByteArray())); });
    return found;
}

std::vector<Run> RepositoryStore::latestRunOfEachWorkflow() const
{
    // Stepping from workflow to workflow takes two index lookups each, however many runs there are.
    std::vector<Run> latest;
    const auto workflowAfter = [&](qint64 previous) {
        return m_store->database().scalar(
            u"SELECT workflow FROM runs WHERE repository = ? AND workflow > ? ORDER BY workflow"_s, {m_key, previous});
    };
    for (QVariant next = workflowAfter(-1); next.isValid(); next = workflowAfter(next.toLongLong()))
        std::ranges::move(runs({.workflow = WorkflowId(next.toLongLong())}, 1), std::back_inserter(latest));
    return latest;
}

std::vector<Job> RepositoryStore::putJobs(const Run& latest, const std::vector<Job>& jobs, bool settled) const
{
    Database& database = m_store->database();
    std::vector<Job> rows;
    database.transaction([&] {
        const std::optional<std::vector<Job>> stored = this->jobs(latest.id);
        rows = stored.value_or(std::vector<Job>());
        const std::size_t known = rows.size();
        mergeRows(rows, jobs);
        markCarriedOver(rows, latest);
        if (rows == stored && jobsState(latest) == (settled ? JobsState::Current : JobsState::Outdated))
            return;
        for (std::size_t position = known; position < rows.size(); ++position)
            database.execute(u"REPLACE INTO job_runs VALUES (?, ?, ?)"_s,
                             {m_key, raw(rows[position].id), raw(latest.id)});
        const qint64 executions = std::ranges::count(rows, false, &Job::isCarriedOver);
        database.execute(u"REPLACE INTO run_jobs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"_s,
                         {m_key, raw(latest.id), raw(latest.workflowId), secondsOf(latest.createdAt), latest.attempt,
                          settled ? stampOf(latest) : QString(), executions, RunDigest::encode(latest, rows),
                          encodeJobs(rows)});
    });
    return rows;
}

std::optional<std::vector<Job>> RepositoryStore::jobs(RunId run) const
{
    const QVariant records = m_store->database().scalar(
        u"SELECT records FROM run_jobs WHERE repository = ? AND run = ?"_s, {m_key, raw(run)});
    return records.isValid() ? decodeJobs(records.toByteArray()) : std::nullopt;
}

std::optional<Job> RepositoryStore::job(JobId id) const
{
    const QVariant run =
        m_store->database().scalar(u"SELECT run FROM job_runs WHERE repository = ? AND job = ?"_s, {m_key, raw(id)});
    const auto rows = run.isValid() ? jobs(RunId(run.toLongLong())) : std::nullopt;
    if (!rows)
        return std::nullopt;
    const auto found = std::ranges::find(*rows, id, &Job::id);
    return found == rows->end() ? std::nullopt : std::optional(*found);
}

RepositoryStore::JobsState RepositoryStore::jobsState(const Run& latest) const
{
    const QVariant stamp =
        m_store->database().scalar(u"SELECT stamp FROM run_jobs WHERE repository = ? AND run = ? AND attempt >= ?"_s,
                                   {m_key, raw(latest.id), latest.attempt});
    if (!stamp.isValid())
        return JobsState::Missing;
    return stamp.toString() == stampOf(latest) ? JobsState::Current : JobsState::Outdated;
}

RepositoryStore::Counts RepositoryStore::counts(Time from) const
{
    Counts counts;
    m_store->database().forEachRow(
        u"SELECT count(*), sum(executions) FROM run_jobs WHERE repository = ? AND created >= ?"_s,
        {m_key, secondsOf(from)}, [&](const QSqlQuery& row) {
            counts = {row.value(0).toLongLong(), row.value(1).toLongLong()};
        });
    return counts;
}

WorkflowHistory RepositoryStore::history(WorkflowId workflow) const
{
    WorkflowHistory history;
    RunDigest digest;
    m_store->database().forEachRow(
        u"SELECT digest FROM run_jobs WHERE repository = ? AND workflow = ? ORDER BY created DESC LIMIT 200"_s,
        {m_key, raw(workflow)}, [&](const QSqlQuery& row) {
            const QByteArray bytes = row.value(0).toByteArray();
            digest.decode(bytes);
            std::ranges::stable_sort(digest.jobs, {}, &DigestedJob::attempt);
            addToHistory(history, digest);
        });
    for (std::vector<PastJob>& past : history.jobs) {
        const auto latestEnd = past.begin() + std::ssize(past) - (past.size() > WorkflowHistory::mostResults);
        std::ranges::stable_sort(past.begin(), latestEnd, std::greater(), &PastJob::startedAt);
    }
    return history;
}

void RepositoryStore::readDigests(Time from, const std::function<void(const RunDigest&)>& read,
                                  const std::stop_token& stop) const
{
    RunDigest digest;
    m_store->database().forEachRow(
        u"SELECT digest FROM run_jobs WHERE repository = ? AND created >= ? ORDER BY created"_s,
        {m_key, secondsOf(from)}, [&](const QSqlQuery& row) {
            throwIfStopped(stop);
            const QByteArray bytes = row.value(0).toByteArray();
            digest.decode(bytes);
            read(digest);
        });
}

} // namespace signalbox
