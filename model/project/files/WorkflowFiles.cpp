#include "model/project/files/WorkflowFiles.h"

#include "model/base/Files.h"
#include "model/base/Parallel.h"
#include "model/base/Text.h"
#include "model/project/Project.h"

#include <QDir>

#include <map>

namespace signalbox {
namespace {

constexpr qsizetype parsedBytesKept = 32 << 20;

WorkflowPtr unreadableWorkflow(const FileKey& key, const Failure& failure)
{
    auto workflow = std::const_pointer_cast<Workflow>(readWorkflow(key, {}));
    workflow->problems = {workflow->problemAt({}, Problem::Severity::Error, u"unreadable"_s, failure.message)};
    return workflow;
}

qsizetype sizeOfWorkflow(const WorkflowPtr& workflow)
{
    return workflow->bytes().size();
}

bool meansAway(const Failure& failure)
{
    using enum Failure::Kind;
    return failure.kind == Unreachable || failure.kind == RateLimited || failure.kind == Unauthorized;
}

using CalleeSource = std::function<WorkflowPtr(const FileKey&, const Access&)>;

/// Reads each file once, however many threads ask. Once GitHub is found to be away, what is stored has to do.
class RememberingReader {
public:
    RememberingReader(CalleeSource source, Access access)
        : m_source(std::move(source))
        , m_access(std::move(access))
    {
    }

    Result<WorkflowPtr> read(const FileKey& key)
    {
        std::unique_lock lock(m_mutex);
        Answer& answer = m_answers[key.display()];
        lock.unlock();
        const std::lock_guard onlyReader(answer.mutex);
        if (!answer.result)
            answer.result = readOnce(key);
        return *answer.result;
    }

private:
    struct Answer {
        std::mutex mutex;
        std::optional<Result<WorkflowPtr>> result;
    };

    Result<WorkflowPtr> readOnce(const FileKey& key)
    {
        std::unique_lock lock(m_mutex);
        std::optional<Failure> away = m_away;
        lock.unlock();
        if (!away) {
            Result<WorkflowPtr> fresh = attempt([&] { return m_source(key, m_access); });
            if (fresh || !meansAway(fresh.failure()))
                return fresh;
            lock.lock();
            m_away = away = fresh.failure();
            lock.unlock();
        }
        Result<WorkflowPtr> stored = attempt([&] { return m_source(key, m_access.stored()); });
        return stored || stored.failure().kind != Failure::Kind::Offline ? stored : *away;
    }

    const CalleeSource m_source;
    const Access m_access;
    std::mutex m_mutex;
    std::map<QString, Answer> m_answers;
    std::optional<Failure> m_away;
};

CalleeReader remembering(CalleeSource source, const Access& access)
{
    return [reader = std::make_shared<RememberingReader>(std::move(source), access)](const FileKey& key) {
        if (key.path.split(u'/').contains(".."_L1) || (!key.isLocal() && !isFullName(key.repository)))
            return Result<WorkflowPtr>({Failure::Kind::BadInput, u"%1 names no workflow."_s.arg(key.display())});
        return reader->read(key);
    };
}

} // namespace

/// The first thread that asks parses it, and any others wait.
class WorkflowFiles::ParsedOnce {
public:
    ParsedOnce(FileKey key, QByteArray bytes)
        : m_key(std::move(key))
        , m_bytes(std::move(bytes))
    {
    }

