#include "views/widgets/PageHeader.h"

#include "views/widgets/Layouts.h"

#include <QPainter>

namespace signalbox {

PageHeader::PageHeader(QWidget* parent)
    : QWidget(parent)
    , m_mark(new StatusMark(Status::None, 18))
    , m_title(new Label({}, Font::Title))
    , m_subtitle(new Label({}, Font::Body, Tone::Muted))
    , m_pills(rowOf({m_mark, m_title}))
    , m_buttons(rowOf({}))
    , m_main(rowOf({}))
    , m_rows(columnOf({}, 2, {theme::pageMargin, 16, theme::pageMargin, 14}))
{
    auto* top = rowOf({});
    top->addStrut(30);
    top->addLayout(m_pills);
    top->addStretch(1);
    top->addLayout(m_buttons);
    top->addLayout(m_main);
    m_rows->addLayout(top);
    m_rows->addWidget(m_subtitle);
    setLayout(m_rows);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_mark->hide();
}

void PageHeader::setTitle(const QString& title)
{
    m_title->setText(title);
}

void PageHeader::setSubtitle(const QString& subtitle)
{
    m_subtitle->setText(subtitle);
}

void PageHeader::setStatus(Status status)
{
    m_mark->setStatus(status);
    m_mark->setVisible(status != Status::None);
}

void PageHeader::addPill(QWidget* pill)
{
    m_pills->addWidget(pill);
}

void PageHeader::addButton(QWidget* button)
{
    m_buttons->addWidget(button);
}

void PageHeader::setMainButton(QWidget* button)
{
    m_main->addWidget(button);
}

void PageHeader::setFooter(QLayout* footer)
{
    m_rows->addSpacing(4);
    m_rows->addLayout(footer);
    m_rows->setContentsMargins(theme::pageMargin, 16, theme::pageMargin, 0);
}

void PageHeader::paintEvent(QPaintEvent*)
{
    QPainter(this).fillRect(0, height() - 1, width(), 1, theme::colors().border);
}

} // namespace signalbox
