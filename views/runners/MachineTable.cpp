#include "views/runners/MachineTable.h"

#include "model/base/Text.h"
#include "model/runners/FleetWords.h"
#include "views/theme/Paint.h"
#include "views/widgets/Input.h"

#include <QApplication>
#include <QHeaderView>
#include <QHelpEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace signalbox {
namespace {

constexpr int machineRowHeight = 34;

class MachineRowSizer : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {60, machineRowHeight}; }
};

Tone verdictTone(const MachineReport& machine)
{
    if (machine.suspicion)
        return Tone::Bad;
    if (machine.isLookAlike() || machine.verdict() == MachineReport::Verdict::Unknown)
        return Tone::Muted;
    return machine.slowdown ? Tone::Warning : Tone::Good;
}

} // namespace

MachineTable::MachineTable(QWidget* parent)
    : QTreeView(parent)
    , m_model(new MachineModel(this))
{
    setAccessibleName(u"Machines"_s);
    setModel(m_model);
    setItemDelegate(new MachineRowSizer(this));
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setRootIsDecorated(false);
    setMouseTracking(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setSectionsMovable(false);
    header()->setSortIndicator(MachineModel::Verdict, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(m_model, &QAbstractItemModel::modelReset, this, &MachineTable::markCurrent);
}

void MachineTable::showPool(const FleetPtr& fleet, PoolId pool, const QHash<QString, RegisteredRunner>& registered)
{
    const FleetPtr before = m_model->fleet();
    const bool isSamePool = std::exchange(m_poolName, fleet->pools[pool].name) == fleet->pools[pool].name;
    const int scrolled = isSamePool ? verticalScrollBar()->value() : 0;
    if (before != fleet)
        m_markedJob.reset();
    m_model->setMachines(fleet, pool, registered);
    setColumnHidden(MachineModel::State, registered.isEmpty());
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);

    const auto periodOf = [](const Fleet& of) { return of.history.until - of.history.from; };
    if (!isSamePool || periodOf(*before) != periodOf(*fleet))
        setRange(usualStripRange(*fleet, pool));
    else if (m_range.until == before->history.until)
        setRange({fleet->history.until - m_range.length(), fleet->history.until});
    if (!isSamePool || before != fleet)
        fitColumns();
}

void MachineTable::fitColumns()
{
    int names = 100;
    int verdicts = 90;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const MachineReport& machine = m_model->fleet()->machines[m_model->machineAt(m_model->index(row, 0))];
        names = std::max(names, textWidth(machine.name, Font::Mono));
        verdicts = std::max(verdicts, pillSize(verdictLabel(machine)).width());
    }
    const std::array widths{std::min(names, 220) + 32, 72, 66, 78, 96, verdicts + 20};
    for (int column = 0; column < std::ssize(widths); ++column)
        setColumnWidth(column, widths.at(column));
}

void MachineTable::setCurrentMachine(const QString& name)
{
    if (std::exchange(m_currentName, name) == name)
        return;
    markCurrent();
    scrollTo(currentIndex());
    if (!currentIndex().isValid())
        return;
    // A machine that has been pulled would show an empty strip beside its verdict.
    const Fleet& fleet = *m_model->fleet();
    const ExecutionId last = fleet.machines[m_model->machineAt(currentIndex())].executions.back();
    if (fleet.history.executions[last].startedAt < m_range.from)
        setRange({fleet.history.from, fleet.history.until});
}

void MachineTable::markCurrent()
{
    const QScopedValueRollback updating(m_isUpdating, true);
    setAutoScroll(false);
    setCurrentIndex(m_model->find(m_currentName));
    setAutoScroll(true);
}

void MachineTable::setRange(StripRange range)
{
    const FleetHistory& history = m_model->fleet()->history;
    m_range = range.within(history);
    m_model->setStripTitle(m_range.title(history.until));
    viewport()->update();
}

QRectF MachineTable::stripRect(const QModelIndex& row) const
{
    return QRectF(visualRect(row.siblingAtColumn(MachineModel::Strip))).adjusted(4, 6, -12, -6);
}

double MachineTable::shareAt(qreal x) const
{
    const QRectF strip = stripRect(m_model->index(0, 0));
    return std::clamp((x - strip.left()) / std::max(strip.width(), 1.0), 0.0, 1.0);
}

std::optional<ExecutionId> MachineTable::jobAt(QPointF position) const
{
    const QModelIndex index = indexAt(position.toPoint());
    if (index.column() != MachineModel::Strip)
        return std::nullopt;
    const QRectF strip = stripRect(index);
    return jobOnStrip(stripBars(*m_model->fleet(), m_model->machineAt(index), m_range, strip.width()),
                      position.x() - strip.left());
}

QString MachineTable::describe(ExecutionId job) const
{
    const Fleet& fleet = *m_model->fleet();
    return fleet.history.kinds[fleet.history.executions[job].kind].name + u'\n' + executionFacts(fleet, job);
}

