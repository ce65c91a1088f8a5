#include "app/startup/Arguments.h"

#include <CLI/CLI.hpp>

namespace signalbox {

Arguments::Arguments(const char* program, const char* description)
    : m_app(std::make_shared<CLI::App>(description, program))
{
    m_app->set_version_flag("--version", std::string(program) + " " SIGNALBOX_VERSION);
}

Arguments::Arguments(std::shared_ptr<CLI::App> app)
    : m_app(std::move(app))
{
}

Arguments Arguments::subcommand(const char* name, const char* description)
{
    m_app->require_subcommand(1);
    return Arguments({m_app, m_app->add_subcommand(name, description)});
}

void Arguments::flag(const char* name, bool& value, const char* help)
{
    m_app->add_flag(name, value, help);
}

void Arguments::text(const char* name, QString& value, const char* help, Presence presence)
{
    const auto take = [&value](const std::string& given) { value = QString::fromStdString(given); };
    m_app->add_option_function<std::string>(name, take, help)->required(presence == Presence::Required);
}

void Arguments::texts(const char* name, QStringList& values, const char* help, Presence presence)
{
    const auto take = [&values](const std::vector<std::string>& given) {
        std::ranges::transform(given, std::back_inserter(values), QString::fromStdString);
    };
    CLI::Option* option = m_app->add_option_function<std::vector<std::string>>(name, take, help);
    // Without this an option would swallow the positional arguments after it.
    option->allow_extra_args(option->get_positional())->required(presence == Presence::Required);
}

void Arguments::choice(const char* name, QString& value, const QStringList& choices, const char* help)
{
    std::vector<std::string> allowed;
    std::ranges::transform(choices, std::back_inserter(allowed), &QString::toStdString);
    text(name, value, help);
    m_app->get_option(name)->check(CLI::IsMember(allowed))->type_name("");
}

void Arguments::number(const char* name, std::optional<qint64>& value, const char* help, qint64 most)
{
    const auto take = [&value, name, most](const qint64& given) {
        if (given < 1)
            throw CLI::ValidationError(name, "must be a whole number of at least 1");
        if (given > most)
            throw CLI::ValidationError(name, "can be at most " + std::to_string(most));
        value = given;
    };
    m_app->add_option_function<qint64>(name, take, help)->type_name("N");
}

void Arguments::footer(const char* text)
{
    m_app->footer(text);
}

std::optional<int> Arguments::parse(int argc, char** argv)
{
    constexpr int wrongUsage = 2;
    try {
        m_app->parse(argc, argv);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        return m_app->exit(error) == 0 ? 0 : wrongUsage;
    }
}

bool Arguments::wasChosen() const
{
    return m_app->parsed();
}

} // namespace signalbox
