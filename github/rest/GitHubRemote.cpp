#include "github/rest/GitHubRemote.h"

#include "github/rest/Payloads.h"
#include "model/base/Text.h"
#include "model/project/files/Git.h"

#include <array>
#include <atomic>

namespace signalbox {
namespace {

using Keep = Resource::Keep;

QString encoded(const QString& text)
{
    return QString::fromLatin1(QUrl::toPercentEncoding(text));
}

/// A path or a ref, whose slashes stay.
QString encodedPath(const QString& text)
{
    if (text.split(u'/').contains(".."_L1))
        throw Failure(Failure::Kind::BadInput, u"“%1” is no name of a file, branch or tag."_s.arg(text));
    return QString::fromLatin1(QUrl::toPercentEncoding(text, "/"));
}

template <typename Id>
QString idText(Id id)
{
    return QString::number(raw(id));
}

Keep keepAt(const QString& ref)
{
    return isObjectId(ref) ? Keep::Unchanging : Keep::Yes;
}

QString queryFor(const RunFilter& filter, int pageSize)
{
    QString query = u"?per_page=%1&exclude_pull_requests=true"_s.arg(pageSize);
    const auto add = [&](const char* name, const QString& value) {
        if (!value.isEmpty())
            query += u'&' + QLatin1StringView(name) + u'=' + encoded(value);
    };
    add("branch", filter.branch);
    add("event", filter.event);
    add("status", filter.status);
    add("head_sha", filter.sha);
    if (filter.createdFrom && filter.createdUntil)
        add("created", isoTime(*filter.createdFrom) + u".."_s + isoTime(*filter.createdUntil));
    else if (filter.createdFrom)
        add("created", u">="_s + isoTime(*filter.createdFrom));
    else if (filter.createdUntil)
        add("created", u"<="_s + isoTime(*filter.createdUntil));
    return query;
}

class GitHubRemote : public Remote {
public:
    GitHubRemote(std::shared_ptr<ApiHost> host, std::shared_ptr<Store> store, bool offline, const QString& fullName)
        : m_client(std::move(host), std::move(store), offline)
        , m_name(fullName)
        , m_root(u"/repos/"_s + fullName.toLower())
    {
    }

    Repository repository(const Access& access) override
    {
        Repository found = m_client.get({m_root, m_name}, payload::repository, access);
        if (found.fullName.isEmpty())
            found.fullName = m_name;
        return found;
    }

    std::vector<ListedWorkflow> workflows(const Access& access) override
    {
        return m_client.getAll(at(u"/actions/workflows?per_page=100"_s, u"the workflows"_s), payload::workflows,
                               access);
    }

    void runs(const RunFilter& filter, int pageSize, const RunPageReader& read, const Access& access) override
    {
        const QString scope = filter.workflow ? u"/actions/workflows/"_s + idText(*filter.workflow) : u"/actions"_s;
        m_client.forEachPage(at(scope + u"/runs"_s + queryFor(filter, pageSize), u"the runs"_s, Keep::Briefly),
                             payload::runs, read, access);
    }

    Run run(RunId id, std::optional<int> attempt, const Access& access) override
    {
        return m_client.get(at(runPath(id, attempt), u"run "_s + idText(id), Keep::Briefly), payload::run, access);
    }

    /// Big pages of jobs can fail every time where smaller ones work. The size that worked is kept for the next run.
    std::vector<Job> jobs(RunId run, std::optional<int> attempt, const Access& access) override
    {
        constexpr int smallestPage = 25;
        const auto parse = [&](const QByteArray& body) { return payload::jobs(body, run, attempt.value_or(1)); };
        for (int size = m_jobPageSize;; size /= 2) {
            const QString query = u"/jobs?per_page=%1%2"_s.arg(size).arg(attempt ? u""_s : u"&filter=all"_s);
            Resource pages = at(runPath(run, attempt) + query, u"the jobs of run "_s + idText(run),
                                attempt ? Keep::Briefly : Keep::No);
            if (size > smallestPage)
                pages.mostTries = 3;
            try {
                std::vector<Job> all = m_client.getAll(pages, parse, access);
                // A list that fits one page has not shown that the size was to blame.
                if (std::ssize(all) > size)
                    m_jobPageSize = size;
                return all;
            } catch (const ServerFailure&) {
                if (size <= smallestPage)
                    throw;
            }
        }
    }

