#include "views/log/LogReader.h"

#include "model/base/Text.h"
#include "model/log/Rules.h"
#include "views/widgets/Dialog.h"
#include "views/widgets/Input.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

#include <QAction>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QIntValidator>
#include <QKeyEvent>
#include <QLineEdit>

namespace signalbox {

LogReader::LogReader(Actions& actions)
    : Surface(&Colors::well)
    , m_actions(actions)
    , m_view(new LogView)
    , m_instead(columnOf({}, 6, {theme::pageMargin, theme::gap, theme::pageMargin, theme::gap}))
    , m_insteadArea(scrolling(widgetOf(m_instead)))
    , m_state(new StateView(widgetOf(columnOf({m_view, m_insteadArea}))))
    , m_causePill(new Pill)
    , m_field(new QLineEdit)
    , m_count(new Label({}, Font::Small, Tone::Muted))
    , m_ruleProblems(new Banner)
{
    addCommands();
    buildBar();
    m_instead->setAlignment(Qt::AlignTop);
    setFocusProxy(m_view);
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_view, &QWidget::customContextMenuRequested, this,
            [this](QPoint position) { m_actions.popUp(m_menu, m_view->mapToGlobal(position)); });
    connect(m_view, &LogView::copyRequested, this, &LogReader::copy);
    connect(m_view, &LogView::currentLineChanged, this, &LogReader::showCount);
    connect(m_field, &QLineEdit::textChanged, this, &LogReader::search);
    setLog(nullptr);
}

void LogReader::addCommands()
{
    const auto needsLog = [this] { return m_log ? QString() : u"No log is open."_s; };
    const auto add = [&](const QString& id, const QString& text, Menu menu, const QKeySequence& keys,
                         std::function<void()> run, std::function<bool()> isOn = {}) {
        m_actions.add(this, {id, text, menu, keys, std::move(run), needsLog, std::move(isOn)});
    };
    const auto addSearchOption = [&](const QString& id, const QString& text, const QKeySequence& keys, bool& value) {
        const auto toggle = [this, &value] {
            value = !value;
            search();
        };
        add(id, text, Menu::None, keys, toggle, [&value] { return value; });
    };
    add(u"log.find"_s, u"Search the log"_s, Menu::Edit, QKeySequence::Find, [this] {
        m_field->setFocus();
        m_field->selectAll();
    });
    add(u"log.next"_s, u"Next match in the log"_s, Menu::Edit, Qt::Key_F3, [this] { stepThroughMatches(1); });
    add(u"log.previous"_s, u"Previous match in the log"_s, Menu::Edit, Qt::SHIFT | Qt::Key_F3,
        [this] { stepThroughMatches(-1); });
    addSearchOption(u"log.case"_s, u"Match case in the log"_s, Qt::ALT | Qt::Key_C, m_matchesCase);
    addSearchOption(u"log.pattern"_s, u"Search the log by RE2 pattern"_s, Qt::ALT | Qt::Key_P, m_isPattern);
    addSearchOption(u"log.only"_s, u"Show only matching lines"_s, Qt::ALT | Qt::Key_M, m_onlyMatches);
    add(u"log.line"_s, u"Go to line in the log…"_s, Menu::Go, Qt::CTRL | Qt::Key_G, [this] { askForLine(); });
    m_actions.add(this,
                  {u"log.cause"_s, u"Go to the cause"_s, Menu::Go, Qt::CTRL | Qt::Key_J, [this] { showCause(); },
                   [this] { return m_cause && m_cause->line > 0 ? QString() : u"No line is known as the cause."_s; }});
    const auto toggleTimestamps = [this] {
        m_view->setTimestamps(!m_view->format().timestamps);
        search();
    };
    add(u"log.timestamps"_s, u"Timestamps in the log"_s, Menu::View, Qt::ALT | Qt::Key_T, toggleTimestamps,
        [this] { return m_view->format().timestamps; });
    add(
        u"log.wrap"_s, u"Wrap the log's lines"_s, Menu::View, Qt::ALT | Qt::Key_Z,
        [this] { m_view->setWrapping(!m_view->wraps()); }, [this] { return m_view->wraps(); });
    add(u"log.unfold"_s, u"Unfold the whole log"_s, Menu::View, {}, [this] { m_view->setAllOpen(true); });
    add(u"log.fold"_s, u"Fold the whole log"_s, Menu::View, {}, [this] { m_view->setAllOpen(false); });
    add(u"log.copy"_s, u"Copy from the log"_s, Menu::None, {}, [this] { copy(); });
    add(u"log.save"_s, u"Save the log…"_s, Menu::File, {}, [this] { save(); });
    m_menu = u"log.copy log.save  log.cause log.line  log.timestamps log.wrap log.unfold log.fold "_s.split(u' ');
}

