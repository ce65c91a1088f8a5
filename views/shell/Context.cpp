#include "views/shell/Context.h"

#include "model/base/Text.h"

namespace signalbox {

std::vector<NextStep> Context::stepsAfter(const Failure& failure, std::function<void()> retry) const
{
    using enum Failure::Kind;
    const NextStep signIn{u"Sign in…"_s, [&registry = actions] { registry.trigger(u"app.signIn"_s); }};
    const NextStep again{u"Try again"_s, std::move(retry)};
    switch (failure.kind) {
    case Unauthorized:
    case Forbidden:
        return {signIn, again};
    case NotFound:
    case RateLimited:
        return {again, signIn};
    case Offline:
    case Gone:
        return {};
    default:
        return {again};
    }
}

} // namespace signalbox
