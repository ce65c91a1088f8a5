#include "views/runners/RunnerNotice.h"

#include "model/base/Text.h"
#include "model/project/live/LiveFleet.h"
#include "views/pipelines/Shown.h"
#include "views/shell/Context.h"

#include <QPointer>

namespace signalbox {

RunnerNotice::RunnerNotice(const Context& context, const Shown& shown, const LiveFleet& source)
{
    const auto refresh = [this, &selection = context.selection, &shown, source = QPointer(&source)] {
        const BoundRow* row = shown.selected(selection.place()).row;
        const std::optional<QString> reason = row && source ? source->suspects().blames(row->job) : std::nullopt;
        if (reason)
            set(Tone::Flaky, u"Probably the runner, not the code"_s, *reason);
        setVisible(reason.has_value());
    };
    connect(&context.selection, &Selection::changed, this, refresh);
    connect(&shown, &Shown::changed, this, refresh);
    connect(&source, &LiveFleet::changed, this, refresh);
    hide();
}

} // namespace signalbox
