#pragma once

#include "views/theme/Paint.h"

#include <QPushButton>

#include <functional>

namespace signalbox {

/// A push button whose text stays text. A Link looks like accent-coloured text, and elides. A Picker is a
/// pill with a chevron, for a choice that drops down.
class Button : public QPushButton {
    Q_OBJECT

public:
    enum class Kind { Secondary, Primary, Link, Picker };

    explicit Button(const QString& text, Kind kind = Kind::Secondary, std::function<void()> onClick = {});
    /// Triggers the action and follows it: text, checked state, visibility, and why it is disabled in the tooltip.
    /// `text` replaces the action's own.
    explicit Button(QAction* action, Kind kind = Kind::Secondary, const QString& text = {});

    void setLabel(const QString& text);
    void setKind(Kind kind);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Kind m_kind = Kind::Secondary;
    QString m_label;
};

/// A small square button that shows a symbol. `name` is its tooltip and accessible name.
QAbstractButton* symbolButton(Symbol symbol, const QString& name, std::function<void()> onClick);

/// Something that the user can do next, offered by a banner or an empty state.
struct NextStep {
    QString text;
    std::function<void()> run;
};

} // namespace signalbox
