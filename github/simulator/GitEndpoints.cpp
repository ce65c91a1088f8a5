#include "github/simulator/Payloads.h"

#include "model/project/files/Git.h"

#include <QSet>

#include <algorithm>

namespace signalbox {

namespace {

const SimCommit& commitAt(const SimCall& call, const QString& ref)
{
    if (const SimCommit* commit = call.repository.findCommit(ref))
        return *commit;
    throw SimRefusal{404, u"No commit found for the ref "_s + ref};
}

QJsonObject entryPayload(const QString& path, const QString& type, const QByteArray& content)
{
    return {{u"name"_s, path.section(u'/', -1)},
            {u"path"_s, path},
            {u"type"_s, type},
            {u"sha"_s, gitObjectId("blob", content)},
            {u"size"_s, content.size()}};
}

SimReply fileReply(const SimCall& call, const QString& path, const QByteArray& content)
{
    if (call.request.headers.value(u"accept"_s).contains(u".raw"))
        return {.body = content, .contentType = u"application/vnd.github.raw+json"_s};
    constexpr qsizetype lineLength = 60;
    const QByteArray encoded = content.toBase64();
    QByteArray wrapped;
    for (qsizetype offset = 0; offset < encoded.size(); offset += lineLength)
        wrapped += encoded.mid(offset, lineLength) + '\n';
    QJsonObject file = entryPayload(path, u"file"_s, content);
    file.insert(u"encoding", u"base64"_s);
    file.insert(u"content", QString::fromLatin1(wrapped));
    return call.reply(file);
}

SimReply getContents(const SimCall& call)
{
    const SimFiles& files = commitAt(call, call.parameter(u"ref"_s)).files;
    const QString& path = call.captures[0];
    if (files.contains(path))
        return fileReply(call, path, files[path]);
    QJsonArray entries;
    QSet<QString> folders;
    const QString prefix = path + u'/';
    for (auto file = files.lowerBound(prefix); file != files.end() && file.key().startsWith(prefix); ++file) {
        const QString child = file.key().left(file.key().indexOf(u'/', prefix.size()));
        if (child == file.key())
            entries.append(entryPayload(child, u"file"_s, *file));
        else if (!folders.contains(child))
            entries.append(entryPayload(*folders.insert(child), u"dir"_s, {}));
    }
    if (entries.isEmpty())
        throw SimRefusal{};
    return call.reply(entries);
}

SimReply getBlob(const SimCall& call)
{
    QSet<const char*> seen;
    for (const SimCommit& commit : std::as_const(call.repository.commits)) {
        for (auto file = commit.files.begin(); file != commit.files.end(); ++file) {
            if (!seen.contains(file->constData()) && gitObjectId("blob", *file) == call.captures[0])
                return fileReply(call, file.key(), *file);
            seen.insert(file->constData());
        }
    }
    throw SimRefusal{};
}

QJsonObject objectPayload(const QString& type, const QString& sha)
{
    return {{u"type"_s, type}, {u"sha"_s, sha}};
}

QString tagObjectId(const QString& name, const SimTag& tag)
{
    return gitObjectId("tag", (name + tag.commit).toUtf8());
}

/// By name without "refs/".
QMap<QString, QJsonObject> refPayloads(const SimRepository& repository)
{
    QMap<QString, QJsonObject> refs;
    const auto add = [&](const QString& name, const QJsonObject& object) {
        refs.insert(name, {{u"ref"_s, u"refs/"_s + name}, {u"object"_s, object}});
    };
    for (auto branch = repository.branches.begin(); branch != repository.branches.end(); ++branch)
        add(u"heads/"_s + branch.key(), objectPayload(u"commit"_s, *branch));
    for (auto tag = repository.tags.begin(); tag != repository.tags.end(); ++tag) {
        add(u"tags/"_s + tag.key(),
            tag->kind == SimTag::Kind::Annotated ? objectPayload(u"tag"_s, tagObjectId(tag.key(), *tag))
                                                 : objectPayload(u"commit"_s, tag->commit));
    }
    return refs;
}

SimReply listMatchingRefs(const SimCall& call)
{
    const auto refs = refPayloads(call.repository);
    QJsonArray matching;
    for (auto ref = refs.begin(); ref != refs.end(); ++ref) {
        if (ref.key().startsWith(call.captures[0]))
            matching.append(*ref);
    }
    return call.reply(matching);
}

SimReply getRef(const SimCall& call)
{
    const QJsonObject ref = refPayloads(call.repository).value(call.captures[0]);
    if (ref.isEmpty())
        throw SimRefusal{};
    return call.reply(ref);
}

SimReply getTagObject(const SimCall& call)
{
    const auto& tags = call.repository.tags;
    for (auto tag = tags.begin(); tag != tags.end(); ++tag) {
        if (tag->kind == SimTag::Kind::Annotated && tagObjectId(tag.key(), *tag) == call.captures[0]) {
            return call.reply(QJsonObject{{u"tag"_s, tag.key()},
                                          {u"sha"_s, call.captures[0]},
                                          {u"tagger"_s, QJsonObject{{u"date"_s, isoTime(tag->time)}}},
                                          {u"object"_s, objectPayload(u"commit"_s, tag->commit)}});
        }
    }
    throw SimRefusal{};
}

SimReply listTags(const SimCall& call)
{
    const QStringList names = call.repository.tags.keys();
    return call.page(names.size(), [&](qsizetype position) {
        const QJsonObject commit{{u"sha"_s, call.repository.tags[names[position]].commit}};
        return QJsonObject{{u"name"_s, names[position]}, {u"commit"_s, commit}};
    });
}

SimReply getCommit(const SimCall& call)
{
    return call.reply(commitPayload(call, commitAt(call, call.captures[0])));
}

/// Newest first.
QStringList ancestry(const SimCall& call, const QString& ref)
{
    QStringList shas;
    for (QString sha = commitAt(call, ref).sha; !sha.isEmpty(); sha = commitAt(call, sha).parent)
        shas << sha;
    return shas;
}

SimReply listCommits(const SimCall& call)
{
    const Time until = parseTime(call.parameter(u"until"_s)).value_or(Time::max());
    QStringList shas = ancestry(call, call.parameter(u"sha"_s));
    shas.removeIf([&](const QString& sha) { return commitAt(call, sha).time > until; });
    return call.page(shas.size(),
                     [&](qsizetype position) { return commitPayload(call, commitAt(call, shas[position])); });
}

SimReply compareCommits(const SimCall& call)
{
    QStringList behind = ancestry(call, call.captures[0]);
    QStringList ahead = ancestry(call, call.captures[1]);
    while (!behind.isEmpty() && !ahead.isEmpty() && behind.last() == ahead.last()) {
        behind.removeLast();
        ahead.removeLast();
    }
    constexpr qsizetype mostCommits = 250;
    QJsonArray commits;
    for (const QString& sha : ahead.mid(0, mostCommits))
        commits.prepend(commitPayload(call, commitAt(call, sha)));
    const QString status = behind.isEmpty() ? (ahead.isEmpty() ? u"identical"_s : u"ahead"_s)
                                            : (ahead.isEmpty() ? u"behind"_s : u"diverged"_s);
    return call.reply(QJsonObject{{u"status"_s, status},
                                  {u"ahead_by"_s, ahead.size()},
                                  {u"behind_by"_s, behind.size()},
                                  {u"total_commits"_s, ahead.size()},
                                  {u"commits"_s, commits},
                                  {u"html_url"_s, call.webUrl(call.path)}});
}

} // namespace

std::vector<SimEndpoint> gitEndpoints()
{
    const QString get = u"GET"_s;
    return {
        {get, u""_s, [](const SimCall& call) { return call.reply(repositoryPayload(call)); }},
        {get, u"/contents/(.+)"_s, getContents},
        {get, u"/git/blobs/(\\w+)"_s, getBlob},
        {get, u"/git/matching-refs/(.*)"_s, listMatchingRefs},
        {get, u"/git/ref/(.+)"_s, getRef},
        {get, u"/git/tags/(\\w+)"_s, getTagObject},
        {get, u"/tags"_s, listTags},
        {get, u"/commits"_s, listCommits},
        {get, u"/commits/(.+)"_s, getCommit},
        {get, u"/compare/(.+)\\.\\.\\.(.+)"_s, compareCommits},
    };
}

} // namespace signalbox
