#include "github/rest/Payloads.h"

#include "model/base/Text.h"

#include <nlohmann/json.hpp>

namespace signalbox::payload {
namespace {

using Document = nlohmann::json;

Failure garbled()
{
    return {Failure::Kind::Unreachable, u"The reply was not what GitHub's API sends"_s};
}

/// A place in a document, which may not exist.
class Field {
public:
    explicit Field(const Document* node)
        : m_node(node)
    {
    }

    Field operator[](const char* key) const
    {
        if (!m_node || !m_node->is_object())
            return Field(nullptr);
        const auto found = m_node->find(key);
        return Field(found == m_node->end() ? nullptr : &*found);
    }

    QString text() const
    {
        return m_node && m_node->is_string() ? QString::fromStdString(m_node->get_ref<const std::string&>())
                                             : QString();
    }

    template <typename T = int>
    T number(T otherwise = {}) const
    {
        return m_node && m_node->is_number_integer() ? static_cast<T>(m_node->get<qint64>()) : otherwise;
    }

    std::optional<bool> flag() const
    {
        return m_node && m_node->is_boolean() ? std::optional(m_node->get<bool>()) : std::nullopt;
    }

    std::optional<Time> time() const { return parseTime(text()); }
    bool isList() const { return m_node && m_node->is_array(); }

    template <typename Read>
    auto list(Read read) const
    {
        std::vector<std::invoke_result_t<Read, Field>> items;
        if (isList()) {
            for (const Document& item : *m_node)
                items.push_back(read(Field(&item)));
        }
        return items;
    }

