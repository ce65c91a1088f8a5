#pragma once

#include "views/widgets/Label.h"

class QBoxLayout;

namespace signalbox {

/// The top of a screen: status, title and pills over a line of facts, with buttons at the right and a hairline below.
class PageHeader : public QWidget {
    Q_OBJECT

public:
    explicit PageHeader(QWidget* parent = nullptr);

    void setTitle(const QString& title);
    void setSubtitle(const QString& subtitle);
    /// Status::None shows no mark.
    void setStatus(Status status);

    /// After the title, in the order added.
    void addPill(QWidget* pill);
    /// At the right, in the order added.
    void addButton(QWidget* button);
    /// Stays to the right of the others.
    void setMainButton(QWidget* button);
    /// A last row that sits on the hairline, for tabs.
    void setFooter(QLayout* footer);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    StatusMark* m_mark;
    Label* m_title;
    Label* m_subtitle;
    QBoxLayout* m_pills;
    QBoxLayout* m_buttons;
    QBoxLayout* m_main;
    QBoxLayout* m_rows;
};

} // namespace signalbox
