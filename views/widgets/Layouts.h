#pragma once

#include "views/theme/Theme.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <QSplitter>

namespace signalbox {

/// Layouts without margins, unless given. In `widgets`, a null pointer is a stretch.
QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets, int spacing = theme::gap, QMargins margins = {});
QVBoxLayout* columnOf(std::initializer_list<QWidget*> widgets, int spacing = theme::gap, QMargins margins = {});
/// A plain widget around a layout.
QWidget* widgetOf(QLayout* layout);

/// Empties a layout. Its widgets go at once from sight and later from memory, so one of them may be the caller.
void clearLayout(QLayout* layout);

/// Scrolls `content` up and down, without a frame or a background of its own.
QScrollArea* scrolling(QWidget* content);

/// A hairline across a column or, if vertical, down a row.
QWidget* divider(Qt::Orientation orientation = Qt::Horizontal);

/// Two or more panes, each with its first size; the one with size 0 takes what is left, and without one all grow alike.
/// The window remembers the sizes of splitters by their names.
QSplitter* splitter(const QString& name, Qt::Orientation orientation,
                    std::initializer_list<std::pair<QWidget*, int>> panes);

/// A text field with a clear button, named by its placeholder.
QLineEdit* lineEdit(const QString& placeholder);
/// A field below its caption, which also names it for screen readers.
QWidget* captioned(const QString& caption, QWidget* field);

/// Keeps a column at most `width` wide, in the middle from left to right, and at the top or in the middle.
QWidget* centredColumn(QLayout* column, int width, Qt::Alignment vertical);

} // namespace signalbox
