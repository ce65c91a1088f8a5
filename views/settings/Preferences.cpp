#include "views/settings/Preferences.h"

#include "model/base/Text.h"

#include <QSettings>
#include <QUrl>

namespace signalbox {
namespace {

// Enums are stored by name, so that their order may change.
const QStringList storedThemes{u"system"_s, u"light"_s, u"dark"_s};
constexpr qsizetype mostRecent = 12;

QString placeKey(const QString& address)
{
    return u"places/"_s + QString::fromLatin1(QUrl::toPercentEncoding(address));
}

template <typename Enum>
Enum byStoredName(const QStringList& names, const QVariant& name)
{
    return Enum(std::max<qsizetype>(0, names.indexOf(name.toString())));
}

} // namespace

Preferences::Preferences(Keeping keeping)
{
    if (keeping == Keeping::Stored)
        m_file = std::make_unique<QSettings>(QSettings::IniFormat, QSettings::UserScope, u"signalbox"_s, u"window"_s);
}

Preferences::~Preferences() = default;

theme::Mode Preferences::themeMode() const
{
    return byStoredName<theme::Mode>(storedThemes, value(u"theme"_s));
}

void Preferences::setThemeMode(theme::Mode mode)
{
    setValue(u"theme"_s, storedThemes.at(raw(mode)));
}

Duration Preferences::pollInterval() const
{
    const int seconds = value(u"pollSeconds"_s).toInt();
    return Duration(seconds > 0 ? seconds : 10);
}

void Preferences::setPollInterval(Duration interval)
{
    setValue(u"pollSeconds"_s, static_cast<int>(interval.count()));
    Q_EMIT pollIntervalChanged();
}

QStringList Preferences::recent() const
{
    return value(u"recent"_s).toStringList();
}

void Preferences::addRecent(const QString& address)
{
    QStringList addresses = QStringList{address} + recent();
    addresses.removeDuplicates();
    setValue(u"recent"_s, addresses);
    for (const QString& old : addresses.mid(mostRecent))
        removeRecent(old);
}

void Preferences::removeRecent(const QString& address)
{
    QStringList addresses = recent();
    addresses.removeAll(address);
    setValue(u"recent"_s, addresses);
    if (m_file)
        m_file->remove(placeKey(address));
}

std::optional<Place> Preferences::lastPlace(const QString& address) const
{
    const auto part = [&](const QString& name) { return value(placeKey(address) + u'/' + name); };
    if (!part(u"screen"_s).isValid())
        return std::nullopt;
    return Place{.screen = byStoredName<Screen>(screenIds(), part(u"screen"_s)),
                 .workflow = part(u"workflow"_s).toString(),
                 .fileOnly = part(u"fileOnly"_s).toBool(),
                 .tab = byStoredName<Tab>(tabIds(), part(u"tab"_s)),
                 .node = part(u"node"_s).toString(),
                 .instance = part(u"instance"_s).toString(),
                 .pool = part(u"pool"_s).toString()};
}

void Preferences::setLastPlace(const QString& address, const Place& place)
{
    const auto put = [&](const QString& name, const QVariant& part) {
        setValue(placeKey(address) + u'/' + name, part);
    };
    put(u"screen"_s, screenIds().at(raw(place.screen)));
    put(u"workflow"_s, place.workflow);
    put(u"fileOnly"_s, place.fileOnly);
    put(u"tab"_s, tabIds().at(raw(place.tab)));
    put(u"node"_s, place.node);
    put(u"instance"_s, place.instance);
    put(u"pool"_s, place.pool);
}

QByteArray Preferences::layout(const QString& name) const
{
    return value(u"layout/"_s + name).toByteArray();
}

void Preferences::setLayout(const QString& name, const QByteArray& state)
{
    setValue(u"layout/"_s + name, state);
}

QVariant Preferences::value(const QString& key) const
{
    return m_file ? m_file->value(key) : m_temporary.value(key);
}

void Preferences::setValue(const QString& key, const QVariant& value)
{
    if (m_file)
        m_file->setValue(key, value);
    else
        m_temporary[key] = value;
}

} // namespace signalbox
