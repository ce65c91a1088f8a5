#include "app/cli/Command.h"
#include "app/cli/Output.h"
#include "model/base/Files.h"
#include "model/edit/Diff.h"
#include "model/edit/Draft.h"
#include "model/edit/Effects.h"
#include "model/edit/WrittenMatrix.h"

#include <QFileInfo>

namespace signalbox {
namespace {

constexpr const char* editForms = "EDIT is one of:\n"
                                  "  add-value AXIS V [--like OLD]   remove-value AXIS V   rename-value AXIS OLD NEW\n"
                                  "  add-axis AXIS V...              remove-axis AXIS      rename-axis OLD NEW\n"
                                  "  exclude K=V...                  include K=V...        restore K=V...";

Value::Members pairsIn(const QStringList& words)
{
    Value::Members pairs;
    for (const QString& word : words) {
        if (word.indexOf(u'=') < 1)
            throw refusal(u"Expected KEY=VALUE, not %1."_s.arg(word));
        pairs.emplace_back(word.section(u'=', 0, 0), word.section(u'=', 1));
    }
    return pairs;
}

/// From the repository's root, where `git apply` is run.
QString pathInPatch(const QString& file)
{
    const QString absolute = QFileInfo(file).absoluteFilePath();
    const qsizetype folder = absolute.lastIndexOf("/.github/workflows/"_L1);
    return folder < 0 ? QFileInfo(file).fileName() : absolute.sliced(folder + 1);
}

class MatrixCommand : public Command {
public:
    const char* summary() const override { return "Edit a job's matrix, changing only the bytes that must change"; }

    void declare(Arguments& arguments) override
    {
        arguments.text("FILE", m_file, "A workflow file", Arguments::Presence::Required);
        arguments.text("JOB", m_job, "The job's id", Arguments::Presence::Required);
        arguments.texts("EDIT", m_words, "What to change", Arguments::Presence::Required);
        arguments.text("--like", m_like, "With add-value: copy this value's include and exclude entries");
        arguments.flag("--respell", m_respells, "With --like: in the copies, also change py313 to py314 and the like");
        arguments.flag("--write", m_writes, "Change the file, besides printing the diff");
        arguments.flag("--force", m_forces, "Change even a generated file");
        arguments.footer(editForms);
    }

    ExitStatus run(const CommonOptions& options) override
    {
        const FileKey key{pathInPatch(m_file)};
        const WorkflowPtr before = readWorkflow(key, readFile(m_file, YamlDocument::mostBytes + 1));
        const MatrixSite site = matrixSiteOf(*before, m_job);
        const MatrixEdit change = chosenEdit(writtenMatrix(*before, site));
        const Result<EditedFile> edited = attempt([&] { return applyEdit(*before, site, change); });
        if (!edited)
            throw refusal(u"%1: %2"_s.arg(m_file, edited.failure().message));

        if (before->isGenerated && m_writes && !m_forces)
            throw refusal(generatedWarning(*before) + u" Add --force to change it all the same."_s);
        if (before->isGenerated)
            m_notes << generatedWarning(*before);
        if (!edited->otherJobs.isEmpty())
            m_notes << u"Through an anchor, this also changes %1."_s.arg(listed(edited->otherJobs, 20));
        for (const EditWarning& warning : warningsAfterEdit(*before, *edited->file))
            m_notes << warning.message;
        if (m_writes)
            saveDraft(m_file, {before, edited->file});

        const QByteArray patch = patchFor(key.path, before->bytes(), edited->file->bytes());
        if (options.wantsJson())
            printJson({{"diff", patch.toStdString()}, {"written", m_writes}, {"notes", m_notes}});
        else
            printBytes(patch);
        for (const QString& note : std::as_const(m_notes))
            printMessage(note);
        return ExitStatus::Fine;
    }

private:
    edit::AddValue addition(const Value& matrix)
    {
        edit::AddValue change{m_words[1], m_words[2]};
        if (m_like.isEmpty())
            return change;
        change.like = m_like;
        const QMap<QString, QString> respellings = respellingsFor(matrix, change.axis, m_like, change.text);
        if (m_respells)
            change.respellings = respellings;
        for (const QString& text : m_respells ? QStringList() : respellings.keys())
            m_notes << u"The copies keep %1. Add --respell to make it %2."_s.arg(text, respellings[text]);
        return change;
    }

    MatrixEdit chosenEdit(const Value& matrix)
    {
        const QString verb = m_words[0];
        const QStringList rest = m_words.sliced(1);
        const auto is = [&](const char* name, qsizetype count) {
            return verb == QLatin1StringView(name) && rest.size() == count;
        };
        if (is("add-value", 2))
            return addition(matrix);
        if (!m_like.isEmpty())
            throw refusal(u"--like goes with add-value AXIS V."_s);
        if (is("remove-value", 2))
            return edit::RemoveValue{rest[0], rest[1]};
        if (is("rename-value", 3))
            return edit::RenameValue{rest[0], rest[1], rest[2]};
        if (is("remove-axis", 1))
            return edit::RemoveAxis{rest[0]};
        if (is("rename-axis", 2))
            return edit::RenameAxis{rest[0], rest[1]};
        if (verb == "add-axis"_L1 && !rest.isEmpty())
            return edit::AddAxis{rest[0], rest.sliced(1)};
        if (verb == "exclude"_L1)
            return edit::Exclude{pairsIn(rest)};
        if (verb == "include"_L1)
            return edit::Include{pairsIn(rest)};
        if (verb == "restore"_L1)
            return edit::Restore{pairsIn(rest)};
        throw refusal(u"“%1” is no edit. %2"_s.arg(m_words.join(u' '), QLatin1StringView(editForms)));
    }

    QString m_file;
    QString m_job;
    QStringList m_words;
    QString m_like;
    bool m_respells = false;
    bool m_writes = false;
    bool m_forces = false;
    QStringList m_notes;
};

const CommandEntry<MatrixCommand> matrixCommand("matrix");

} // namespace
} // namespace signalbox
