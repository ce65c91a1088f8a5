#pragma once

#include "views/theme/Theme.h"

#include <QLabel>

namespace signalbox {

/// Makes any text safe for `setToolTip`, which would otherwise guess that it is markup. Long lines wrap.
QString plainTooltip(const QString& text);
/// Makes any text safe for a menu, button or check box, where "&" would mark a shortcut.
QString plainMenuText(QString text);

/// Text that is never read as markup. It is one line, elided and then whole in a tooltip, unless `setWordWrap` is on.
class Label : public QLabel {
    Q_OBJECT

public:
    explicit Label(const QString& text = {}, Font font = Font::Body, Tone tone = Tone::Plain,
                   QWidget* parent = nullptr);

    void setTone(Tone tone);
    Tone tone() const { return m_tone; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    int heightForWidth(int width) const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Font m_font;
    Tone m_tone;
};

/// A label that wraps.
Label* paragraph(const QString& text = {}, Tone tone = Tone::Plain, Font font = Font::Body);
/// "STEPS".
Label* sectionHeading(const QString& text);

/// A word or two on a tinted lozenge. Without text it hides itself.
class Pill : public Label {
    Q_OBJECT

public:
    explicit Pill(const QString& text = {}, Tone tone = Tone::Muted, QWidget* parent = nullptr);

    void set(const QString& text, Tone tone);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// A status glyph, named for screen readers and in a tooltip.
class StatusMark : public QWidget {
    Q_OBJECT

public:
    explicit StatusMark(Status status = Status::None, int size = 14, QWidget* parent = nullptr);

    void setStatus(Status status, bool passedOnRerun = false);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Status m_status = Status::None;
    bool m_passedOnRerun = false;
};

} // namespace signalbox
