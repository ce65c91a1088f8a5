#include "views/source/SourceView.h"

#include "model/base/Text.h"
#include "model/yaml/Highlight.h"
#include "views/theme/Paint.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>

#include <array>

namespace signalbox {
namespace {

constexpr int marginWidth = 76;

Tone severityTone(const Problem& problem)
{
    return problem.isError() ? Tone::Bad : Tone::Warning;
}

QTextLayout::FormatRange spanFormat(const HighlightSpan& span)
{
    const Colors& colors = theme::colors();
    const std::array byKind{colors.accent,      colors.good,  colors.category(2),
                            colors.category(1), colors.muted, colors.flaky};
    QTextCharFormat format;
    format.setForeground(byKind.at(static_cast<std::size_t>(span.kind)));
    return {static_cast<int>(span.start), static_cast<int>(span.length), format};
}

} // namespace

SourceView::SourceView()
    : m_margin(new QWidget(this))
{
    setAccessibleName(u"Source"_s);
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setTabChangesFocus(true);
    setLineWrapMode(NoWrap);
    setFrameShape(NoFrame);
    setFont(theme::font(Font::Mono));
    setViewportMargins(marginWidth, 0, 0, 0);
    viewport()->setAutoFillBackground(false);
    m_margin->installEventFilter(this);

    connect(this, &QPlainTextEdit::updateRequest, m_margin, qOverload<>(&QWidget::update));
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &SourceView::highlightVisible);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        highlightVisible();
        viewport()->update();
        if (!m_isMoving)
            Q_EMIT lineChosen(line());
    });
}

void SourceView::setFile(const WorkflowPtr& file, std::vector<Problem> problems)
{
    const QScopedValueRollback moving(m_isMoving, true);
    const WorkflowPtr before = std::exchange(m_file, file);
    m_problems = std::move(problems);
    if (before != file) {
        const int scrolled = verticalScrollBar()->value();
        const int cursorLine = line();
        const Source& source = file->source();
        m_blockText = blockTextLines(*file->document);
        // Only LF ends a line of the file, whatever else would end one here.
        setPlainText(QString::fromUtf8(source.slice({source.textBegin(), source.bytes().size()}))
                         .remove(u'\r')
                         .replace(QChar::ParagraphSeparator, u' ')
                         .replace(QChar::LineSeparator, u' '));
        if (before && before->key == file->key) {
            goToLine(cursorLine);
            verticalScrollBar()->setValue(scrolled);
        }
    }
    ++m_generation;
    highlightVisible();
}

void SourceView::setMarked(std::optional<ByteRange> range)
{
    const Source& source = m_file->source();
    m_marked = range ? std::pair(source.lineAt(range->begin), source.lineAt(range->end - 1)) : std::pair(0, 0);
    m_margin->update();
}

void SourceView::setSought(const QString& text)
{
    m_sought = text;
    ++m_generation;
    highlightVisible();
}

bool SourceView::goToSought(bool onward)
{
    const QTextBlock block = textCursor().block();
    QTextCursor found = document()->find(m_sought, block.position() + (onward ? block.length() : 0));
    if (found.isNull())
        found = document()->find(m_sought);
    if (found.isNull())
        return false;
    goToLine(found.blockNumber() + 1);
    Q_EMIT lineChosen(line());
    return true;
}

void SourceView::goToLine(int wanted)
{
    const QScopedValueRollback moving(m_isMoving, true);
    const int block = std::clamp(wanted, 1, blockCount()) - 1;
    if (block + 1 == line())
        return;
    const int scrolled = verticalScrollBar()->value();
    setTextCursor(QTextCursor(document()->findBlockByNumber(block)));
    if (verticalScrollBar()->value() != scrolled)
        verticalScrollBar()->setValue(block - verticalScrollBar()->pageStep() / 4);
}

QString SourceView::problemsAt(int at) const
{
    QStringList messages;
    for (const Problem& problem : m_problems) {
        if (problem.position.line == at)
            messages << (problem.isError() ? u"Error: "_s : u"Warning: "_s) + problem.message;
    }
    return messages.join(u'\n');
}

bool SourceView::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_margin && event->type() == QEvent::Paint)
        paintMargin();
    return QPlainTextEdit::eventFilter(watched, event);
}

void SourceView::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        ++m_generation;
        highlightVisible();
    }
}

