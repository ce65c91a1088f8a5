#include "app/cli/Command.h"
#include "app/cli/Output.h"
#include "app/startup/OpenProject.h"
#include "model/log/Rules.h"
#include "model/log/Scan.h"
#include "model/project/runs/JobLogs.h"

#include <future>

namespace signalbox {
namespace {

/// Most lines of a log are plain ASCII, which needs no decoding to be safe for a terminal.
void printLogText(std::string_view text)
{
    quint8 unsafe = 0;
    for (const char byte : text)
        unsafe |= (static_cast<quint8>(byte - ' ') > '~' - ' ') & (byte != '\t');
    if (unsafe != 0)
        return printLine(decoded(text));
    printBytes(text);
    printBytes("\n");
}

void printCause(const std::optional<Cause>& cause, bool asJson)
{
    for (const QString& problem : Rules::standard().problems())
        printMessage(problem);
    if (asJson) {
        Json json;
        if (cause) {
            json = {{"line", cause->line > 0 ? Json(cause->line) : Json()},
                    {"text", cause->text},
                    {"class", causeClassName(cause->causeClass)},
                    {"label", cause->label},
                    {"signature", cause->signature},
                    {"presumed", cause->presumed}};
        }
        return printJson({{"cause", json}});
    }
    if (!cause)
        return printLine(u"No failure was found."_s);
    printLine(u"%1 (%2%3)"_s.arg(cause->label, causeClassName(cause->causeClass),
                                 cause->presumed ? u", presumed"_s : QString()));
    printLine(cause->line > 0 ? u"%1: %2"_s.arg(QString::number(cause->line), cause->text) : cause->text);
}

class LogCommand : public Command {
public:
    const char* summary() const override { return "Print a job's log, the cause of its failure, or matching lines"; }

    void declare(Arguments& arguments) override
    {
        arguments.texts("LOG", m_words, "OWNER/REPO JOB_ID, or a FILE", Arguments::Presence::Required);
        arguments.flag("--cause", m_wantsCause, "Print the line that explains the failure");
        arguments.texts("--find", m_find, "Print the lines that hold this text");
        arguments.flag("--regex", m_query.isPattern, "Read the text of --find as an RE2 pattern");
        arguments.flag("--ignore-case", m_ignoresCase, "Let --find ignore case");
        arguments.flag("--no-timestamps", m_hidesTimestamps, "Neither print nor search the timestamps");
    }

    ExitStatus run(const CommonOptions& options) override
    {
        if (m_find.size() + (m_wantsCause ? 1 : 0) > 1)
            throw Failure(Failure::Kind::BadInput, u"Give either --cause or one --find."_s);
        m_query.matchCase = !m_ignoresCase;
        m_query.format = {.timestamps = !m_hidesTimestamps, .rawMarkers = true};
        const bool isFile = m_words.size() == 1 && (!options.demo || m_words[0].toLongLong() == 0);
        const ProjectPtr project = isFile ? nullptr : openRepository(m_words[0], makeServices(options));
        const Job job = isFile ? Job() : project->runs().job(jobId(), {});

        if (m_wantsCause) {
            printCause(isFile ? causeInFile() : causeOfJob(*project, job, {}), options.wantsJson());
            return ExitStatus::Fine;
        }
        const LogFile file(isFile ? m_words[0] : project->runs().logFile(job, {}));
        if (m_find.isEmpty())
            printWhole(file, options.wantsJson());
        else
            printMatches(file, options.wantsJson());
        return ExitStatus::Fine;
    }

private:
    JobId jobId() const
    {
        const qint64 id = m_words.last().toLongLong();
        if (id < 1 || m_words.size() > 2)
            throw Failure(Failure::Kind::BadInput, u"Give OWNER/REPO and a job's id, or one file."_s);
        return JobId{id};
    }

    std::optional<Cause> causeInFile() const
    {
        // The rules compile while the file is read.
        auto rules = std::async(std::launch::async, &Rules::standard);
        const LogFile file(m_words[0]);
        const Outline outline = readOutline(file, {}, {});
        return findCause(file, outline, JobOutcome::Unknown, rules.get(), {});
    }

    void printWhole(const LogFile& file, bool asJson) const
    {
        std::string scratch;
        Json lines = Json::array();
        forEachLine(file.bytes(), [&](std::string_view raw, LinePlace) {
            const std::string_view text = m_query.format.textOf(LogLine(raw), scratch);
            if (asJson)
                lines.push_back(text);
            else
                printLogText(text);
        });
        if (asJson)
            printJson({{"lines", std::move(lines)}});
    }

    void printMatches(const LogFile& file, bool asJson)
    {
        m_query.text = m_find[0];
        const std::vector<SearchHit> hits = LogSearch(m_query).findLines(file, {});
        std::string scratch;
        Json lines = Json::array();
        for (const auto& [place] : hits) {
            if (asJson) {
                lines.push_back(place.line);
            } else {
                printBytes(std::to_string(place.line) + ':');
                printLogText(m_query.format.textOf(LogLine(file.lineAt(place.offset)), scratch));
            }
        }
        if (asJson)
            printJson({{"count", hits.size()}, {"lines", std::move(lines)}});
    }

    QStringList m_words;
    QStringList m_find;
    SearchQuery m_query;
    bool m_wantsCause = false;
    bool m_ignoresCase = false;
    bool m_hidesTimestamps = false;
};

const CommandEntry<LogCommand> logCommand("log");

} // namespace
} // namespace signalbox