    Job job(JobId id, const Access& access) override
    {
        return m_client.get(at(u"/actions/jobs/"_s + idText(id), u"job "_s + idText(id)), payload::job, access);
    }

    void downloadLog(JobId job, const QString& path, const DownloadProgress& progress, const Access& access) override
    {
        m_client.download(at(u"/actions/jobs/%1/logs"_s.arg(raw(job)), u"the log of job "_s + idText(job)), path,
                          progress, access);
    }

    std::vector<Annotation> annotations(JobId job, const Access& access) override
    {
        return m_client.getAll(
            at(u"/check-runs/%1/annotations?per_page=100"_s.arg(raw(job)), u"the annotations of job "_s + idText(job)),
            payload::annotations, access);
    }

    std::vector<Artifact> artifacts(RunId run, const Access& access) override
    {
        return m_client.getAll(
            at(runPath(run) + u"/artifacts?per_page=100"_s, u"the artifacts of run "_s + idText(run)),
            payload::artifacts, access);
    }

    std::vector<PendingDeployment> pendingDeployments(RunId run, const Access& access) override
    {
        return m_client.get(at(runPath(run) + u"/pending_deployments"_s, u"the approvals of run "_s + idText(run)),
                            payload::pendingDeployments, access);
    }

    std::vector<RegisteredRunner> runners(const Access& access) override
    {
        std::vector<RegisteredRunner> all;
        const std::array owners{m_root, u"/orgs/"_s + m_name.section(u'/', 0, 0)};
        for (std::size_t owner = 0; owner < owners.size(); ++owner) {
            if (m_runnersRefused.at(owner))
                continue;
            const Resource pages{owners.at(owner) + u"/actions/runners?per_page=100"_s, u"the runners"_s,
                                 Keep::Briefly};
            const auto listed = attempt([&] { return m_client.getAll(pages, payload::runners, access); });
            if (listed)
                all.insert(all.end(), listed->begin(), listed->end());
            else if (meansNoRights(listed.failure()))
                m_runnersRefused.at(owner) = true;
            else
                throw Failure(listed.failure());
        }
        return all;
    }

    std::vector<FolderEntry> folder(const QString& path, const QString& ref, const Access& access) override
    {
        const QString query = ref.isEmpty() ? QString() : u"?ref="_s + encoded(ref);
        const Resource listing = at(u"/contents/"_s + encodedPath(path) + query,
                                    ref.isEmpty() ? path : u"%1 at %2"_s.arg(path, ref), keepAt(ref));
        const auto entries = attempt([&] { return m_client.get(listing, payload::folder, access); });
        if (entries)
            return *entries;
        const Failure& failure = entries.failure();
        if (failure.kind != Failure::Kind::NotFound || failure.message.contains(u"No commit found"))
            throw Failure(failure);
        return {};
    }

    QByteArray blob(const QString& blobId, const Access& access) override
    {
        Resource content = at(u"/git/blobs/"_s + encoded(blobId), u"a workflow file"_s, Keep::No);
        content.isRaw = true;
        return m_client.get(
            content, [](const QByteArray& body) { return body; }, access);
    }

    std::vector<Tag> tags(const Access& access) override
    {
        return m_client.getAll(at(u"/tags?per_page=100"_s, u"the tags"_s), payload::tags, access);
    }

    QStringList branches(const QString& prefix, const Access& access) override
    {
        QStringList names;
        const Resource refs = at(u"/git/matching-refs/heads/"_s + encodedPath(prefix), u"the branches"_s);
        for (const QString& ref : m_client.getAll(refs, payload::refNames, access))
            names << ref.section(u'/', 2);
        return names;
    }

