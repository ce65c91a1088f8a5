#include "views/pipelines/PipelineNotice.h"

#include "model/base/Text.h"
#include "model/project/live/RunWatcher.h"
#include "views/widgets/Layouts.h"

namespace signalbox {

PipelineNotice::PipelineNotice(const Context& context, const Shown& shown, const PipelineLoader& loader)
    : m_context(context)
    , m_shown(shown)
    , m_loader(loader)
    , m_banner(new Banner)
{
    setLayout(columnOf({m_banner}, 0, {theme::pageMargin, 12, theme::pageMargin, 4}));
    hide();
    connect(&loader, &PipelineLoader::changed, this, &PipelineNotice::refresh);
    connect(&context.live, &LiveProject::connectionChanged, this, &PipelineNotice::refresh);
    connect(&context.live, &LiveProject::actionAnswered, this, [this](bool accepted, const QString& message) {
        m_answer = {accepted ? Tone::Good : Tone::Bad, message};
        m_dismissed.remove(message);
        refresh();
    });
    connect(&context.selection, &Selection::changed, this, [this](const Place& now, const Place& before) {
        if (m_answer && now.workflow != before.workflow) {
            m_answer.reset();
            refresh();
        }
    });
}

std::vector<PipelineNotice::Notice> PipelineNotice::notices() const
{
    std::vector<Notice> all;
    if (m_answer)
        all.push_back(*m_answer);
    if (!m_shown.plan())
        return all;

    const auto retry = [&live = m_context.live] { live.refresh(); };
    if (const auto failure = m_loader.runFailure())
        all.push_back({Tone::Warning, failure->message, m_context.stepsAfter(*failure, retry)});
    if (const auto& failure = m_context.live.watcher().fileFailure(); failure && m_shown.run())
        all.push_back({Tone::Warning, u"The jobs are shown without their workflow file. "_s + failure->message,
                       m_context.stepsAfter(*failure, retry)});

    const std::vector<Problem>& problems = m_shown.plan()->problems;
    const auto error = std::ranges::find_if(problems, &Problem::isError);
    if (error != problems.end() && !m_shown.plan()->nodes.empty()) {
        const auto show = [&selection = m_context.selection, problem = *error] {
            selection.showSource(problem.path, problem.position.line);
        };
        all.push_back({Tone::Bad,
                       u"GitHub would refuse this workflow. Line %1: %2"_s.arg(QString::number(error->position.line),
                                                                               error->message),
                       {{u"Show"_s, show}}});
    }

    using enum Connection::State;
    const Connection& connection = m_context.live.connection();
    if (connection.state == NeedsToken || connection.state == Refused)
        all.push_back(
            {Tone::Warning, connection.message, m_context.stepsAfter({Failure::Kind::Unauthorized, {}}, retry)});
    return all;
}

void PipelineNotice::refresh()
{
    std::vector<Notice> all = notices();
    const auto first =
        std::ranges::find_if(all, [this](const Notice& notice) { return !m_dismissed.contains(notice.text); });
    setVisible(first != all.end());
    if (first == all.end())
        return m_text.clear();
    if (std::exchange(m_text, first->text) == first->text)
        return;
    first->steps.push_back({u"Dismiss"_s, [this] {
                                m_dismissed << m_text;
                                refresh();
                            }});
    m_banner->set(first->tone, {}, first->text);
    m_banner->setSteps(first->steps);
}

} // namespace signalbox