    QStringList texts(const std::function<QString(Field)>& read = &Field::text) const
    {
        const std::vector<QString> items = list(read);
        return {items.begin(), items.end()};
    }

private:
    const Document* m_node;
};

template <typename Read>
auto readBody(const QByteArray& body, Read read)
{
    const Document document = Document::parse(body.cbegin(), body.cend(), nullptr, false);
    if (!document.is_structured())
        throw garbled();
    return read(Field(&document));
}

/// `key` is null for a bare array.
template <typename Read>
auto readList(const QByteArray& body, const char* key, Read read)
{
    return readBody(body, [&](Field root) {
        const Field items = key ? root[key] : root;
        if (!items.isList())
            throw garbled();
        return items.list(read);
    });
}

Run runFrom(Field in)
{
    const Time createdAt = in["created_at"].time().value_or(in["run_started_at"].time().value_or(Time()));
    const QString path = in["path"].text();
    return {.id = in["id"].number<RunId>(),
            .workflowId = in["workflow_id"].number<WorkflowId>(),
            .number = in["run_number"].number(),
            .attempt = std::max(1, in["run_attempt"].number()),
            .name = in["name"].text(),
            .title = in["display_title"].text(),
            .path = path.section(u'@', 0, 0),
            .event = in["event"].text(),
            .statusText = in["status"].text(),
            .conclusionText = in["conclusion"].text(),
            .branch = in["head_branch"].text(),
            .sha = in["head_sha"].text(),
            .commitMessage = in["head_commit"]["message"].text(),
            .headRepository = in["head_repository"]["full_name"].text(),
            .actor = in["actor"]["login"].text(),
            .createdAt = createdAt,
            .startedAt = in["run_started_at"].time().value_or(createdAt),
            .updatedAt = in["updated_at"].time().value_or(createdAt),
            .url = in["html_url"].text(),
            .referencedWorkflows = in["referenced_workflows"].list([](Field used) {
                return ReferencedWorkflow{used["path"].text(), used["sha"].text()};
            })};
}

Step stepFrom(Field in)
{
    const QString status = in["status"].text();
    // For a step, "pending" only means that it has not begun.
    return {in["number"].number(), in["name"].text(),
            status == u"pending" ? Status::Queued : statusFrom(status, in["conclusion"].text()),
            in["started_at"].time(), in["completed_at"].time()};
}

Job jobFrom(Field in, RunId run, int attempt)
{
    return {.id = in["id"].number<JobId>(),
            .runId = in["run_id"].number(run),
            .attempt = in["run_attempt"].number(attempt),
            .name = in["name"].text(),
            .statusText = in["status"].text(),
            .conclusionText = in["conclusion"].text(),
            .createdAt = in["created_at"].time(),
            .startedAt = in["started_at"].time(),
            .completedAt = in["completed_at"].time(),
            .labels = in["labels"].texts(),
            .runnerName = in["runner_name"].text(),
            .runnerGroup = in["runner_group_name"].text(),
            .url = in["html_url"].text(),
            .steps = in["steps"].list(stepFrom)};
}

Commit commitFrom(Field in)
{
    const QString login = in["author"]["login"].text();
    return {in["sha"].text(), in["commit"]["message"].text(),
            login.isEmpty() ? in["commit"]["author"]["name"].text() : login, in["commit"]["committer"]["date"].time(),
            in["html_url"].text()};
}

} // namespace

Repository repository(const QByteArray& body)
{
    return readBody(body, [](Field in) {
        if (in["id"].number<qint64>() == 0)
            throw garbled();
        return Repository{in["id"].number<qint64>(), in["full_name"].text(), in["default_branch"].text(),
                          in["archived"].flag() == true, in["permissions"]["push"].flag()};
    });
}

std::vector<ListedWorkflow> workflows(const QByteArray& body)
{
    return readList(body, "workflows", [](Field in) {
        return ListedWorkflow{in["id"].number<WorkflowId>(), in["name"].text(), in["path"].text(), in["state"].text()};
    });
}

Run run(const QByteArray& body)
{
    Run read = readBody(body, runFrom);
    if (read.id == RunId())
        throw garbled();
    return read;
}

std::vector<Run> runs(const QByteArray& body)
{
    std::vector<Run> read = readList(body, "workflow_runs", runFrom);
    std::erase_if(read, [](const Run& run) { return run.id == RunId(); });
    return read;
}

std::vector<Job> jobs(const QByteArray& body, RunId run, int attempt)
{
    std::vector<Job> read = readList(body, "jobs", [&](Field in) { return jobFrom(in, run, attempt); });
    std::erase_if(read, [](const Job& job) { return job.id == JobId(); });
    return read;
}

Job job(const QByteArray& body)
{
    return readBody(body, [](Field in) { return jobFrom(in, {}, 1); });
}

std::vector<Annotation> annotations(const QByteArray& body)
{
    return readList(body, nullptr, [](Field in) {
        return Annotation{in["annotation_level"].text(), in["title"].text(), in["message"].text(), in["path"].text(),
                          in["start_line"].number()};
    });
}

std::vector<Artifact> artifacts(const QByteArray& body)
{
    return readList(body, "artifacts", [](Field in) {
        return Artifact{in["id"].number<qint64>(), in["name"].text(), in["size_in_bytes"].number<qint64>(),
                        in["expired"].flag() == true};
    });
}

std::vector<PendingDeployment> pendingDeployments(const QByteArray& body)
{
    return readList(body, nullptr, [](Field in) {
        const auto nameOf = [](Field entry) {
            const QString login = entry["reviewer"]["login"].text();
            return login.isEmpty() ? entry["reviewer"]["name"].text() : login;
        };
        PendingDeployment deployment{in["environment"]["name"].text(), in["reviewers"].texts(nameOf),
                                     in["current_user_can_approve"].flag() == true};
        const std::optional<Time> timerBegan = in["wait_timer_started_at"].time();
        if (const int minutes = in["wait_timer"].number(); minutes > 0 && timerBegan)
            deployment.waitsUntil = *timerBegan + std::chrono::minutes(minutes);
        return deployment;
    });
}

std::vector<RegisteredRunner> runners(const QByteArray& body)
{
    return readList(body, "runners", [](Field in) {
        return RegisteredRunner{in["name"].text(), in["status"].text() == u"online", in["busy"].flag() == true};
    });
}

std::vector<FolderEntry> folder(const QByteArray& body)
{
    std::vector<FolderEntry> entries = readBody(body, [](Field root) {
        return root.list([](Field in) {
            return in["type"].text() == u"file" ? FolderEntry{in["path"].text(), in["sha"].text()} : FolderEntry();
        });
    });
    std::erase_if(entries, [](const FolderEntry& entry) { return entry.path.isEmpty(); });
    return entries;
}

std::vector<Tag> tags(const QByteArray& body)
{
    return readList(body, nullptr, [](Field in) { return Tag{in["name"].text(), in["commit"]["sha"].text()}; });
}

std::vector<QString> refNames(const QByteArray& body)
{
    return readList(body, nullptr, [](Field in) { return in["ref"].text(); });
}

QString refTarget(const QByteArray& body)
{
    return readBody(body, [](Field in) { return in["object"]["sha"].text(); });
}

Commit commit(const QByteArray& body)
{
    return readBody(body, commitFrom);
}

std::vector<Commit> commits(const QByteArray& body)
{
    return readList(body, nullptr, commitFrom);
}

Comparison comparison(const QByteArray& body)
{
    return readBody(body, [](Field in) {
        return Comparison{in["total_commits"].number(), in["commits"].list(commitFrom)};
    });
}

QString login(const QByteArray& body)
{
    return readBody(body, [](Field in) { return in["login"].text(); });
}

QString errorMessage(const QByteArray& body)
{
    const auto message = attempt([&] { return readBody(body, [](Field in) { return in["message"].text(); }); });
    return message ? message->simplified().left(400) : QString();
}

QByteArray dispatchRequest(const QString& ref, const QMap<QString, QString>& inputs)
{
    Document request{{"ref", ref.toStdString()}, {"inputs", Document::object()}};
    for (const auto& [name, value] : inputs.asKeyValueRange())
        request["inputs"][name.toStdString()] = value.toStdString();
    return QByteArray::fromStdString(request.dump());
}

} // namespace signalbox::payload
