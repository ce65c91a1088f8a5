#include "views/releases/BoardRows.h"

#include "model/base/Text.h"
#include "views/widgets/Card.h"
#include "views/widgets/Layouts.h"

#include <QPainter>

namespace signalbox {

namespace {

constexpr int causeIndent = 26;

/// A line of a log, on the surface that logs have.
class CauseWell : public QWidget {
public:
    explicit CauseWell(const Cause& cause)
    {
        setLayout(rowOf({new Label(cause.text, Font::Mono, Tone::Bad), nullptr}, theme::gap, {12, 7, 12, 7}));
        if (cause.presumed)
            layout()->addWidget(new Label(u"presumed"_s, Font::Small, Tone::Muted));
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        paintBox(painter, rect(), theme::controlRadius, theme::colors().well, theme::colors().border);
    }
};

QWidget* blockerLine(const Blocker& blocker, const QString& since, const ReleaseIntents& intents)
{
    QHBoxLayout* line = rowOf({new StatusMark(blocker.status, 16)}, 10);
    line->addWidget(new Label(blocker.title(), Font::Strong, blocker.counts() ? Tone::Plain : Tone::Muted));
    line->addWidget(new Pill(since, blocker.counts() ? Tone::Bad : Tone::Muted));
    if (blocker.isOnSuspectRunner) {
        line->addWidget(new Pill(u"suspect runner"_s, Tone::Flaky));
        line->addWidget(new Button(blocker.runnerName, Button::Kind::Link, [intents, machine = blocker.runnerName] {
            intents.context.selection.showRunners({}, machine);
        }));
    } else if (!blameText(blocker).isEmpty()) {
        line->addWidget(new Pill(blameText(blocker)));
    }
    line->addStretch();
    auto* holds = new Label(holdsBackText(blocker.holdsBack), Font::Small, Tone::Muted);
    holds->setToolTip(plainTooltip(blocker.holdsBack.join(u'\n')));
    line->addWidget(holds);
    line->addSpacing(theme::gap);
    line->addWidget(intents.waiverButton({blocker}));
    auto* open = new Button(blocker.job ? u"Open log"_s : u"Open run"_s, Button::Kind::Secondary,
                            [intents, blocker] { intents.open(blocker); });
    open->setAccessibleDescription(blocker.title());
    line->addWidget(open);

    QVBoxLayout* lines = columnOf({widgetOf(line)}, 4);
    if (const QString facts = findingFacts(blocker); !facts.isEmpty())
        lines->addLayout(
            rowOf({paragraph(facts, blocker.counts() ? Tone::Muted : Tone::Warning)}, 0, {causeIndent, 0, 0, 0}));
    return widgetOf(lines);
}

QWidget* markOfSection(const BoardSection& section)
{
    const auto findings = section.findings;
    auto* mark = new StatusMark(findings == &ReleaseBoard::missing         ? Status::Pending
                                    : findings == &ReleaseBoard::approvals ? Status::Waiting
                                    : findings == &ReleaseBoard::fixed     ? Status::Passed
                                                                           : Status::Neutral);
    if (findings == &ReleaseBoard::passedOnRerun)
        mark->setStatus(Status::Passed, true);
    return mark;
}

} // namespace

BoardList::BoardList(std::size_t firstRows, int spacing)
    : m_shownRows(firstRows)
    , m_layout(columnOf({}, spacing))
{
    setLayout(m_layout);
}

void BoardList::setRows(const QString& heading, std::size_t count, RowMaker makeRow)
{
    m_heading = heading;
    m_count = count;
    m_makeRow = std::move(makeRow);
    fill();
    if (parentWidget())
        setVisible(count > 0);
}

void BoardList::fill()
{
    constexpr std::size_t rowsAtATime = 100;
    clearLayout(m_layout);
    if (!m_heading.isEmpty())
        m_layout->addLayout(rowOf({sectionHeading(m_heading)}, 0, {0, 0, 0, 2}));
    for (std::size_t position = 0; position < std::min(m_count, m_shownRows); ++position)
        m_layout->addWidget(m_makeRow(position));
    if (m_count <= m_shownRows)
        return;
    const QString text = u"Show %1 more"_s.arg(std::min(m_count - m_shownRows, rowsAtATime));
    m_layout->addLayout(rowOf({new Button(text, Button::Kind::Link,
                                          [this] {
                                              m_shownRows += rowsAtATime;
                                              fill();
                                          }),
                               nullptr}));
}

QWidget* blockerCard(const std::vector<Blocker>& group, const ReleaseCandidate& candidate,
                     const ReleaseIntents& intents)
{

    auto* lines = new BoardList(4, 6);
    lines->setRows({}, group.size(),
                   [=](std::size_t at) { return blockerLine(group[at], sinceText(group[at], candidate), intents); });

    QVBoxLayout* column = columnOf({}, theme::gap, {16, 12, 16, 12});
    if (group.size() > 1) {
        const QString summary =
            counted(std::ssize(group), u"job"_s) + (group.front().cause ? u", one cause"_s : u" cancelled"_s);
        column->addLayout(rowOf({new Label(summary, Font::Small, Tone::Muted), nullptr,
                                 intents.waiverButton({group.begin(), group.end()})}));
    }
    column->addWidget(lines);
    if (const std::optional<Cause>& cause = group.front().cause)
        column->addLayout(rowOf({new CauseWell(*cause)}, 0, {causeIndent, 0, 0, 0}));
    auto* card = new Card;
    card->setLayout(column);
    return card;
}

QWidget* findingRow(const Finding& finding, const BoardSection& section, const ReleaseIntents& intents)
{
    QHBoxLayout* row = rowOf({markOfSection(section)}, 10);
    if (!finding.path.isEmpty())
        row->addWidget(new Button(finding.title(), Button::Kind::Link, [intents, finding] { intents.open(finding); }));
    row->addWidget(paragraph(findingFacts(finding), finding.counts() ? Tone::Muted : Tone::Warning), 1);
    const auto addSetting = [&](const QString& text, ReleaseSetting::Kind kind) {
        auto* button = new Button(text, Button::Kind::Link, [intents, kind, path = finding.path] {
            intents.release.apply({kind, path});
        });
        button->setAccessibleDescription(finding.workflow);
        row->addWidget(button);
    };
    if (section.findings == &ReleaseBoard::offers) {
        if (finding.isAdvisory)
            row->addWidget(intents.waiverButton({finding}));
        else
            addSetting(u"Mark as advisory"_s, ReleaseSetting::Kind::Advisory);
        addSetting(u"Count this workflow"_s, ReleaseSetting::Kind::Chosen);
    }
    if (section.findings == &ReleaseBoard::missing) {
        if (finding.counts() && finding.name.isEmpty())
            addSetting(u"Mark as advisory"_s, ReleaseSetting::Kind::Advisory);
        row->addWidget(intents.waiverButton({finding}));
    }
    return widgetOf(row);
}

QWidget* commitRow(const Commit& commit, const ReleaseIntents& intents)
{
    auto* sha = new Button(commit.sha.left(7), Button::Kind::Link,
                           [intents, url = commit.url] { intents.context.desktop.openLink(url); });
    sha->setMinimumWidth(textWidth(u"00000000"_s, Font::Body));
    return widgetOf(rowOf({sha, new Label(commit.message.section(u'\n', 0, 0)),
                           new Label(commit.author, Font::Small, Tone::Muted), nullptr},
                          10));
}

} // namespace signalbox
