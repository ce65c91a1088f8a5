#pragma once

#include <QString>

#include <exception>
#include <stop_token>
#include <variant>

namespace signalbox {

/// Why a piece of work could not be done. Straight-line code throws it; a Task or a `main` catches it.
struct Failure : std::exception {
    enum class Kind {
        BadInput, ///< Wrong usage, or a file that cannot be read.
        Storage, ///< A write to disk failed.
        Cancelled,
        Offline, ///< It is not stored, and no connection may be opened.
        Unreachable,
        Unauthorized, ///< The token is missing or was refused.
        Forbidden,
        RateLimited,
        NotFound,
        Gone, ///< GitHub had it, and it expired.
        Refused, ///< Any other "no" from GitHub.
    };

    Failure(Kind kind, QString message)
        : kind(kind)
        , message(std::move(message))
    {
    }

    const char* what() const noexcept override { return "signalbox::Failure"; }

    Kind kind;
    /// For the user: what happened, where, and what to do.
    QString message;
};

inline void throwIfStopped(const std::stop_token& stop)
{
    if (stop.stop_requested())
        throw Failure(Failure::Kind::Cancelled, QStringLiteral("Cancelled."));
}

/// A value, or why there is none.
template <typename T>
class Result {
public:
    Result(T value)
        : m_state(std::move(value))
    {
    }
    Result(Failure failure)
        : m_state(std::move(failure))
    {
    }

    explicit operator bool() const { return m_state.index() == 0; }
    T& operator*() { return std::get<0>(m_state); }
    const T& operator*() const { return std::get<0>(m_state); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Failure& failure() const { return std::get<1>(m_state); }

private:
    std::variant<T, Failure> m_state;
};

/// Calls `work` and turns a thrown Failure into a Result. Work without a value gives Result<std::monostate>.
template <typename Work>
auto attempt(Work&& work)
{
    using Returned = std::invoke_result_t<Work>;
    using Outcome = Result<std::conditional_t<std::is_void_v<Returned>, std::monostate, Returned>>;
    try {
        if constexpr (std::is_void_v<Returned>) {
            work();
            return Outcome(std::monostate());
        } else {
            return Outcome(work());
        }
    } catch (const Failure& failure) {
        return Outcome(failure);
    }
}

} // namespace signalbox
