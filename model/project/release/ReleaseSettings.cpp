#include "model/project/release/ReleaseSettings.h"

#include "model/base/Text.h"

#include <array>

namespace signalbox {

namespace {

QString settingPrefix(ReleaseSetting::Kind kind)
{
    static const std::array prefixes{u"release/advisory/"_s, u"release/chosen/"_s, u"release/branch/"_s,
                                     u"release/waiver/"_s};
    return prefixes.at(static_cast<std::size_t>(kind));
}

} // namespace

void saveReleaseSetting(const RepositoryStore& store, const ReleaseSetting& setting)
{
    const QString value = setting.kind == ReleaseSetting::Kind::Waiver ? setting.note : u"yes"_s;
    store.setValue(settingPrefix(setting.kind) + setting.subject, setting.isOn ? std::optional(value) : std::nullopt);
}

ReleaseChoices readReleaseChoices(const RepositoryStore& store)
{
    const auto read = [&](ReleaseSetting::Kind kind) {
        const QString prefix = settingPrefix(kind);
        const QMap<QString, QString> stored = store.valuesUnder(prefix);
        QMap<QString, QString> bySubject;
        for (auto value = stored.begin(); value != stored.end(); ++value)
            bySubject.insert(value.key().mid(prefix.size()), *value);
        return bySubject;
    };
    const auto subjects = [&](ReleaseSetting::Kind kind) {
        const QMap<QString, QString> values = read(kind);
        return QSet<QString>(values.keyBegin(), values.keyEnd());
    };
    using enum ReleaseSetting::Kind;
    return {subjects(Advisory), subjects(Chosen), read(FollowedBranch).keys(), read(Waiver)};
}

} // namespace signalbox
