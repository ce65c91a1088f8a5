#pragma once

#include "views/widgets/Dialog.h"
#include "views/widgets/Input.h"

namespace signalbox {

struct TextField {
    QString caption;
    QString text;
};

/// Asks without blocking, and gives `accepted` each field's trimmed text. Returns the open dialog.
Dialog* askForTexts(QWidget* parent, const QString& title, const QString& help, const std::vector<TextField>& fields,
                    const QString& yes, const std::function<void(const QStringList&)>& accepted);

} // namespace signalbox
