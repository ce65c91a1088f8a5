#include "views/inspector/FactList.h"

#include "model/base/Text.h"
#include "views/widgets/Button.h"
#include "views/widgets/Layouts.h"

#include <ranges>

namespace signalbox {

class FactRow : public QWidget {
public:
    FactRow()
    {
        m_label->setFixedWidth(78);
        auto* row = rowOf({m_heading});
        row->addWidget(m_label, 0, Qt::AlignTop);
        row->addWidget(m_mark, 0, Qt::AlignVCenter);
        row->addWidget(m_text, 100);
        row->addWidget(m_link);
        row->addStretch(1);
        row->addWidget(m_detail, 0, Qt::AlignTop);
        m_heading->setContentsMargins(0, 14, 0, 2);
        m_text->setMinimumHeight(m_text->fontMetrics().height() + 1);
        m_link->setFixedHeight(m_text->minimumHeight());
        m_detail->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        setLayout(row);
    }

    void set(const QString& heading, const Fact& fact)
    {
        const auto fill = [](Label* label, const QString& text) {
            label->setText(text);
            label->setVisible(!text.isEmpty());
        };
        fill(m_heading, heading);
        fill(m_label, fact.label);
        fill(m_text, fact.open ? QString() : fact.text);
        fill(m_detail, fact.detail);
        m_text->setWordWrap(!fact.isOneLine);
        m_text->setTone(fact.tone);
        m_mark->setStatus(fact.status.value_or(Status::None));
        m_mark->setVisible(fact.status.has_value());
        m_open = fact.open;
        m_link->setLabel(fact.open ? fact.text : QString());
        m_link->setToolTip(fact.open ? plainTooltip(fact.text) : QString());
        m_link->setVisible(bool(fact.open));
        show();
    }

private:
    Label* m_heading = sectionHeading({});
    Label* m_label = new Label({}, Font::Body, Tone::Muted);
    StatusMark* m_mark = new StatusMark;
    Label* m_text = paragraph();
    // A copy is called, since following a link changes this row.
    Button* m_link = new Button({}, Button::Kind::Link, [this] { std::invoke(std::function(m_open)); });
    Label* m_detail = new Label({}, Font::Body, Tone::Muted);
    std::function<void()> m_open;
};

FactList::FactList()
    : m_column(columnOf({}, 8))
{
    setLayout(m_column);
}

void FactList::setGroups(std::vector<FactGroup> groups)
{
    m_groups = std::move(groups);
    fillRows();
}

void FactList::fillRows()
{
    constexpr int moreAtOnce = 50;
    constexpr qsizetype longestText = 600;
    std::size_t used = 0;
    for (const FactGroup& group : m_groups) {
        if (!group.facts.empty() && !group.heading.isEmpty())
            row(used++).set(group.heading, {});
        const int most = group.mostAtFirst + m_extended.value(group.heading);
        for (Fact fact : group.facts | std::views::take(most)) {
            if (fact.text.size() > longestText)
                fact.text = fact.text.left(longestText) + u'…';
            row(used++).set({}, fact);
        }
        const auto extend = [this, heading = group.heading] {
            m_extended[heading] += moreAtOnce;
            fillRows();
        };
        if (const qsizetype more = std::ssize(group.facts) - most; more > 0)
            row(used++).set({}, {.text = u"and %1 more"_s.arg(formatCount(more)), .open = extend});
    }
    for (FactRow* spare : m_rows | std::views::drop(used))
        spare->hide();
    setVisible(used > 0);
}

FactRow& FactList::row(std::size_t position)
{
    if (position == m_rows.size())
        m_column->addWidget(m_rows.emplace_back(new FactRow));
    return *m_rows[position];
}

} // namespace signalbox
