#include "views/inspector/ResultStrip.h"

#include "model/base/Text.h"
#include "views/theme/Paint.h"
#include "views/widgets/Input.h"

#include <QHelpEvent>
#include <QPainter>

namespace signalbox {

ResultStrip::ResultStrip()
{
    setFixedHeight(24);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

void ResultStrip::setResults(const std::vector<PastJob>& results, Time now)
{
    if (results.size() != m_results.size())
        m_current = static_cast<int>(results.size()) - 1;
    m_results.assign(results.rbegin(), results.rend());
    m_now = now;
    setAccessibleName(u"%1 of the latest %2 failed"_s.arg(std::ranges::count(results, Status::Failed, &PastJob::status))
                          .arg(results.size()));
    update();
}

bool ResultStrip::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const PastJob* job = resultAt(help->x());
    showTooltip(*event, job ? describe(*job) : QString(), this);
    return true;
}

void ResultStrip::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const Colors& colors = theme::colors();
    for (int index = 0; index < std::ssize(m_results); ++index) {
        const Status status = m_results[index].status;
        const QRectF slot(index * pitch(), 0, pitch() - 3, height() - 4);
        const QRectF bar = slot.adjusted(0, status == Status::Failed ? 0 : status == Status::Passed ? 5 : 13, 0, 0);
        paintBox(painter, bar, 2, markColor(status));
        if (status == Status::Failed)
            paintSymbol(painter, bar, Symbol::Close, colors.panel);
        if (hasFocus() && index == m_current)
            painter.fillRect(QRectF(slot.left(), height() - 2, slot.width(), 2), colors.accent);
    }
}

void ResultStrip::mouseReleaseEvent(QMouseEvent* event)
{
    if (const PastJob* job = resultAt(event->position().x()); job && event->button() == Qt::LeftButton)
        Q_EMIT opened(*job);
}

void ResultStrip::keyPressEvent(QKeyEvent* event)
{
    const int step = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    if (m_results.empty() || (step == 0 && !isEnter(*event) && event->key() != Qt::Key_Space))
        return QWidget::keyPressEvent(event);
    m_current = std::clamp(m_current + step, 0, static_cast<int>(m_results.size()) - 1);
    setAccessibleDescription(describe(m_results[m_current]));
    update();
    if (step == 0)
        Q_EMIT opened(m_results[m_current]);
}

const PastJob* ResultStrip::resultAt(qreal x) const
{
    const auto index = static_cast<qsizetype>(x / pitch());
    return index >= 0 && index < std::ssize(m_results) ? &m_results[index] : nullptr;
}

QString ResultStrip::describe(const PastJob& job) const
{
    return u"Run %1 on %2, %3\n%4 after %5 on %6"_s.arg(QString::number(job.runNumber), job.branch,
                                                        formatAgo(job.startedAt, m_now), statusName(job.status),
                                                        formatDuration(job.duration.value_or(Duration::zero())),
                                                        job.runnerName.isEmpty() ? u"no runner"_s : job.runnerName);
}

} // namespace signalbox
