#pragma once

#include <QStringList>

#include <functional>
#include <limits>
#include <memory>
#include <optional>

namespace CLI {
class App;
}

namespace signalbox {

/// Declares and parses a program's arguments into Qt's types. CLI11 is slow to compile, so only this class sees it.
/// A name is "--option", or "NAME" for a positional argument. The variables must outlive `parse`.
class Arguments {
public:
    enum class Presence { Optional, Required };

    Arguments(const char* program, const char* description);

    Arguments subcommand(const char* name, const char* description);
    void flag(const char* name, bool& value, const char* help);
    void text(const char* name, QString& value, const char* help, Presence presence = Presence::Optional);
    /// An option that can be repeated, or all remaining positional arguments.
    void texts(const char* name, QStringList& values, const char* help, Presence presence = Presence::Optional);
    void choice(const char* name, QString& value, const QStringList& choices, const char* help);
    /// A whole number from 1 to `most`.
    void number(const char* name, std::optional<qint64>& value, const char* help,
                qint64 most = std::numeric_limits<qint64>::max());
    /// Text below the list of options.
    void footer(const char* text);

    /// Returns an exit status if the program should stop here, having printed help, its version or a usage error.
    std::optional<int> parse(int argc, char** argv);
    /// Whether this subcommand was the one given.
    bool wasChosen() const;

private:
    explicit Arguments(std::shared_ptr<CLI::App> app);

    std::shared_ptr<CLI::App> m_app;
};

} // namespace signalbox
