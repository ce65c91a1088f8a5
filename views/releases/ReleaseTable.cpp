#include "views/releases/ReleaseTable.h"

#include "model/base/Text.h"
#include "views/theme/Paint.h"
#include "views/widgets/Input.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <QStyledItemDelegate>

namespace signalbox {

namespace {

using Column = ReleaseTableModel::Column;

constexpr int workflowRowHeight = 50;
constexpr int cardGap = 3;
constexpr int cellPadding = 18;
constexpr int mostCandidateColumns = 6;

Status markOf(WorkflowOutcome::State state)
{
    constexpr std::array marks{Status::None,    Status::Neutral, Status::Pending,
                               Status::Running, Status::Passed,  Status::Failed};
    return marks.at(static_cast<std::size_t>(state));
}

Qt::Alignment alignmentOf(Column column)
{
    return column == Column::Candidate ? Qt::AlignHCenter
        : column == Column::Artifacts  ? Qt::AlignRight
                                       : Qt::AlignLeft;
}

QRectF contentBox(const QRect& cell, Column column)
{
    if (column == Column::Candidate)
        return cell;
    return cell.adjusted(column == Column::Artifacts ? 0 : cellPadding, 0, column == Column::Stage ? 0 : -cellPadding,
                         0);
}

void paintStageBar(QPainter& painter, const QRectF& box, const StageCount& count)
{
    const Colors& colors = theme::colors();
    const QRectF bar(box.left(), box.center().y() - 4, box.width(), 8);
    QPainterPath outline;
    outline.addRoundedRect(bar, 3, 3);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(outline, colors.border);
    painter.setClipPath(outline);
    // One failure among hundreds of jobs must still be seen.
    const auto widthOf = [&](int jobs) { return jobs == 0 ? 0 : std::max(4.0, bar.width() * jobs / count.total); };
    const qreal failed = widthOf(count.failed);
    const qreal active = widthOf(count.active);
    const qreal passed = std::min(widthOf(count.passed), bar.width() - failed - active);
    qreal left = bar.left();
    for (const auto& [width, status] :
         {std::pair(passed, Status::Passed), {failed, Status::Failed}, {active, Status::Running}}) {
        painter.fillRect(QRectF(left, bar.top(), width, bar.height()), markColor(status));
        // A gap parts the segments where their colours do not.
        if (width > 0 && left > bar.left())
            painter.fillRect(QRectF(left - 1, bar.top(), 2, bar.height()), colors.panel);
        left += width;
    }
    painter.restore();
}

class ReleaseCellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto& model = static_cast<const ReleaseTableModel&>(*index.model());
        const BoardWorkflow& workflow = model.workflowAt(index.row());
        const auto [column, position] = model.columnAt(index.column());
        const Colors& colors = theme::colors();
        const QString text = index.data().toString();
        const QRectF box = contentBox(option.rect, column);
        if (option.state & (QStyle::State_MouseOver | QStyle::State_HasFocus)) {
            paintBox(*painter, option.rect.adjusted(4, cardGap + 4, -4, -cardGap - 4), theme::controlRadius,
                     colors.hover(), option.state & QStyle::State_HasFocus ? colors.accent : QColor(Qt::transparent));
        }
        if (column == Column::Workflow) {
            paintText(*painter, box, text, Font::Strong, workflow.isAdvisory ? colors.muted : colors.text,
                      Qt::AlignLeft, Qt::ElideMiddle);
        } else if (column == Column::Candidate) {
            paintStatus(*painter, QRectF(box.center() - QPointF(8, 8), QSizeF(16, 16)),
                        markOf(workflow.outcomes.at(position).state));
        } else if (!workflow.remark.isEmpty()) {
            paintText(*painter, contentBox(option.rect, Column::Workflow), text, Font::Body, colors.warning);
        } else if (column == Column::Stage && workflow.progress.at(position).total > 0) {
            const StageCount& count = workflow.progress.at(position);
            const qreal textRoom = textWidth(u"000/000"_s, Font::Small);
            paintStageBar(*painter, box.adjusted(0, 0, -textRoom - theme::gap, 0), count);
            paintText(*painter, box.adjusted(box.width() - textRoom, 0, 0, 0), text, Font::Small,
                      count.failed > 0 ? colors.bad : colors.muted);
        } else {
            paintText(*painter, box, text, Font::Small, colors.muted, alignmentOf(column));
        }
    }
};

