#include "views/timeline/TimelineTab.h"

#include "model/base/Text.h"
#include "model/project/live/LiveProject.h"
#include "model/run/RunTimes.h"
#include "views/timeline/TimelineView.h"
#include "views/widgets/Label.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

#include <QComboBox>
#include <QScrollBar>

namespace signalbox {

TimelineTab::TimelineTab(const Context& context, const Shown& shown)
    : PipelineTab(context, shown)
    , m_view(new TimelineView)
    , m_grouping(new QComboBox)
    , m_critical(new Label({}, Font::Body, Tone::Accent))
    , m_scroll(new QScrollBar(Qt::Horizontal))
{
    m_grouping->setAccessibleName(u"Grouping"_s);
    m_grouping->addItems({u"By stage"_s, u"By runner"_s});
    m_scroll->setAccessibleName(u"Time"_s);
    auto* controls = rowOf({m_grouping, m_critical, nullptr}, 12);
    auto* zooms = rowOf({}, 4);
    controls->addLayout(zooms);
    const auto addZoom = [&](const QString& id, const QString& text, const QString& label, Qt::Key key, double factor) {
        QAction* action = context.actions.add(this,
                                              {.id = u"timeline."_s + id,
                                               .text = text,
                                               .shortcut = key,
                                               .run = [this, factor] { m_view->zoomBy(factor); },
                                               .whyNot =
                                                   [this] {
                                                       return unless(m_context.selection.place().tab == Tab::Timeline
                                                                         && m_shown.run(),
                                                                     u"No timeline is shown."_s);
                                                   },
                                               .scope = this});
        auto* button = new Button(action, Button::Kind::Secondary, label);
        button->setAccessibleName(text);
        zooms->addWidget(button);
    };
    addZoom(u"out"_s, u"Zoom out of the timeline"_s, u"−"_s, Qt::Key_Minus, 0.5);
    addZoom(u"in"_s, u"Zoom in on the timeline"_s, u"+"_s, Qt::Key_Plus, 2);
    addZoom(u"fit"_s, u"Fit the timeline"_s, u"Fit"_s, Qt::Key_0, 0);

    QWidget* content = widgetOf(columnOf({m_view, m_scroll}, 0));
    content->setFocusProxy(m_view);
    compose(controls, content);
    selectJobsIn(*m_view);
    connect(&shown, &Shown::ticked, this, &TimelineTab::refreshIfVisible);
    connect(m_grouping, &QComboBox::currentIndexChanged, this, &TimelineTab::refreshIfVisible);
    connect(m_view, &TimelineView::scaleChanged, this, &TimelineTab::followScale);
    connect(m_scroll, &QScrollBar::valueChanged, m_view, &TimelineView::scrollToSecond);
}

void TimelineTab::refresh()
{
    const BoundRunPtr& run = m_shown.run();
    const Time now = m_context.live.project()->now();
    m_critical->setText(
        run && !run->criticalPath.empty() ? u"Critical path: "_s + CriticalPathTimes(*run, now).describe() : QString());
    m_grouping->setEnabled(run != nullptr);
    if (!run)
        return showNoRun(u"The timeline shows how long each job of a run waited and ran."_s);

    Timeline timeline(*run, Timeline::Grouping(m_grouping->currentIndex()), now);
    if (timeline.groups.empty())
        return m_state->showEmpty(u"No job has been queued"_s,
                                  u"Jobs appear here as soon as they wait for a runner."_s);
    for (TimelineGroup& group : timeline.groups) {
        std::erase_if(group.bars, [&](const TimelineBar& bar) {
            const std::vector<InstanceId>& instances = run->rows[bar.row].instances;
            return !instances.empty() && !m_shown.matchesFilter(instances.front());
        });
    }
    std::erase_if(timeline.groups, [](const TimelineGroup& group) { return group.bars.empty(); });
    if (timeline.groups.empty())
        return showNoMatch();
    m_view->setTimeline(run, std::move(timeline));
    m_state->showContent();
}

void TimelineTab::followScale()
{
    const TimeScale& scale = m_view->scale();
    const QSignalBlocker quiet(m_scroll);
    const int page = qRound(scale.seconds / scale.zoom);
    m_scroll->setRange(0, qRound(scale.seconds) - page);
    m_scroll->setPageStep(page);
    m_scroll->setSingleStep(std::max(1, page / 10));
    m_scroll->setValue(qRound(scale.left));
    m_scroll->setVisible(scale.zoom > 1);
}

} // namespace signalbox
