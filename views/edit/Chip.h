#pragma once

#include "views/theme/Theme.h"

#include <QAbstractButton>
#include <QPointer>

namespace signalbox {

/// An axis or one of its values. It can be dragged onto another of its family, or moved with Shift and an arrow.
class Chip : public QAbstractButton {
    Q_OBJECT

public:
    enum class Kind { Axis, Value, NewValue, RemovedValue };

    Chip(const QString& text, Kind kind, QString family, int position);

    QSize sizeHint() const override;

Q_SIGNALS:
    void removeRequested();
    void moveRequested(int position);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool hasCross() const { return m_kind == Kind::Value || m_kind == Kind::NewValue; }
    void aimAt(Chip* target);

    QString m_label;
    Kind m_kind;
    QString m_family;
    int m_position;
    QPointer<Chip> m_target;
    bool m_isTarget = false;
};

} // namespace signalbox