void SourceView::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    m_margin->setGeometry(0, 0, marginWidth, viewport()->height());
    highlightVisible();
}

void SourceView::paintEvent(QPaintEvent* event)
{
    const Colors& colors = theme::colors();
    QPainter painter(viewport());
    forVisibleLines([&](const QTextBlock& block, const QRectF& box) {
        const QRectF row(0, box.top(), viewport()->width(), box.height());
        const Problem* problem = worstAt(block.blockNumber() + 1);
        if (problem || block == textCursor().block())
            painter.fillRect(row, problem ? colors.tint(severityTone(*problem)) : colors.hover());
        if (!problem)
            return;
        const qreal textEnd = box.left() + block.layout()->lineAt(0).naturalTextWidth();
        if (const QRectF rest = row.adjusted(textEnd + 32, 0, -8, 0); rest.width() > 80)
            paintText(painter, rest, problem->message, Font::Small, colors.of(severityTone(*problem)));
    });
    painter.end();
    QPlainTextEdit::paintEvent(event);
}

void SourceView::forVisibleLines(const std::function<void(QTextBlock&, const QRectF&)>& visit)
{
    qreal top = contentOffset().y();
    QTextBlock block = firstVisibleBlock();
    for (; block.isValid() && top < viewport()->height(); block = block.next()) {
        const QRectF box = blockBoundingRect(block).translated(contentOffset().x(), top);
        visit(block, box);
        top += std::max<qreal>(box.height(), 1);
    }
}

// QSyntaxHighlighter would go through the whole file before showing any of it.
void SourceView::highlightVisible()
{
    if (!m_file)
        return;
    forVisibleLines([this](QTextBlock& block, const QRectF&) {
        if (block.userState() == m_generation)
            return;
        block.setUserState(m_generation);
        const int number = block.blockNumber() + 1;
        QList<QTextLayout::FormatRange> formats;
        const bool isBlockText = number < std::ssize(m_blockText) && m_blockText[number];
        std::ranges::transform(highlightLine(block.text(), isBlockText), std::back_inserter(formats), spanFormat);
        if (const Problem* problem = worstAt(number)) {
            QTextCharFormat wave;
            wave.setUnderlineStyle(QTextCharFormat::WaveUnderline);
            wave.setUnderlineColor(theme::colors().of(severityTone(*problem)));
            const int length = static_cast<int>(QString::fromUtf8(m_file->source().slice(problem->range)).size());
            formats.append({problem->position.column - 1, std::max(length, 1), wave});
        }
        QTextCharFormat marker;
        marker.setBackground(theme::colors().warning);
        marker.setForeground(theme::colors().well);
        const QString text = m_sought.isEmpty() ? QString() : block.text();
        for (qsizetype at = 0; !text.isEmpty() && (at = text.indexOf(m_sought, at, Qt::CaseInsensitive)) >= 0;
             at += m_sought.size())
            formats.append({static_cast<int>(at), static_cast<int>(m_sought.size()), marker});
        block.layout()->setFormats(formats);
        document()->markContentsDirty(block.position(), block.length());
    });
}

void SourceView::paintMargin()
{
    const Colors& colors = theme::colors();
    QPainter painter(m_margin);
    forVisibleLines([&](const QTextBlock& block, const QRectF& box) {
        const int number = block.blockNumber() + 1;
        const QRectF row(0, box.top(), marginWidth - 16, block.layout()->lineAt(0).height());
        paintText(painter, row, QString::number(number), Font::Mono, number == line() ? colors.text : colors.muted,
                  Qt::AlignRight);
        if (number >= m_marked.first && number <= m_marked.second)
            painter.fillRect(QRectF(marginWidth - 7, box.top(), 2, box.height()), colors.accent);
        const QRectF mark(8, row.center().y() - 6.5, 13, 13);
        if (const Problem* problem = worstAt(number); problem && problem->isError())
            paintStatus(painter, mark, Status::Failed);
        else if (problem)
            paintSymbol(painter, mark, Symbol::Warning, colors.warning);
    });
}

const Problem* SourceView::worstAt(int at) const
{
    const Problem* worst = nullptr;
    for (const Problem& problem : m_problems) {
        if (problem.position.line == at && (!worst || problem.severity < worst->severity))
            worst = &problem;
    }
    return worst;
}

} // namespace signalbox