    QString branchHead(const QString& branch, const Access& access) override
    {
        return m_client.get(at(u"/git/ref/heads/"_s + encodedPath(branch), u"branch "_s + branch), payload::refTarget,
                            access);
    }

    Commit commit(const QString& ref, const Access& access) override
    {
        return m_client.get(at(u"/commits/"_s + encodedPath(ref), u"commit "_s + ref, keepAt(ref)), payload::commit,
                            access);
    }

    QString defaultBranchAt(Time time, const Access& access) override
    {
        const Resource latest =
            at(u"/commits?per_page=1&until="_s + encoded(isoTime(time)), u"the commits"_s, Keep::Unchanging);
        const std::vector<Commit> commits = m_client.get(latest, payload::commits, access);
        if (commits.empty())
            throw Failure(Failure::Kind::NotFound, u"%1 had no commit at %2."_s.arg(m_name, isoTime(time)));
        return commits.front().sha;
    }

    Comparison compare(const QString& base, const QString& head, const Access& access) override
    {
        const Resource range = at(u"/compare/%1...%2"_s.arg(encodedPath(base), encodedPath(head)),
                                  u"the commits from %1 to %2"_s.arg(base, head), std::min(keepAt(base), keepAt(head)));
        return m_client.get(range, payload::comparison, access);
    }

    void rerunJob(JobId job, const Access& access) override
    {
        post(u"/actions/jobs/%1/rerun"_s.arg(raw(job)), u"re-run the job"_s, access);
    }

    void rerunFailedJobs(RunId run, const Access& access) override
    {
        post(runPath(run) + u"/rerun-failed-jobs"_s, u"re-run the failed jobs"_s, access);
    }

    void rerunAllJobs(RunId run, const Access& access) override
    {
        post(runPath(run) + u"/rerun"_s, u"re-run the jobs"_s, access);
    }

    void cancel(RunId run, const Access& access) override
    {
        post(runPath(run) + u"/cancel"_s, u"cancel the run"_s, access);
    }

    void dispatch(const QString& workflow, const QString& ref, const QMap<QString, QString>& inputs,
                  const Access& access) override
    {
        post(u"/actions/workflows/%1/dispatches"_s.arg(encoded(workflow)), u"start "_s + workflow, access,
             payload::dispatchRequest(ref, inputs));
    }

    QString server() const override { return m_client.host().base().authority(); }
    HostState state() const override { return m_client.host().state(); }

private:
    static QString runPath(RunId run, std::optional<int> attempt = {})
    {
        return u"/actions/runs/"_s + idText(run) + (attempt ? u"/attempts/%1"_s.arg(*attempt) : QString());
    }

    bool meansNoRights(const Failure& failure) const
    {
        return failure.kind == Failure::Kind::Forbidden || failure.kind == Failure::Kind::NotFound
            || (failure.kind == Failure::Kind::Unauthorized && state().hasToken == false);
    }

    Resource at(const QString& target, const QString& what, Keep keep = Keep::Yes) const
    {
        return {m_root + target, u"%1 in %2"_s.arg(what, m_name), keep};
    }

    void post(const QString& target, const QString& deed, const Access& access, const QByteArray& body = "{}")
    {
        m_client.post(m_root + target, body, deed, access);
    }

    RestClient m_client;
    const QString m_name;
    const QString m_root;
    std::atomic_int m_jobPageSize = largestPage;
    std::array<std::atomic_bool, 2> m_runnersRefused{};
};

} // namespace

std::unique_ptr<Remote> makeGitHubRemote(std::shared_ptr<ApiHost> host, std::shared_ptr<Store> store, bool offline,
                                         const QString& fullName)
{
    return std::make_unique<GitHubRemote>(std::move(host), std::move(store), offline, fullName);
}

} // namespace signalbox