void LogReader::buildBar()
{
    const auto commandButton = [this](const QString& id, const QString& text) {
        auto* button = new Button(m_actions.find(id), Button::Kind::Secondary, text);
        button->setAccessibleName(m_actions.find(id)->text());
        return button;
    };
    m_searchTools = widgetOf(
        rowOf({m_count, symbolButton(Symbol::ChevronUp, u"Previous match"_s, [this] { stepThroughMatches(-1); }),
               symbolButton(Symbol::ChevronDown, u"Next match"_s, [this] { stepThroughMatches(1); }), nullptr,
               commandButton(u"log.case"_s, u"Match case"_s), commandButton(u"log.pattern"_s, u"Pattern"_s),
               commandButton(u"log.only"_s, u"Only matching lines"_s)},
              theme::gap, {theme::pageMargin, 0, theme::pageMargin, theme::gap}));
    m_field->setAccessibleName(u"Search the log"_s);
    m_field->setClearButtonEnabled(true);
    m_field->setMinimumWidth(150);
    m_field->setMaximumWidth(230);
    auto* more = new Button(u"More"_s, Button::Kind::Picker);
    more->setAccessibleName(u"More log commands"_s);
    connect(more, &QAbstractButton::clicked, this,
            [this, more] { m_actions.popUp(m_menu, more->mapToGlobal(more->rect().bottomLeft())); });

    m_summaries = rowOf({new Label(u"Log"_s, Font::Strong), m_causePill});
    m_buttons = rowOf({m_field, more});
    QBoxLayout* bar = rowOf({}, theme::gap, {theme::pageMargin, theme::gap, theme::gap * 2, theme::gap});
    bar->addLayout(m_summaries);
    bar->addStretch();
    bar->addLayout(m_buttons);
    m_notices = columnOf({m_ruleProblems}, theme::gap, {theme::pageMargin, 0, theme::pageMargin, 0});
    m_ruleProblems->hide();
    QBoxLayout* column = columnOf({m_searchTools}, 0);
    column->insertLayout(0, bar);
    column->addLayout(m_notices);
    column->addWidget(m_state, 1);
    setLayout(column);
}

void LogReader::addSummary(QWidget* widget)
{
    m_summaries->addWidget(widget);
}

void LogReader::addSearchTool(QWidget* widget)
{
    m_searchTools->layout()->addWidget(widget);
}

QBoxLayout* LogReader::showInPlaceOfLines()
{
    clearLayout(m_instead);
    m_view->hide();
    m_insteadArea->show();
    m_state->showContent();
    return m_instead;
}

void LogReader::addButton(QWidget* button)
{
    m_buttons->addWidget(button);
}

void LogReader::addNotice(QWidget* notice)
{
    m_notices->addWidget(notice);
}

void LogReader::setLog(LogPtr log)
{
    m_log = std::move(log);
    m_comparison.reset();
    m_view->setLog(m_log);
    m_view->show();
    m_insteadArea->hide();
    setCause(std::nullopt);
    m_field->setPlaceholderText(m_log ? u"Search "_s + counted(m_log->lines.lineCount(), u"line"_s) : u"Search"_s);
    if (m_log && m_log->lines.lineCount() == 0)
        m_state->showEmpty(u"The log is empty"_s, {});
    else if (m_log)
        m_state->showContent();
    if (m_log && !m_log->outline.errors.empty())
        m_view->showLine(m_log->outline.errors.front().line);
    m_openedAt = m_view->currentLine();
    search();
}

void LogReader::setCause(std::optional<Cause> cause)
{
    m_cause = std::move(cause);
    m_view->setCauseLine(m_cause ? m_cause->line : 0);
    m_actions.refresh();
    if (!m_cause)
        return m_causePill->set({}, Tone::Bad);
    const QString kind =
        m_cause->causeClass == CauseClass::Other ? QString() : u" (%1)"_s.arg(causeClassName(m_cause->causeClass));
    m_causePill->set((m_cause->presumed ? u"Presumed cause: "_s : u"Cause: "_s) + m_cause->label + kind,
                     m_cause->presumed ? Tone::Warning : Tone::Bad);
    m_causePill->setToolTip(plainTooltip(m_cause->text));
    if (m_cause->line > 0 && m_view->currentLine() == m_openedAt && m_field->text().isEmpty())
        showCause();
    m_checkingRules.start([](const TaskContext&) { return Rules::standard().problems(); },
                          [this](const Result<QStringList>& problems) {
                              const QString text = problems ? listed(*problems) : problems.failure().message;
                              m_ruleProblems->set(Tone::Warning, u"Some of your failure rules are not used"_s, text);
                              m_ruleProblems->setVisible(!text.isEmpty());
                          });
}

