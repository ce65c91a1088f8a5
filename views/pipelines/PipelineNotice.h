#pragma once

#include "views/pipelines/PipelineLoader.h"
#include "views/widgets/Card.h"

namespace signalbox {

/// The banner under the header: GitHub's answer to an action, or else the most pressing trouble. Hidden without any.
class PipelineNotice : public QWidget {
    Q_OBJECT

public:
    PipelineNotice(const Context& context, const Shown& shown, const PipelineLoader& loader);

private:
    struct Notice {
        Tone tone = Tone::Warning;
        QString text;
        std::vector<NextStep> steps;
    };

    std::vector<Notice> notices() const;
    void refresh();

    const Context m_context;
    const Shown& m_shown;
    const PipelineLoader& m_loader;
    Banner* m_banner;
    std::optional<Notice> m_answer;
    QString m_text;
    QSet<QString> m_dismissed;
};

} // namespace signalbox