    WorkflowPtr workflow()
    {
        std::call_once(m_parsed, [this] { m_workflow = readWorkflow(m_key, m_bytes); });
        return m_workflow;
    }

private:
    const FileKey m_key;
    const QByteArray m_bytes;
    std::once_flag m_parsed;
    WorkflowPtr m_workflow;
};

WorkflowFiles::WorkflowFiles(Project& project)
    : m_project(project)
    , m_commits(project)
    , m_parsed(parsedBytesKept)
{
}

WorkflowPtr WorkflowFiles::parse(const FileKey& key, const QString& version, const std::function<QByteArray()>& bytes)
{
    const QString cacheKey = version + u' ' + key.display();
    std::unique_lock lock(m_mutex);
    const auto known = [&] { return m_parsed.contains(cacheKey) ? *m_parsed.object(cacheKey) : nullptr; };
    std::shared_ptr<ParsedOnce> file = known();
    if (!file) {
        lock.unlock();
        const QByteArray content = bytes();
        lock.lock();
        file = known() ? known() : std::make_shared<ParsedOnce>(key, content);
        m_parsed.insert(cacheKey, new std::shared_ptr(file), content.size() + 1);
    }
    lock.unlock();
    return file->workflow();
}

WorkflowPtr WorkflowFiles::readFromDisk(const FileKey& key, const QString& file)
{
    // One byte past the limit is enough to be refused for it.
    const QByteArray bytes = readFile(file, YamlDocument::mostBytes + 1);
    return parse(key, QString::number(qHash(bytes)), [&] { return bytes; });
}

WorkflowPtr WorkflowFiles::readFromCommit(const FileKey& key, const QString& ref, const Access& access)
{
    const QString repository = sameIgnoringCase(key.repository, m_project.fullName()) ? QString() : key.repository;
    const std::optional<FolderEntry> file = m_commits.find(repository, ref, key.path, access);
    if (!file) {
        const QString where = ref.isEmpty() ? u"the default branch"_s : ref;
        throw Failure(Failure::Kind::NotFound,
                      repository.isEmpty()
                          ? u"There is no %1 at %2."_s.arg(key.path, where)
                          : u"%1 has no %2 at %3, or you may not see it."_s.arg(repository, key.path, where));
    }
    return parse(key, file->blobId, [&] { return m_commits.content(repository, *file, access); });
}

WorkflowPtr WorkflowFiles::readElsewhere(const FileKey& key, const QString& ref, const Access& access)
{
    const QString& remoteRoot = m_project.services().remoteRoot;
    const QString file = u"%1/%2/%3"_s.arg(remoteRoot, key.repository, key.path);
    if (!remoteRoot.isEmpty() && QFileInfo::exists(file))
        return readFromDisk(key, file);
    Result<WorkflowPtr> fetched = attempt([&] { return readFromCommit(key, ref, access); });
    if (fetched)
        return *fetched;
    if (fetched.failure().kind == Failure::Kind::Offline)
        throw Failure(Failure::Kind::Offline, u"It is in %1, and has not been fetched."_s.arg(key.repository));
    throw Failure(fetched.failure());
}

QStringList WorkflowFiles::currentPaths(const Access& access)
{
    const Target& target = m_project.target();
    QStringList paths;
    if (!target.onlyFile.isEmpty()) {
        paths << target.onlyFile;
    } else if (m_project.hasCheckout()) {
        for (const QString& name : workflowFileNames(pathOnDisk(target.workflowFolder)))
            paths << (target.workflowFolder.isEmpty() ? name : target.workflowFolder + u'/' + name);
    } else {
        // A repository that does not exist would pass for one without workflows.
        m_project.repository(access);
        for (const FolderEntry& file : m_commits.list({}, {}, access))
            paths << file.path;
    }
    return paths;
}

WorkflowPtr WorkflowFiles::readCurrent(const QString& path, const Access& access)
{
    throwIfStopped(access.stop);
    const FileKey key{path};
    std::unique_lock lock(m_mutex);
    if (WorkflowPtr edited = m_overrides.value(path))
        return edited;
    lock.unlock();
    if (!m_project.hasCheckout())
        return readFromCommit(key, {}, access);
    const Result<WorkflowPtr> read = attempt([&] { return readFromDisk(key, pathOnDisk(path)); });
    return read ? *read : unreadableWorkflow(key, read.failure());
}

std::vector<WorkflowPtr> WorkflowFiles::current(const Access& access)
{
    return mapInParallel(
        currentPaths(access), [&](const QString& path) { return readCurrent(path, access); },
        [this](const QString& path) { return sizeOnDisk(path); });
}

WorkflowPtr WorkflowFiles::find(const QString& nameOrPath, const Access& access)
{
    const QString name = QFileInfo(nameOrPath).fileName();
    for (const QString& path : currentPaths(access)) {
        if (path.section(u'/', -1) == name)
            return readCurrent(path, access);
    }
    throw Failure(Failure::Kind::BadInput, u"%1 has no workflow %2."_s.arg(m_project.target().title(), nameOrPath));
}

std::vector<WorkflowPtr> WorkflowFiles::allAt(const QString& ref, const Access& access)
{
    return mapInParallel(m_commits.list({}, ref, access),
                         [&](const FolderEntry& file) { return at(ref, file.path, access); });
}

WorkflowPtr WorkflowFiles::at(const QString& ref, const QString& path, const Access& access)
{
    throwIfStopped(access.stop);
    return readFromCommit({path}, ref, access);
}

CalleeReader WorkflowFiles::calleeReader(const Access& access)
{
    const auto read = [this](const FileKey& key, const Access& allowed) {
        if (!key.isLocal())
            return readElsewhere(key, key.ref, allowed);
        if (!m_project.hasCheckout())
            return readCurrent(key.path, allowed);
        const QString path = m_project.target().workflowFolder.isEmpty() ? key.fileName() : key.path;
        if (!QFileInfo(pathOnDisk(path)).isFile())
            throw Failure(Failure::Kind::NotFound, u"There is no file %1."_s.arg(path));
        return readCurrent(path, allowed);
    };
    return remembering(read, access);
}

CalleeReader WorkflowFiles::calleeReaderAt(const QString& ref, const Access& access,
                                           std::vector<ReferencedWorkflow> used)
{
    const auto read = [this, ref, used = std::move(used)](const FileKey& key, const Access& allowed) {
        if (key.isLocal())
            return at(ref, key.path, allowed);
        // A file that its own repository calls with `./` is listed under the commit instead of the caller's ref.
        const QString file = key.repository + u'/' + key.path + u'@';
        QString commit;
        for (const ReferencedWorkflow& workflow : used) {
            if (workflow.path.startsWith(file, Qt::CaseInsensitive)
                && (commit.isEmpty() || workflow.path.endsWith(key.ref)))
                commit = workflow.sha;
        }
        return readElsewhere(key, commit.isEmpty() ? key.ref : commit, allowed);
    };
    return remembering(read, access);
}

std::vector<PlanPtr> WorkflowFiles::plans(const std::vector<WorkflowPtr>& workflows, const PlanOptions& options,
                                          const Access& access)
{
    const CalleeReader readCallee = calleeReader(access);
    return mapInParallel(
        workflows,
        [&](const WorkflowPtr& workflow) {
            PlanPtr plan = std::make_shared<Plan>(makePlan(workflow, readCallee, options));
            throwIfStopped(access.stop);
            return plan;
        },
        sizeOfWorkflow);
}

std::vector<Problem> WorkflowFiles::problems(const std::vector<WorkflowPtr>& workflows, const Access& access)
{
    const CalleeReader readCallee = calleeReader(access);
    const auto check = [&](const WorkflowPtr& workflow) { return findProblems(workflow, readCallee); };
    std::vector<Problem> all;
    for (const std::vector<Problem>& found : mapInParallel(workflows, check, sizeOfWorkflow))
        all.insert(all.end(), found.begin(), found.end());
    sortProblems(all);
    return all;
}

void WorkflowFiles::setOverride(const QString& path, WorkflowPtr workflow)
{
    const std::lock_guard lock(m_mutex);
    m_overrides[path] = std::move(workflow);
}

qint64 WorkflowFiles::sizeOnDisk(const QString& path) const
{
    return QFileInfo(pathOnDisk(path)).size();
}

QString WorkflowFiles::pathOnDisk(const QString& path) const
{
    return m_project.hasCheckout() ? QDir::cleanPath(m_project.target().root + u'/' + path) : QString();
}

} // namespace signalbox
