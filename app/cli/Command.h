#pragma once

#include "app/startup/OpenOptions.h"
#include "model/base/Text.h"

#include <map>

namespace signalbox {

enum class ExitStatus { Fine = 0, BadNews = 1, BadInput = 2, GitHubFailed = 3 };

constexpr qint64 mostSecondsBetweenPolls = 86'400;

/// The options that every command takes.
struct CommonOptions : OpenOptions {
    QString format = u"text"_s;

    bool wantsJson() const { return format == "json"_L1; }
};

/// One subcommand of signalbox-cli. A Failure that `run` throws becomes a message and an exit status.
class Command {
public:
    virtual ~Command() = default;

    virtual const char* summary() const = 0;
    /// Values of --format besides text and json.
    virtual QStringList extraFormats() const { return {}; }
    virtual void declare(Arguments& arguments) = 0;
    virtual ExitStatus run(const CommonOptions& options) = 0;
};

/// All commands, by name.
std::map<std::string, std::unique_ptr<Command>>& commands();

/// A constant of this type in a command's file adds the command to the program.
template <typename T>
struct CommandEntry {
    explicit CommandEntry(const char* name) { commands().emplace(name, std::make_unique<T>()); }
};

} // namespace signalbox
