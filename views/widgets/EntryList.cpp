#include "views/widgets/EntryList.h"

#include "views/theme/Paint.h"
#include "views/widgets/Input.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace signalbox {
namespace {

class EntryDelegate : public QStyledItemDelegate {
public:
    explicit EntryDelegate(EntryModel* model)
        : QStyledItemDelegate(model)
        , m_model(*model)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        const Entry& entry = m_model.at(index);
        return {0, entry.isHeading ? 32 : entry.subtitle.isEmpty() ? 30 : 44};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Colors& colors = theme::colors();
        const Entry& entry = m_model.at(index);
        QRectF box = option.rect.adjusted(12, 0, -12, 0);
        if (entry.isHeading) {
            paintText(*painter, box.adjusted(0, 8, 0, 0), entry.title, Font::Heading, colors.muted);
            return;
        }
        paintBackground(*painter, option);
        if (entry.status || entry.warns) {
            const QRectF mark(box.left(), box.center().y() - 7, 14, 14);
            if (entry.warns)
                paintSymbol(*painter, mark, Symbol::Warning, colors.warning);
            else
                paintStatus(*painter, mark, *entry.status);
            box.setLeft(box.left() + 24);
        }
        QRectF first = box;
        if (!entry.subtitle.isEmpty()) {
            first = QRectF(box.left(), box.top() + 5, box.width(), 18);
            paintText(*painter, first.translated(0, 17), entry.subtitle, Font::Small, colors.muted);
        }
        if (!entry.detail.isEmpty()) {
            const QRectF right = first.adjusted(first.width() / 2, 0, 0, 0);
            first.adjust(0, 0,
                         -12 - paintText(*painter, right, entry.detail, Font::Small, colors.muted, Qt::AlignRight), 0);
        }
        paintText(*painter, first, entry.title, Font::Body, colors.text, Qt::AlignLeft,
                  entry.title.contains(u' ') ? Qt::ElideRight : Qt::ElideMiddle);
    }

    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override
    {
        if (!index.isValid() || event->type() != QEvent::ToolTip)
            return false;
        const Entry& entry = m_model.at(index);
        const QString text = entry.tooltip.isEmpty() ? (entry.title + u'\n' + entry.subtitle).trimmed() : entry.tooltip;
        showTooltip(*event, text, view->viewport(), option.rect);
        return true;
    }

private:
    static void paintBackground(QPainter& painter, const QStyleOptionViewItem& option)
    {
        const Colors& colors = theme::colors();
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const bool focused = option.state.testFlag(QStyle::State_HasFocus) && showsFocus(*option.widget);
        if (selected || focused || option.state.testFlag(QStyle::State_MouseOver))
            paintBox(painter, option.rect.adjusted(0, 1, 0, -1), theme::controlRadius,
                     selected ? colors.tint(Tone::Muted) : colors.hover(),
                     focused ? colors.accent : QColor(Qt::transparent));
    }

    const EntryModel& m_model;
};

} // namespace

EntryList::EntryList(const QString& accessibleName, QWidget* parent)
    : QListView(parent)
    , m_model(new EntryModel(this))
{
    setAccessibleName(accessibleName);
    setModel(m_model);
    setItemDelegate(new EntryDelegate(m_model));
    setFrameShape(NoFrame);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setEditTriggers(NoEditTriggers);
    viewport()->setAutoFillBackground(false);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_wasScrolled = true; });
    connect(this, &QListView::clicked, this, [this](const QModelIndex& index) {
        if (const Entry entry = m_model->at(index); !entry.isHeading)
            Q_EMIT opened(entry.key);
    });
}

void EntryList::setEntries(std::vector<Entry> entries)
{
    if (entries == m_model->entries())
        return;
    const QScopedValueRollback updating(m_isUpdating, true);
    const int scrolled = verticalScrollBar()->value();
    const int rowBefore = m_model->find(m_currentKey).row();
    m_model->setEntries(std::move(entries));
    doItemsLayout();
    markCurrent();
    // While a list loads its rows move, and where the current one stood before is no reason to stay scrolled.
    if (!m_wasScrolled && currentIndex().isValid() && currentIndex().row() != rowBefore) {
        scrollToTop();
        scrollTo(currentIndex());
    } else if (rowBefore >= 0) {
        verticalScrollBar()->setValue(scrolled);
    }
}

void EntryList::setPlaceholder(const QString& text)
{
    m_placeholder = text;
    viewport()->update();
}

void EntryList::steerFrom(QWidget* field)
{
    m_field = field;
    field->installEventFilter(this);
}

bool EntryList::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != m_field || event->type() != QEvent::KeyPress)
        return QListView::eventFilter(watched, event);
    auto* press = static_cast<QKeyEvent*>(event);
    const bool steers =
        QList<int>{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Return, Qt::Key_Enter}.contains(
            press->key());
    if (steers)
        keyPressEvent(press);
    return steers;
}

void EntryList::setCurrentKey(const QString& key)
{
    m_currentKey = key;
    markCurrent();
}

void EntryList::markCurrent()
{
    const QScopedValueRollback updating(m_isUpdating, true);
    selectionModel()->setCurrentIndex(m_model->find(m_currentKey), QItemSelectionModel::ClearAndSelect);
}

void EntryList::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QListView::currentChanged(current, previous);
    if (m_isUpdating || !current.isValid())
        return;
    m_currentKey = m_model->at(current).key;
    Q_EMIT chosen(QString(m_currentKey));
}

void EntryList::focusInEvent(QFocusEvent* event)
{
    // Qt makes the first row current when a list gets the focus, which is no choice of the user's.
    const QScopedValueRollback updating(m_isUpdating, true);
    QListView::focusInEvent(event);
    markCurrent();
}

void EntryList::keyPressEvent(QKeyEvent* event)
{
    if (isEnter(*event) && currentIndex().isValid())
        Q_EMIT opened(currentKey());
    else
        QListView::keyPressEvent(event);
}

void EntryList::contextMenuEvent(QContextMenuEvent* event)
{
    if (currentIndex().isValid())
        Q_EMIT menuRequested(currentKey(), event->globalPos());
}

void EntryList::paintEvent(QPaintEvent* event)
{
    QListView::paintEvent(event);
    QPainter painter(viewport());
    if (showsFocus(*this) && !currentIndex().isValid())
        paintBox(painter, viewport()->rect(), theme::controlRadius, Qt::transparent, theme::colors().accent);
    if (m_model->rowCount() > 0)
        return;
    painter.setPen(theme::colors().muted);
    painter.drawText(viewport()->rect().adjusted(12, 8, -12, 0), Qt::TextWordWrap, m_placeholder);
}

} // namespace signalbox