void MachineTable::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Colors& colors = theme::colors();
    const MachineReport& machine = m_model->fleet()->machines[m_model->machineAt(index)];
    if (selectionModel()->isSelected(index)) {

        paintBox(*painter, QRect(0, option.rect.top(), viewport()->width(), option.rect.height()), theme::controlRadius,
                 colors.tint(Tone::Muted), showsFocus(*this) ? colors.accent : QColor(Qt::transparent));
    }
    const auto cell = [&](int column) {
        return QRectF(visualRect(index.siblingAtColumn(column))).adjusted(4, 0, -4, 0);
    };
    const auto write = [&](int column, Font font, const QColor& color) {
        if (!isColumnHidden(column)) {
            paintText(*painter, cell(column).adjusted(column == MachineModel::Name ? 8 : 0, 0, 0, 0),
                      index.siblingAtColumn(column).data().toString(), font, color, Qt::AlignLeft, Qt::ElideMiddle);
        }
    };
    write(MachineModel::Name, Font::Mono, colors.text);
    write(MachineModel::State, Font::Small, colors.muted);
    write(MachineModel::Jobs, Font::Mono, colors.text);
    write(MachineModel::Failed, Font::Mono, machine.suspicion ? colors.bad : colors.text);
    write(MachineModel::Expected, Font::Mono, colors.muted);

    const QString verdict = verdictLabel(machine);
    const QRectF room = cell(MachineModel::Verdict);
    QRectF pill(room.topLeft(), pillSize(verdict).toSizeF().boundedTo(room.size()));
    pill.moveTop(room.center().y() - pill.height() / 2);
    paintPill(*painter, pill, verdict, verdictTone(machine));
    paintStrip(*painter, index);
}

/// Failures stand taller than passes and cancellations lower, so that colour is not the only sign.
void MachineTable::paintStrip(QPainter& painter, const QModelIndex& row) const
{
    const Colors& colors = theme::colors();
    const Fleet& fleet = *m_model->fleet();
    const QRectF strip = stripRect(row);
    QColor passed = colors.good;
    passed.setAlphaF(0.6F);
    passed = theme::blend(passed, colors.canvas);
    const std::vector<StripBar> bars = stripBars(fleet, m_model->machineAt(row), m_range, strip.width());
    // A round corner costs a hundred times a square one, and cannot be seen on a crowded strip.
    constexpr std::size_t mostRounded = 32;
    for (const StripBar& bar : bars) {
        const Status status =
            fleet.weights[bar.job].failed ? Status::Failed : fleet.history.executions[bar.job].status();
        const qreal inset = status == Status::Failed ? 0 : status == Status::Passed ? 4 : 8;
        const QRectF box(strip.left() + bar.left, strip.top() + inset, bar.width, strip.height() - 2 * inset);
        const QColor color = status == Status::Passed ? passed : colors.of(status);
        if (bar.width > 6 && bars.size() <= mostRounded)
            paintBox(painter, box, 3, color);
        else
            painter.fillRect(box.toRect(), color);
    }
    if (m_markedJob && fleet.history.executions[*m_markedJob].machine == m_model->machineAt(row)) {
        const Execution& job = fleet.history.executions[*m_markedJob];
        const auto xAt = [&](Time time) { return strip.left() + std::min(m_range.shareAt(time), 1.0) * strip.width(); };
        const qreal left = xAt(job.startedAt);
        const QRectF frame(left, strip.top(), std::max(3.0, xAt(job.startedAt + job.duration()) - left),
                           strip.height());
        if (left >= strip.left() && job.startedAt <= m_range.until)
            paintBox(painter, frame.adjusted(-3, -3, 3, 3), 4, Qt::transparent, colors.accent, 2);
    }
}

void MachineTable::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (m_drag && m_drag->first != m_drag->second) {
        QPainter painter(viewport());
        const QRectF band(m_drag->first, 0, m_drag->second - m_drag->first, viewport()->height());
        paintBox(painter, band.normalized(), 0, theme::colors().tint(Tone::Accent), theme::colors().accent);
    }
}

bool MachineTable::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QTreeView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QModelIndex index = indexAt(help->pos());
    QString text;
    if (const std::optional<ExecutionId> job = jobAt(help->pos())) {
        text = describe(*job);
    } else if (index.isValid() && index.column() != MachineModel::Strip) {
        const MachineReport& machine = m_model->fleet()->machines[m_model->machineAt(index)];
        text = verdictHeadline(machine, m_model->fleet()->history) + u".\n"_s + verdictFigures(machine);
    }
    showTooltip(*event, text, viewport(), {help->pos(), QSize(2, 2)});
    return true;
}

