#include "model/release/Candidate.h"

#include "model/base/Text.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace signalbox {

namespace {

/// 2.4 is 2.4.0.
QList<qint64> significant(QList<qint64> numbers)
{
    while (!numbers.isEmpty() && numbers.last() == 0)
        numbers.removeLast();
    return numbers;
}

Version::Kind kindNamed(const QString& word)
{
    if (word.isEmpty() || word == u"post")
        return Version::Kind::Final;
    if (word == u"dev")
        return Version::Kind::Dev;
    return word.startsWith(u'a') ? Version::Kind::Alpha
        : word.startsWith(u'b')  ? Version::Kind::Beta
                                 : Version::Kind::Rc;
}

QStringList numberTexts(const QList<qint64>& numbers)
{
    QStringList texts;
    for (const qint64 number : numbers)
        texts << QString::number(number);
    return texts;
}

/// The numbers in "release/2.4" or "2.4.x".
QList<qint64> seriesOf(const QString& branch)
{
    static const QRegularExpression dotted(uR"(\d+(?:\.\d+)*)"_s);
    QList<qint64> numbers;
    for (const QString& part : dotted.match(branch).captured().split(u'.', Qt::SkipEmptyParts))
        numbers << part.toLongLong();
    return numbers;
}

} // namespace

QString Version::release() const
{
    return package + numberTexts(numbers).join(u'.');
}

bool Version::isOfSameRelease(const Version& other) const
{
    return package == other.package && significant(numbers) == significant(other.numbers);
}

bool Version::isBefore(const Version& other) const
{
    if (significant(numbers) != significant(other.numbers))
        return significant(numbers) < significant(other.numbers);
    return std::pair(kind, serial) < std::pair(other.kind, other.serial);
}

std::optional<Version> parseVersion(const QString& name)
{
    static const QRegularExpression form(
        uR"(^(.*?)(?:(?<![a-z])v)?(?<!\d)(?<!\d\.)(\d{1,18}(?:\.\d{1,18})+))"
        uR"((?:[-._]?(dev|alpha|a|beta|b|rc|preview|pre|post)[-._]?(\d{0,18}))?(?:\+[\w.-]+)?$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = form.match(name);
    if (!match.hasMatch())
        return std::nullopt;
    return Version{match.captured(1), seriesOf(match.captured(2)), kindNamed(match.captured(3).toLower()),
                   match.captured(4).toLongLong()};
}

QString ReleaseCandidate::shortName() const
{
    static const std::array words{u"dev"_s, u"alpha"_s, u"beta"_s, u"rc"_s};
    if (!version || version->kind == Version::Kind::Final)
        return name;
    return words.at(static_cast<std::size_t>(version->kind)) + QString::number(version->serial);
}

QString ReleaseCandidate::nameBeside(const ReleaseCandidate& other) const
{
    return version && other.version && version->isOfSameRelease(*other.version) ? shortName() : name;
}

QString ReleaseCandidate::masked(QString text) const
{
    const QString mask = u"…"_s;
    text.replace(name, mask).replace(sha, mask).replace(sha.left(7), mask);
    if (!version || !text.contains(u'.'))
        return text;
    // Packagers respell it: v2.4.0-rc3 becomes 2.4.0rc3.
    const QString numbers = numberTexts(version->numbers).join(u'.');
    const bool isPlain = version->kind == Version::Kind::Final;
    if (text.contains(numbers)) {
        text.replace(QRegularExpression(u"v?(?<![\\d.])"_s + QRegularExpression::escape(numbers) + u"(?!\\.?\\d)"_s
                                        + (isPlain ? QString() : u"[-._]?[a-zA-Z]+[-._]?\\d+"_s)),
                     mask);
    }
    return text;
}

ReleaseCandidates candidatesAmong(const std::vector<Tag>& tags)
{
    ReleaseCandidates candidates;
    for (const Tag& tag : tags) {
        if (std::optional<Version> version = parseVersion(tag.name))
            candidates.push_back({.name = tag.name, .sha = tag.sha, .version = std::move(version)});
    }
    std::ranges::sort(candidates, [](const ReleaseCandidate& left, const ReleaseCandidate& right) {
        if (left.version->package != right.version->package)
            return left.version->package < right.version->package;
        return right.version->isBefore(*left.version)
            || (!left.version->isBefore(*right.version) && left.name < right.name);
    });
    return candidates;
}

std::optional<ReleaseCandidate> previousCandidate(const ReleaseCandidates& all, const ReleaseCandidate& candidate)
{
    const QList<qint64> series = seriesOf(candidate.name);
    const auto found = std::ranges::find_if(all, [&](const ReleaseCandidate& other) {
        if (other.isBranch)
            return false;
        if (candidate.isBranch)
            return other.version->numbers.mid(0, series.size()) == series;
        return candidate.version && other.version->package == candidate.version->package
            && other.version->kind == candidate.version->kind && other.version->isBefore(*candidate.version);
    });
    return found == all.end() ? std::nullopt : std::optional(*found);
}

bool isHeldTo(const ReleaseCandidate& candidate, const ReleaseCandidate& earlier)
{
    return candidate.version && earlier.version && candidate.version->kind != Version::Kind::Final
        && candidate.version->kind == earlier.version->kind && candidate.version->isOfSameRelease(*earlier.version);
}

} // namespace signalbox
