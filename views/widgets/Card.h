#pragma once

#include "views/widgets/Button.h"
#include "views/widgets/Label.h"

class QBoxLayout;

namespace signalbox {

/// A widget filled with one of the colour tokens: `new Surface(&Colors::panel)`.
class Surface : public QWidget {
    Q_OBJECT

public:
    explicit Surface(QColor Colors::*token, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QColor Colors::*m_token;
};

/// A rounded box to put a layout in. With a tone other than Plain it is tinted.
class Card : public QWidget {
    Q_OBJECT

public:
    explicit Card(Tone tone = Tone::Plain, QWidget* parent = nullptr);

    void setTone(Tone tone);
    /// Outlines a tinted card in its tone, for the one thing on a page that must be seen.
    void setOutlined(bool outlined);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone;
    bool m_outlined = false;
};

/// A large figure over its caption.
class StatTile : public Card {
    Q_OBJECT

public:
    explicit StatTile(const QString& figure = {}, const QString& caption = {}, Tone tone = Tone::Plain);

    void set(const QString& figure, const QString& caption, Tone tone = Tone::Plain);

private:
    Label* m_figure;
    Label* m_caption;
};

/// A tinted notice: a title, a text, a muted note, and next steps at its right. Each may be empty.
class Banner : public Card {
    Q_OBJECT

public:
    explicit Banner(Tone tone = Tone::Warning, const QString& title = {}, const QString& text = {});

    void set(Tone tone, const QString& title, const QString& text, const QString& note = {});
    void setSteps(const std::vector<NextStep>& steps, Button::Kind kind = Button::Kind::Link);

private:
    Label* m_title;
    Label* m_text;
    Label* m_note;
    QBoxLayout* m_steps;
};

/// A panel that drops over the window, closes at a click outside it, and then deletes itself.
class Popup : public QWidget {
    Q_OBJECT

public:
    explicit Popup(QWidget* parent);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace signalbox
