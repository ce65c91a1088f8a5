#include "views/shell/StatusBar.h"

#include "model/base/Text.h"
#include "views/widgets/Layouts.h"

namespace signalbox {
namespace {

std::pair<Status, QString> describeConnection(const Connection& connection, Time now)
{
    const QString age = connection.updatedAt ? formatAgo(*connection.updatedAt, now) : QString();
    const QString stored = age.isEmpty() ? QString() : u"; showing data from "_s + age;
    switch (connection.state) {
    case Connection::State::Local:
        return {Status::Neutral, u"Local files, watched for changes"_s};
    case Connection::State::Offline:
        return {Status::Skipped, u"Offline"_s + stored};
    case Connection::State::Connecting:
        return {Status::Pending, u"Connecting"_s + stored};
    case Connection::State::Live:
        break;
    case Connection::State::Unreachable:
        return {Status::Failed, u"GitHub cannot be reached"_s + stored};
    case Connection::State::NeedsToken:
        return {Status::Failed, u"A token is needed"_s + stored};
    case Connection::State::RateLimited:
        return {Status::Waiting, u"Waiting for the API budget"_s + stored};
    case Connection::State::Refused:
        return {Status::Failed, u"GitHub refuses access"_s + stored};
    }
    return {Status::Passed, age.isEmpty() ? u"Live"_s : u"Live, updated "_s + age};
}

} // namespace

StatusBar::StatusBar(Actions& actions)
    : Surface(&Colors::panel)
    , m_mark(new StatusMark(Status::None, 11))
    , m_freshness(new Label({}, Font::Small, Tone::Muted))
    , m_message(new Label({}, Font::Small))
    , m_quota(new Label({}, Font::Small, Tone::Muted))
    , m_signIn(new Button(u"Sign in"_s, Button::Kind::Link, [&actions] { actions.trigger(u"app.signIn"_s); }))
{
    m_freshness->setObjectName(u"freshness"_s);
    m_message->setObjectName(u"message"_s);
    m_message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = rowOf({widgetOf(rowOf({m_mark, m_freshness}, 7)), m_message, m_quota, m_signIn,
                       new Label(u"Ctrl+K go to anything"_s, Font::Small, Tone::Muted)},
                      20, {12, 0, 14, 0});
    row->setStretch(1, 1);
    setLayout(columnOf({divider(), widgetOf(row)}, 0));
    setFixedHeight(27);

    m_ageing.setSingleShot(true);
    m_fading.setSingleShot(true);
    connect(&m_ageing, &QTimer::timeout, this, &StatusBar::refresh);
    connect(&m_fading, &QTimer::timeout, m_message, &QLabel::clear);
    refresh();
}

void StatusBar::setProject(LiveProject* live)
{
    m_live = live;
    if (live)
        connect(live, &LiveProject::connectionChanged, this, &StatusBar::refresh);
    m_message->clear();
    refresh();
}

void StatusBar::say(const QString& message)
{
    m_message->setText(message);
    m_fading.start(std::chrono::seconds(8));
}

void StatusBar::refresh()
{
    const Connection connection = m_live ? m_live->connection() : Connection();
    const Time now = m_live ? m_live->project()->now() : Time();
    const auto [status, text] = describeConnection(connection, now);
    m_mark->setVisible(m_live);
    m_mark->setStatus(status);
    m_mark->setAccessibleName(text);
    m_mark->setToolTip(plainTooltip(connection.message));
    m_freshness->setText(m_live ? text : QString());
    m_freshness->setToolTip(m_mark->toolTip());
    m_signIn->setVisible(connection.hasToken == false || connection.state == Connection::State::NeedsToken);

    const std::optional<Quota>& quota = connection.quota;
    m_quota->setVisible(quota.has_value());
    if (quota) {
        const bool isLow = quota->remaining <= quota->limit / 10;
        const QString renewal = u"renewed in "_s + formatRoughly(quota->resetsAt - now);
        m_quota->setText(u"API budget %1 of %2"_s.arg(formatCount(quota->remaining), formatCount(quota->limit))
                         + (isLow ? u", "_s + renewal : QString()));
        m_quota->setToolTip(u"Requests left this hour, "_s + renewal);
        m_quota->setTone(isLow ? Tone::Warning : Tone::Muted);
    }
    if (connection.updatedAt)
        m_ageing.start(std::chrono::seconds(now - *connection.updatedAt < std::chrono::minutes(1) ? 1 : 20));
}

} // namespace signalbox
