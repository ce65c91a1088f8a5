#pragma once

#include <QRegularExpression>

namespace signalbox {

/// The ways in which a value is written: 3.9 also as `cp39`, `py39` and `3_9`, but never as part of 3.90 or 13.9.
class Spellings {
public:
    explicit Spellings(const QString& value);

    bool occursIn(const QString& text) const { return text.contains(m_pattern); }
    /// Whether it is there as a Python tag, such as `cp39`.
    bool isPythonTagIn(const QString& text) const;
    /// Each occurrence gives way to the same spelling of another value.
    QString replacedIn(const QString& text, const QString& other) const;

private:
    QRegularExpression m_pattern;
};

} // namespace signalbox
