#pragma once

#include <QWidget>

class QBoxLayout;

namespace signalbox {

/// Fills the window in place of the screens: a title over one centred column, left by Escape or its close button.
class Page : public QWidget {
    Q_OBJECT

public:
    explicit Page(const QString& title);

Q_SIGNALS:
    void finished();

protected:
    /// Adds a card under a heading, which may be empty, and gives the card's column.
    QBoxLayout* addSection(const QString& heading);
    void keyPressEvent(QKeyEvent* event) override;

private:
    QBoxLayout* m_sections;
};

} // namespace signalbox
