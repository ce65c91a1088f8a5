#include "views/widgets/GroupedTable.h"

#include "views/theme/Paint.h"
#include "views/widgets/Input.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTimer>

namespace signalbox {
namespace {

class CellDelegate : public QStyledItemDelegate {
public:
    explicit CellDelegate(GroupedTable* table)
        : QStyledItemDelegate(table)
        , m_table(*table)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {80, 28}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colors& colors = theme::colors();
        const TableRow& row = m_table.rows().at(index);
        const bool isHead = !index.parent().isValid();
        QRectF box = option.rect.adjusted(4, 0, -8, 0);
        if (index.column() > 0) {
            paintText(*painter, box, row.cells.value(index.column()), Font::Body, colors.muted);
            return;
        }
        const auto takeMark = [&box] {
            box.setLeft(box.left() + 22);
            return QRectF(box.left() - 22, box.center().y() - 7, 14, 14);
        };
        if (const QRectF fold = takeMark(); isHead)
            paintSymbol(*painter, fold, m_table.isExpanded(index) ? Symbol::ChevronDown : Symbol::ChevronRight,
                        colors.muted);
        if (!isHead && !row.status)
            takeMark();
        if (row.category)
            paintBox(*painter, takeMark().adjusted(1, 1, -1, -1), 3, colors.category(*row.category));
        if (row.status)
            paintStatus(*painter, takeMark(), *row.status, row.passedOnRerun);
        paintText(*painter, box, row.cells.value(0), isHead ? Font::Strong : Font::Body, colors.text, Qt::AlignLeft,
                  Qt::ElideMiddle);
    }

    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override
    {
        showTooltip(*event, index.data().toString(), view->viewport(), option.rect);
        return true;
    }

private:
    const GroupedTable& m_table;
};

} // namespace

GroupedTable::GroupedTable(const QString& accessibleName, const QStringList& columns, QWidget* parent)
    : QTreeView(parent)
    , m_model(new GroupedModel(columns, this))
{
    setAccessibleName(accessibleName);
    setModel(m_model);
    setItemDelegate(new CellDelegate(this));
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setIndentation(0);
    setExpandsOnDoubleClick(false);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setSectionsMovable(false);

    connect(this, &QTreeView::clicked, this, &GroupedTable::openRow);
    connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& head) { m_folded << m_model->at(head).key; });
    connect(this, &QTreeView::expanded, this,
            [this](const QModelIndex& head) { m_folded.remove(m_model->at(head).key); });
}

void GroupedTable::setGroups(std::vector<TableGroup> groups)
{
    const QScopedValueRollback updating(m_isUpdating, true);
    const int scrolled = verticalScrollBar()->value();
    m_model->setGroups(std::move(groups));
    for (int group = 0; group < m_model->rowCount(); ++group) {
        const QModelIndex head = m_model->index(group, 0);
        setExpanded(head, !m_folded.contains(m_model->at(head).key));
    }
    executeDelayedItemsLayout();
    if (!currentIndex().isValid()) {
        setAutoScroll(false);
        setCurrentIndex(m_model->find(m_currentKey));
        setAutoScroll(true);
    }
    verticalScrollBar()->setValue(scrolled);
}

void GroupedTable::stretchFirstColumn(const QList<int>& widths)
{
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int column = 1; column <= widths.size(); ++column)
        setColumnWidth(column, widths[column - 1]);
}

void GroupedTable::setCurrentKey(const QString& key)
{
    const QScopedValueRollback updating(m_isUpdating, true);
    if (std::exchange(m_currentKey, key) != key)
        setCurrentIndex(m_model->find(key));
}

void GroupedTable::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Colors& colors = theme::colors();
    const QRect row(0, option.rect.top(), viewport()->width(), option.rect.height());
    if (selectionModel()->isSelected(index))
        paintBox(*painter, row, theme::controlRadius, colors.tint(Tone::Muted),
                 showsFocus(*this) ? colors.accent : QColor(Qt::transparent));
    else if (!index.parent().isValid() && index.row() > 0)
        painter->fillRect(row.left(), row.top(), row.width(), 1, colors.border);
    QStyleOptionViewItem cell = option;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const QModelIndex at = index.siblingAtColumn(column);
        cell.rect = QRect(columnViewportPosition(column), row.top(), columnWidth(column), row.height());
        if (!isColumnHidden(column))
            itemDelegateForIndex(at)->paint(painter, cell, at);
    }
}

void GroupedTable::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTreeView::currentChanged(current, previous);
    if (m_isUpdating || !current.parent().isValid())
        return;
    m_currentKey = m_model->at(current).key;
    Q_EMIT chosen(QString(m_currentKey));
}

void GroupedTable::keyPressEvent(QKeyEvent* event)
{
    if (isEnter(*event) && currentIndex().isValid())
        openRow(currentIndex());
    else
        QTreeView::keyPressEvent(event);
    if (event->isAccepted() && !isEnter(*event) && currentIndex().isValid())
        revealInPage(*viewport(), visualRect(currentIndex()));
}

void GroupedTable::showEvent(QShowEvent* event)
{
    QTreeView::showEvent(event);
    // Its owner fills it when shown, which is after this.
    QTimer::singleShot(0, this, [this] {
        if (!viewport()->rect().contains(visualRect(currentIndex()).center()))
            scrollTo(currentIndex(), PositionAtCenter);
    });
}

void GroupedTable::contextMenuEvent(QContextMenuEvent* event)
{
    if (currentIndex().parent().isValid())
        Q_EMIT menuRequested(event->globalPos());
}

void GroupedTable::openRow(const QModelIndex& index)
{
    if (index.parent().isValid())
        Q_EMIT opened(QString(m_model->at(index).key));
    else if (index.isValid())
        setExpanded(index.siblingAtColumn(0), !isExpanded(index.siblingAtColumn(0)));
}

} // namespace signalbox