void LogReader::showCause()
{
    m_view->showLine(m_cause->line);
}

void LogReader::setComparison(LineList lines)
{
    m_comparison = std::move(lines);
    search();
}

SearchQuery LogReader::query() const
{
    return {m_field->text(), m_isPattern, m_matchesCase, m_view->format()};
}

void LogReader::search()
{
    m_searching.cancel();
    m_searchTools->setVisible(!m_field->text().isEmpty());
    m_actions.refresh();
    const Result<LogSearch> search = attempt([this] { return LogSearch(query()); });
    if (!m_log || !search) {
        m_matches.reset();
        m_view->setSearch(std::nullopt, nullptr);
        narrow();
        m_count->setText(search ? QString() : search.failure().message);
        return m_count->setTone(Tone::Bad);
    }
    const auto find = [search = *search, log = m_log, among = m_comparison](const TaskContext& context) {
        std::vector<LineNumber> lines;
        for (const SearchHit& hit : search.findLines(log->file, context.stop)) {
            if (!among || std::ranges::binary_search(*among, hit.place.line))
                lines.push_back(hit.place.line);
        }
        return std::make_shared<const std::vector<LineNumber>>(std::move(lines));
    };
    m_searching.start(find, [this, search = *search](const Result<LineList>& found) {
        m_matches = found ? *found : nullptr;
        m_view->setSearch(search, m_matches);
        narrow();
        stepThroughMatches(0);
        showCount();
    });
}

void LogReader::narrow()
{
    m_view->narrowTo(m_onlyMatches && m_matches ? m_matches : m_comparison);
}

void LogReader::stepThroughMatches(int direction)
{
    if (!m_matches || m_matches->empty())
        return;
    const auto from = std::ranges::lower_bound(*m_matches, m_view->currentLine() + std::max(direction, 0));
    const qint64 count = std::ssize(*m_matches);
    m_view->showLine((*m_matches)[(from - m_matches->begin() + std::min(direction, 0) + count) % count]);
}

void LogReader::showCount()
{
    if (!m_matches)
        return;
    const auto at = std::ranges::lower_bound(*m_matches, m_view->currentLine());
    const bool isOnMatch = at != m_matches->end() && *at == m_view->currentLine();
    const QString position = isOnMatch ? formatCount(at - m_matches->begin() + 1) + u" of "_s : QString();
    const QString none = m_comparison ? u"None of these lines matches"_s : u"No line matches"_s;
    m_count->setText(m_matches->empty() ? none : position + counted(std::ssize(*m_matches), u"matching line"_s));
    m_count->setTone(Tone::Muted);
}

void LogReader::keyPressEvent(QKeyEvent* event)
{
    if (m_field->hasFocus() && isEnter(*event)) {
        stepThroughMatches(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    } else if (event->key() == Qt::Key_Escape && (m_field->hasFocus() || !m_field->text().isEmpty())) {
        m_field->clear();
        m_view->setFocus();
    } else {
        event->ignore();
    }
}

void LogReader::askForLine()
{
    auto* dialog = new Dialog(this, u"Go to line"_s, u"From 1 to %1."_s.arg(formatCount(m_log->lines.lineCount())));
    auto* number = new QLineEdit;
    number->setAccessibleName(u"Line number"_s);
    number->setValidator(new QIntValidator(1, std::numeric_limits<int>::max(), number));
    dialog->body()->addWidget(number);
    dialog->addButton(u"Cancel"_s);
    Button* go = dialog->addButton(u"Go"_s, Button::Kind::Primary, [this, number] {
        m_view->showLine(locale().toLongLong(number->text()));
        m_view->setFocus();
    });
    go->setDefault(true);
    dialog->open();
    number->setFocus();
}

void LogReader::copy()
{
    const std::optional<QString> text = m_view->selectedText();
    if (text)
        QGuiApplication::clipboard()->setText(*text);
    Q_EMIT said(text ? u"Copied %1."_s.arg(counted(text->count(u'\n') + 1, u"line"_s))
                     : u"That is too much for the clipboard. Save the log instead."_s);
}

void LogReader::save()
{
    const auto write = [this, log = m_log](const QString& path) {
        m_saving.start([log, path](const TaskContext&) { log->file.saveAs(path); },
                       [this, path](const auto& saved) {
                           Q_EMIT said(saved ? u"Saved %1."_s.arg(path) : saved.failure().message);
                       });
    };
    askWhereToSave(this, u"Save the log"_s, QFileInfo(m_log->file.path()).fileName(), {}, write);
}

} // namespace signalbox
