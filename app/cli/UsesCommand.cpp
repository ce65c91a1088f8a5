#include "app/cli/Command.h"
#include "app/cli/Output.h"
#include "app/startup/OpenProject.h"
#include "model/edit/Uses.h"

namespace signalbox {
namespace {

class UsesCommand : public Command {
public:
    const char* summary() const override { return "List every place that names a matrix value, in any spelling"; }

    void declare(Arguments& arguments) override
    {
        arguments.texts("WHAT", m_words, "TARGET VALUE", Arguments::Presence::Required);
        arguments.text("--axis", m_axis, "An axis that holds the thing meant, such as python-version");
    }

    ExitStatus run(const CommonOptions& options) override
    {
        if (m_words.size() > 2 || (m_words.size() < 2 && !options.demo))
            throw refusal(u"Give a TARGET and a VALUE."_s);
        const ProjectPtr project = openProject(m_words.first(), options);
        const std::vector<ValueUse> uses = findUses(project->files().current({}), m_words.last(), m_axis, {});
        if (options.wantsJson())
            printAsJson(uses);
        else
            printAsText(uses);
        return ExitStatus::Fine;
    }

private:
    static void printAsJson(const std::vector<ValueUse>& uses)
    {
        Json list = Json::array();
        for (const ValueUse& use : uses) {
            list.push_back({{"path", use.file->key.path},
                            {"line", use.line},
                            {"kind", useKindName(use.kind)},
                            {"job", orNull(use.job)},
                            {"key", use.key},
                            {"text", use.text},
                            {"removable", use.removal.has_value()},
                            {"same_thing", use.isSameThing}});
        }
        printJson({{"uses", list}});
    }

    void printAsText(const std::vector<ValueUse>& uses) const
    {
        QList<QStringList> rows;
        for (const ValueUse& use : uses) {
            const QString offer = !use.removal ? u"by hand"_s : use.isSameThing ? u"removable"_s : u"something else?"_s;
            rows.append(
                {use.file->key.path + u':' + QString::number(use.line), useKindName(use.kind), offer, use.text});
        }
        printTable(rows);
        if (uses.empty())
            printMessage(u"No workflow names %1."_s.arg(m_words.last()));
    }

    QStringList m_words;
    QString m_axis;
};

const CommandEntry<UsesCommand> usesCommand("uses");

} // namespace
} // namespace signalbox
