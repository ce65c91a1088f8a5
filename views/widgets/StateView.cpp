#include "views/widgets/StateView.h"

#include "model/base/Text.h"
#include "views/widgets/Label.h"
#include "views/widgets/Layouts.h"

namespace signalbox {

QString failureTitle(const Failure& failure)
{
    using enum Failure::Kind;
    switch (failure.kind) {
    case BadInput:
        return u"This cannot be read"_s;
    case Storage:
        return u"This could not be saved"_s;
    case Cancelled:
        return u"Cancelled"_s;
    case Offline:
        return u"Not stored for offline use"_s;
    case Unreachable:
        return u"GitHub cannot be reached"_s;
    case Unauthorized:
        return u"Sign in to see this"_s;
    case Forbidden:
        return u"No permission"_s;
    case RateLimited:
        return u"The API budget is spent"_s;
    case NotFound:
        return u"Not found"_s;
    case Gone:
        return u"GitHub no longer has this"_s;
    case Refused:
        break;
    }
    return u"GitHub refused"_s;
}

StateView::StateView(QWidget* content, QWidget* parent)
    : QStackedWidget(parent)
    , m_mark(new StatusMark(Status::None, 28))
    , m_title(paragraph({}, Tone::Plain, Font::Subtitle))
    , m_text(paragraph({}, Tone::Muted))
    , m_buttons(rowOf({nullptr}))
{
    m_title->setAlignment(Qt::AlignHCenter);
    m_text->setAlignment(Qt::AlignHCenter);
    m_mark->setToolTip({});

    auto* column = columnOf({});
    column->addWidget(m_mark, 0, Qt::AlignHCenter);
    column->addWidget(m_title);
    column->addWidget(m_text);
    column->addSpacing(4);
    column->addLayout(m_buttons);
    addWidget(content);
    addWidget(scrolling(centredColumn(column, 520, Qt::AlignVCenter)));
}

void StateView::showContent()
{
    setCurrentIndex(0);
}

void StateView::showLoading(const QString& title, const QString& text, const std::vector<NextStep>& steps)
{
    showMessage(Status::Pending, title, text, steps);
}

void StateView::showEmpty(const QString& title, const QString& text, const std::vector<NextStep>& steps)
{
    showMessage(Status::None, title, text, steps);
}

void StateView::showFailure(const Failure& failure, const std::vector<NextStep>& steps)
{
    const bool passes = failure.kind == Failure::Kind::RateLimited || failure.kind == Failure::Kind::Offline;
    showMessage(passes ? Status::Waiting : Status::Failed, failureTitle(failure), failure.message, steps);
}

void StateView::showMessage(Status mark, const QString& title, const QString& text, const std::vector<NextStep>& steps)
{
    m_mark->setStatus(mark);
    m_mark->setVisible(mark != Status::None);
    m_title->setText(title);
    m_text->setText(text);
    setCurrentIndex(1);

    // Buttons that stay the same are kept, so that a refresh does not take the focus from them.
    const bool same = std::ranges::equal(steps, m_steps, {}, &NextStep::text, &NextStep::text);
    m_steps = steps;
    if (same)
        return;
    clearLayout(m_buttons);
    m_buttons->addStretch(1);
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const bool primary = index == 0 && mark != Status::Pending;
        m_buttons->addWidget(new Button(steps[index].text, primary ? Button::Kind::Primary : Button::Kind::Secondary,
                                        [this, index] { std::function(m_steps.at(index).run)(); }));
    }
    m_buttons->addStretch(1);
}

} // namespace signalbox
