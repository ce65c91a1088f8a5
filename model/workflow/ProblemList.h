#pragma once

#include "model/workflow/Workflow.h"

namespace signalbox {

/// Adds located problems of one file to a list.
class ProblemList {
public:
    /// Past this many, more would only cost time.
    static constexpr std::size_t most = 1000;

    ProblemList(const Workflow& file, std::vector<Problem>& problems)
        : m_file(file)
        , m_problems(problems)
    {
    }

    void error(ByteRange range, const char* rule, const QString& message) const
    {
        add(Problem::Severity::Error, range, rule, message);
    }

    void warning(ByteRange range, const char* rule, const QString& message) const
    {
        add(Problem::Severity::Warning, range, rule, message);
    }

private:
    void add(Problem::Severity severity, ByteRange range, const char* rule, const QString& message) const
    {
        if (m_problems.size() < most)
            m_problems.push_back(m_file.problemAt(range, severity, QString::fromLatin1(rule), message));
    }

    const Workflow& m_file;
    std::vector<Problem>& m_problems;
};

} // namespace signalbox