class ReleaseTableHead : public QHeaderView {
public:
    explicit ReleaseTableHead(QWidget* parent)
        : QHeaderView(Qt::Horizontal, parent)
    {
        setSectionResizeMode(QHeaderView::Fixed);
        setFixedHeight(26);
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override
    {
        const Column column = static_cast<const ReleaseTableModel*>(model())->columnAt(section).first;
        const QString text = model()->headerData(section, orientation()).toString();
        painter->fillRect(rect, theme::colors().canvas);
        paintText(*painter, section == 0 ? rect : contentBox(rect, column), section == 0 ? u"Workflows"_s : text,
                  column == Column::Candidate ? Font::Small : Font::Heading, theme::colors().muted,
                  alignmentOf(column));
    }
};

} // namespace

ReleaseTable::ReleaseTable(QWidget* parent)
    : QTableView(parent)
    , m_model(new ReleaseTableModel(this))
{
    setAccessibleName(u"Workflows of this candidate"_s);
    setHorizontalHeader(new ReleaseTableHead(this));
    setModel(m_model);
    setItemDelegate(new ReleaseCellDelegate(this));
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(workflowRowHeight);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setAutoScroll(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setAutoFillBackground(false);
    viewport()->setCursor(Qt::PointingHandCursor);
    connect(this, &QTableView::clicked, this, &ReleaseTable::open);
}

void ReleaseTable::setBoard(const ReleaseBoard& board)
{
    m_model->setBoard(board);
    clearSpans();
    const int first = m_model->firstStageColumn();
    for (int row = 0; row < m_model->rowCount(); ++row) {
        if (!m_model->workflowAt(row).remark.isEmpty())
            setSpan(row, first, 1, m_model->columnCount() - first);
    }
    setFixedHeight(horizontalHeader()->height() + m_model->rowCount() * workflowRowHeight);
    setVisible(m_model->rowCount() > 0);
    fitColumns();
}

void ReleaseTable::fitColumns()
{
    constexpr int artifactsWidth = 112;
    const int first = m_model->firstStageColumn();
    int left = viewport()->width() - artifactsWidth;
    for (int column = 1; column < m_model->columnCount(); ++column) {
        setColumnHidden(column, column < first - mostCandidateColumns);
        if (column < first) {
            const QString name = m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
            setColumnWidth(column, std::clamp(textWidth(name, Font::Small) + 16, 52, 120));
            left -= columnWidth(column);
        }
    }
    const int stageWidth = left * 22 / 100;
    for (int column = first; column < m_model->columnCount(); ++column)
        setColumnWidth(column, column + 1 == m_model->columnCount() ? artifactsWidth : stageWidth);
    setColumnWidth(0, left - stageWidth * static_cast<int>(BoardWorkflow::stages.size()));
}

void ReleaseTable::open(const QModelIndex& index)
{
    const BoardWorkflow workflow = m_model->workflowAt(index.row());
    const auto [column, position] = m_model->columnAt(index.column());
    Q_EMIT opened(workflow.path, column == Column::Candidate ? workflow.outcomes.at(position) : workflow.outcome());
}

bool ReleaseTable::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QTableView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    showTooltip(*event, indexAt(help->pos()).data(Qt::AccessibleTextRole).toString(), this);
    return true;
}

void ReleaseTable::paintEvent(QPaintEvent* event)
{
    {
        QPainter painter(viewport());
        for (int row = 0; row < m_model->rowCount(); ++row) {
            const QRect card(0, rowViewportPosition(row) + cardGap, viewport()->width(),
                             workflowRowHeight - 2 * cardGap);
            paintBox(painter, card, theme::cardRadius, theme::colors().panel, theme::colors().border);
        }
    }
    QTableView::paintEvent(event);
}

void ReleaseTable::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    fitColumns();
}

void ReleaseTable::keyPressEvent(QKeyEvent* event)
{
    const bool opens = isEnter(*event) || event->key() == Qt::Key_Space;
    if (opens && currentIndex().isValid())
        open(currentIndex());
    else
        QTableView::keyPressEvent(event);
    if (event->isAccepted() && !opens && currentIndex().isValid())
        revealInPage(*viewport(), visualRect(currentIndex()));
}

void ReleaseTable::contextMenuEvent(QContextMenuEvent* event)
{
    const bool byKey = event->reason() == QContextMenuEvent::Keyboard;
    const QModelIndex index = byKey ? currentIndex() : indexAt(event->pos());
    if (index.isValid())
        Q_EMIT menuRequested(m_model->workflowAt(index.row()),
                             byKey ? viewport()->mapToGlobal(visualRect(index).center()) : event->globalPos());
}

} // namespace signalbox