void MachineTable::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTreeView::currentChanged(current, previous);
    if (m_isUpdating || !current.isValid() || current.row() == previous.row())
        return;
    m_markedJob.reset();
    m_currentName = m_model->fleet()->machines[m_model->machineAt(current)].name;
    Q_EMIT machineChosen(QString(m_currentName));
}

void MachineTable::mousePressEvent(QMouseEvent* event)
{
    // Choosing the row would change the banner above, and move the strip from under the pointer.
    if (event->button() == Qt::LeftButton && indexAt(event->pos()).column() == MachineModel::Strip)
        m_drag.emplace(event->position().x(), event->position().x());
    else
        QTreeView::mousePressEvent(event);
}

void MachineTable::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag) {
        viewport()->setCursor(jobAt(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return QTreeView::mouseMoveEvent(event);
    }
    if (m_drag->first != m_drag->second
        || std::abs(event->position().x() - m_drag->first) >= QApplication::startDragDistance())
        m_drag->second = std::max(event->position().x(), stripRect(m_model->index(0, 0)).left());
    viewport()->update();
}

void MachineTable::mouseReleaseEvent(QMouseEvent* event)
{
    const auto drag = std::exchange(m_drag, std::nullopt);
    if (!drag)
        return QTreeView::mouseReleaseEvent(event);
    if (drag->first != drag->second) {
        const auto [left, right] = std::minmax(drag->first, drag->second);
        setRange({m_range.timeAt(shareAt(left)), m_range.timeAt(shareAt(right))});
    } else if (const std::optional<ExecutionId> job = jobAt(event->position())) {
        Q_EMIT jobOpened(*job);
    } else if (const QModelIndex row = indexAt(event->pos()); row.isValid()) {
        setCurrentIndex(row);
    }
}

void MachineTable::wheelEvent(QWheelEvent* event)
{
    const QPoint turn = event->angleDelta();
    const double sideways = (event->modifiers() & Qt::ShiftModifier ? turn.y() + turn.x() : turn.x()) / -1200.0;
    if (m_model->rowCount() > 0 && event->modifiers() & Qt::ControlModifier)
        setRange(m_range.scaled(std::pow(1.25, -turn.y() / 120.0), shareAt(event->position().x())));
    else if (m_model->rowCount() > 0
             && (event->modifiers() & Qt::ShiftModifier || std::abs(turn.x()) > std::abs(turn.y())))
        setRange({m_range.timeAt(sideways), m_range.timeAt(1 + sideways)});
    else
        QTreeView::wheelEvent(event);
}

void MachineTable::stepThroughJobs(int direction, bool failuresOnly)
{
    const Fleet& fleet = *m_model->fleet();
    const std::vector<ExecutionId>& jobs = fleet.machines[m_model->machineAt(currentIndex())].executions;
    const qsizetype marked = m_markedJob ? std::ranges::find(jobs, *m_markedJob) - jobs.begin() : std::ssize(jobs);
    if (marked == std::ssize(jobs))
        direction = -1;
    for (qsizetype next = marked + direction; next >= 0 && next < std::ssize(jobs); next += direction) {
        if (failuresOnly && !fleet.weights[jobs[next]].failed)
            continue;
        m_markedJob = jobs[next];
        const Time start = fleet.history.executions[*m_markedJob].startedAt;
        const bool isInView = start >= m_range.from && start <= m_range.until;
        setRange(isInView ? m_range : StripRange{start - m_range.length() / 2, start + m_range.length() / 2});
        setAccessibleDescription(describe(*m_markedJob));
        Q_EMIT jobMarked(describe(*m_markedJob).replace(u'\n', u" · "_s));
        return;
    }
}

void MachineTable::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (m_model->rowCount() == 0)
        return QTreeView::keyPressEvent(event);
    const FleetHistory& history = m_model->fleet()->history;
    const double pivot =
        m_markedJob ? std::clamp(m_range.shareAt(history.executions[*m_markedJob].startedAt), 0.0, 1.0) : 1;
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        setRange(m_range.scaled(key == Qt::Key_Minus ? 2 : 0.5, pivot));
    else if (key == Qt::Key_0)
        setRange({history.from, history.until});
    else if (key == Qt::Key_S && event->modifiers() == Qt::NoModifier)
        sortByColumn((header()->sortIndicatorSection() + 1) % MachineModel::ColumnCount, Qt::AscendingOrder);
    else if ((key == Qt::Key_Left || key == Qt::Key_Right) && currentIndex().isValid())
        stepThroughJobs(key == Qt::Key_Left ? -1 : 1, event->modifiers() & Qt::ShiftModifier);
    else if (isEnter(*event) && m_markedJob)
        Q_EMIT jobOpened(*m_markedJob);
    else
        QTreeView::keyPressEvent(event);
}

void MachineTable::contextMenuEvent(QContextMenuEvent* event)
{
    Q_EMIT menuRequested(event->globalPos());
}

} // namespace signalbox
