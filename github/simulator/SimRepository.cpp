#include "github/simulator/SimRepository.h"

#include "model/base/Failure.h"
#include "model/project/files/Git.h"

#include <algorithm>

namespace signalbox {

namespace {

qint64 stableNumber(const QString& text, int hexDigits)
{
    return gitObjectId("blob", text.toUtf8()).left(hexDigits).toLongLong(nullptr, 16);
}

} // namespace

WorkflowId simWorkflowId(const QString& path)
{
    return WorkflowId(stableNumber(path, 7) + 1);
}

QString SimRepository::commit(const QString& message, const SimFiles& changes, const QString& branch,
                              std::optional<Time> time)
{
    const QString target = branch.isEmpty() ? defaultBranch : branch;
    SimCommit added{.parent = branches.value(target, branches.value(defaultBranch)),
                    .message = message,
                    .time = time.value_or(systemTime() - std::chrono::days(2))};
    added.files = commits.value(added.parent).files;
    QByteArray content = (added.parent + target + message).toUtf8();
    for (auto change = changes.begin(); change != changes.end(); ++change) {
        content += change.key().toUtf8() + *change;
        if (change->isNull())
            added.files.remove(change.key());
        else
            added.files.insert(change.key(), *change);
    }
    added.sha = gitObjectId("commit", content);
    commits.insert(added.sha, added);
    branches.insert(target, added.sha);
    return added.sha;
}

void SimRepository::tag(const QString& tagName, const QString& ref, SimTag::Kind kind)
{
    const SimCommit* target = findCommit(ref);
    if (!target)
        throw Failure(Failure::Kind::NotFound, u"%1 has no commit to tag as %2."_s.arg(name, tagName));
    tags.insert(tagName, {target->sha, kind, target->time});
}

SimRun& SimRepository::addRun(SimRun run)
{
    if (commits.isEmpty())
        commit(u"Initial commit"_s);
    if (run.branch.isEmpty())
        run.branch = defaultBranch;
    if (run.sha.isEmpty())
        run.sha = findCommit(run.branch) ? findCommit(run.branch)->sha : branches.value(defaultBranch);
    if (run.id == RunId{})
        run.id = RunId(runs.empty() ? stableNumber(name, 2) * 100'000 + 1001 : raw(runs.back().id) + 1);
    if (run.number == 0) {
        const auto earlier = std::ranges::find(runs.rbegin(), runs.rend(), run.path, &SimRun::path);
        run.number = earlier == runs.rend() ? 1 : earlier->number + 1;
    }
    run.createdAt = run.createdAt.value_or(systemTime() - std::chrono::days(1));
    run.start();
    return runs.emplace_back(std::move(run));
}

const SimCommit* SimRepository::findCommit(const QString& ref) const
{
    QString sha = ref.isEmpty() ? branches.value(defaultBranch) : ref;
    const QString qualified = ref.startsWith(u"refs/") ? ref.mid(5) : ref;
    if (tags.contains(ref))
        sha = tags[ref].commit;
    else if (branches.contains(ref))
        sha = branches[ref];
    else if (qualified.startsWith(u"tags/"))
        sha = tags.value(qualified.mid(5)).commit;
    else if (qualified.startsWith(u"heads/"))
        sha = branches.value(qualified.mid(6));
    const auto found = commits.find(sha);
    return found == commits.end() ? nullptr : &*found;
}

SimRun* SimRepository::findRun(RunId run)
{
    const auto found = std::ranges::find(runs, run, &SimRun::id);
    return found == runs.end() ? nullptr : &*found;
}

} // namespace signalbox
