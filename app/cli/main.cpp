#include "app/cli/Command.h"
#include "app/cli/Output.h"
#include "app/startup/Memory.h"
#include "model/base/Failure.h"
#include "model/base/Id.h"

#include <QCoreApplication>

namespace signalbox {

std::map<std::string, std::unique_ptr<Command>>& commands()
{
    static std::map<std::string, std::unique_ptr<Command>> all;
    return all;
}

namespace {

ExitStatus runReporting(Command& command, const CommonOptions& options)
{
    const Result<ExitStatus> result = attempt([&] {
        const ExitStatus status = command.run(options);
        finishOutput();
        return status;
    });
    if (result)
        return *result;
    const Failure& failure = result.failure();
    printMessage(u"signalbox-cli: "_s + failure.message);
    const bool local = failure.kind == Failure::Kind::BadInput || failure.kind == Failure::Kind::Storage;
    return local ? ExitStatus::BadInput : ExitStatus::GitHubFailed;
}

} // namespace
} // namespace signalbox

int main(int argc, char** argv)
{
    using namespace signalbox;
    growHeapInLargeSteps();
    // Qt would warn on every start in the plain C locale of a container or cron job; all output is UTF-8 anyway.
    qputenv("LC_ALL", "C.UTF-8");
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationName(u"signalbox"_s);

    Arguments program("signalbox-cli", "Reads GitHub Actions workflows, runs and logs.");
    program.footer("Exit status: 0 fine, 1 bad news, 2 wrong usage or unreadable input, 3 GitHub refused or is away.");
    CommonOptions options;
    std::vector<std::pair<Arguments, Command*>> declared;
    for (const auto& [name, command] : commands()) {
        Arguments arguments = program.subcommand(name.c_str(), command->summary());
        command->declare(arguments);
        arguments.choice("--format", options.format, QStringList{u"text"_s, u"json"_s} + command->extraFormats(),
                         "How to print the result");
        options.declare(arguments);
        declared.emplace_back(arguments, command.get());
    }
    if (const auto status = program.parse(argc, argv))
        return *status;
    const auto chosen = std::ranges::find_if(declared, [](const auto& entry) { return entry.first.wasChosen(); });
    return raw(runReporting(*chosen->second, options));
}
