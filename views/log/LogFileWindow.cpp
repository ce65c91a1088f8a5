#include "views/log/LogFileWindow.h"

#include "model/base/Text.h"
#include "model/log/Rules.h"
#include "views/log/LogReader.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/StateView.h"

#include <QFileInfo>

namespace signalbox {

LogFileWindow::LogFileWindow(QWidget* parent, const QString& path)
    : QWidget(parent, Qt::Window)
    , m_reader(new LogReader(m_actions))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(QFileInfo(path).fileName());
    resize(1100, 700);
    setLayout(columnOf({m_reader}));
    auto* status = new Label({}, Font::Small, Tone::Muted);
    m_reader->addSummary(status);
    connect(m_reader, &LogReader::said, status, &QLabel::setText);
    m_actions.add(this, {u"window.close"_s, u"Close"_s, Menu::None, QKeySequence::Close, [this] { close(); }});

    m_reader->state().showLoading(u"Opening the log"_s);
    const auto load = [path, reader = m_reader](const TaskContext& context) {
        const auto log =
            std::make_shared<const Log>(path, std::span<const KnownStep>(), context.stop, LogFile::Origin::Copy);
        context.post([reader, log] {
            reader->setLog(log);
            reader->setFocus();
        });
        return findCause(log->file, log->outline, JobOutcome::Unknown, Rules::standard(), context.stop);
    };
    m_loading.start(load, [this](const Result<std::optional<Cause>>& cause) {
        if (cause)
            m_reader->setCause(*cause);
        else
            m_reader->state().showFailure(cause.failure());
    });
}

LogFileWindow::~LogFileWindow()
{
    // Its actions must go before their registry does.
    delete m_reader;
}

} // namespace signalbox
