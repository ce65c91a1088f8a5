#include "views/widgets/Page.h"

#include "model/base/Text.h"
#include "views/widgets/Card.h"
#include "views/widgets/Layouts.h"

#include <QKeyEvent>

namespace signalbox {

Page::Page(const QString& title)
    : m_sections(columnOf({}))
{
    setAccessibleName(title);

    m_sections->addLayout(rowOf({new Label(title, Font::Title), nullptr,
                                 new Button(u"Done"_s, Button::Kind::Secondary, [this] { Q_EMIT finished(); })}));
    // With the focus there, the keys scroll the page.
    QScrollArea* area = scrolling(centredColumn(m_sections, 680, Qt::AlignTop));
    area->setAccessibleName(title);
    area->setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(area);
    setLayout(columnOf({area}));
}

QBoxLayout* Page::addSection(const QString& heading)
{
    m_sections->addSpacing(10);
    if (!heading.isEmpty())
        m_sections->addWidget(sectionHeading(heading));
    auto* column = columnOf({}, 14, {18, 14, 18, 14});
    auto* card = new Card;
    card->setLayout(column);
    m_sections->addWidget(card);
    return column;
}

void Page::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        Q_EMIT finished();
    else
        QWidget::keyPressEvent(event);
}

} // namespace signalbox
