#include "views/edit/DiffPanel.h"

#include "model/base/Text.h"
#include "model/edit/Diff.h"
#include "views/edit/EditSession.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>

namespace signalbox {

DiffPanel::DiffPanel(const EditSession& session)
    : Surface(&Colors::well)
    , m_session(session)
    , m_title(new Label({}, Font::Strong))
    , m_counts(new Label({}, Font::Mono, Tone::Muted))
    , m_text(new QPlainTextEdit)
    , m_state(new StateView(m_text))
{
    m_text->setAccessibleName(u"Changes"_s);
    m_text->setReadOnly(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setFont(theme::font(Font::Mono));
    m_text->document()->setDocumentMargin(0);
    m_text->viewport()->setAutoFillBackground(false);
    setLayout(columnOf({widgetOf(rowOf({m_title, nullptr, m_counts}, theme::gap, {18, 14, 18, 4})), m_state}));
    connect(&session, &EditSession::changed, this, &DiffPanel::refresh);
    refresh();
}

void DiffPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        refresh();
}

void DiffPanel::refresh()
{
    const Colors& colors = theme::colors();
    const Drafts drafts = m_session.unsaved();
    const int scrolled = m_text->verticalScrollBar()->value();
    m_text->clear();
    QTextCursor cursor(m_text->document());
    QList<QTextEdit::ExtraSelection> bands;
    const auto write = [&](const QString& text, const QColor& color, const QColor& band = {}) {
        QTextCharFormat format;
        format.setForeground(color);
        cursor.insertText(u"  "_s + text + u'\n', format);
        if (!band.isValid())
            return;
        bands.append({QTextCursor(cursor.block().previous()), {}});
        bands.last().format.setBackground(band);
        bands.last().format.setProperty(QTextFormat::FullWidthSelection, true);
    };
    int added = 0;
    int removed = 0;
    for (const auto& [path, draft] : drafts.asKeyValueRange()) {
        for (const DiffHunk& hunk : diffLines(draft.saved->bytes(), draft.edited->bytes(), 6)) {
            write(u"%1:%2"_s.arg(path.section(u'/', -1), QString::number(hunk.firstAfter)), colors.accent);
            for (const auto& [mark, bytes] : hunk.lines) {
                const QString text = QLatin1Char(mark) + u" "_s + printable(QString::fromUtf8(bytes)).remove(u'\n');
                if (mark == ' ')
                    write(text, colors.muted);
                else
                    write(text, colors.text, colors.tint(mark == '+' ? Tone::Good : Tone::Bad));
            }
            write({}, colors.muted);
            added += hunk.count('+');
            removed += hunk.count('-');
        }
    }
    m_text->setExtraSelections(bands);
    m_text->moveCursor(QTextCursor::Start);
    m_text->verticalScrollBar()->setValue(scrolled);
    m_title->setText(drafts.size() > 1 ? u"Changes to "_s + counted(drafts.size(), u"file"_s)
                                       : u"Changes to the file"_s);
    m_counts->setText(drafts.isEmpty() ? QString() : u"+%1  −%2"_s.arg(added).arg(removed));
    if (drafts.isEmpty())
        m_state->showEmpty(u"No unsaved changes"_s, u"Add or remove a value, or click a cell to exclude it."_s);
    else
        m_state->showContent();
}

} // namespace signalbox
