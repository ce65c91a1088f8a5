#include "views/shell/Context.h"

#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"

namespace signalbox {

NextStep Context::openAnother() const
{
    return {u"Open something else…"_s, [&registry = actions] { registry.trigger(u"open.start"_s); }};
}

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
        return live.connection().hasToken == false ? std::vector{signIn, again} : std::vector{again, signIn};
    case Offline:
    case Gone:
        return {};
    default:
        return {again};
    }
}

} // namespace signalbox
