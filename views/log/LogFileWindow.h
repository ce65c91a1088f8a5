#pragma once

#include "model/base/Task.h"
#include "views/shell/Actions.h"

#include <QWidget>

namespace signalbox {

class LogReader;

/// A log from disk, in a window of its own that deletes itself when closed.
class LogFileWindow : public QWidget {
public:
    LogFileWindow(QWidget* parent, const QString& path);
    ~LogFileWindow() override;

private:
    Actions m_actions{this};
    LogReader* m_reader;
    Task m_loading;
};

} // namespace signalbox
