#pragma once

#include "model/project/RemoteValues.h"

#include <QList>

namespace signalbox {

/// What a tag's name says: "lumen/v2.4.0-rc3".
struct Version {
    enum class Kind { Dev, Alpha, Beta, Rc, Final };

    /// What stands before the numbers, without a "v": "lumen/".
    QString package;
    QList<qint64> numbers;
    Kind kind = Kind::Final;
    /// The 3 of "rc3", or of a final's ".post3".
    qint64 serial = 0;

    /// "lumen/2.4.0".
    QString release() const;
    bool isOfSameRelease(const Version& other) const;
    /// Within one package.
    bool isBefore(const Version& other) const;
    bool operator==(const Version&) const = default;
};

/// Nothing unless the name has at least two dotted numbers, and after them at most a known kind and build data.
std::optional<Version> parseVersion(const QString& name);

/// A commit that might ship: a tag, or the head of a release branch.
struct ReleaseCandidate {
    QString name;
    QString sha;
    bool isBranch = false;
    std::optional<Version> version;

    /// "rc3"; the whole name for anything but a pre-release.
    QString shortName() const;
    /// As `shortName` where both are of one release, else the whole name.
    QString nameBeside(const ReleaseCandidate& other) const;
    /// The text with this candidate's version and commit masked, so that names can be compared between candidates.
    QString masked(QString text) const;
    bool operator==(const ReleaseCandidate&) const = default;
};
using ReleaseCandidates = std::vector<ReleaseCandidate>;

/// The tags that are versions, by package and then newest first.
ReleaseCandidates candidatesAmong(const std::vector<Tag>& tags);

/// What a candidate is compared with: the nearest earlier tag of its own kind. For a branch, the newest tag of its
/// series. `all` is as `candidatesAmong` gives it.
std::optional<ReleaseCandidate> previousCandidate(const ReleaseCandidates& all, const ReleaseCandidate& candidate);

/// Whether all that ran for `earlier` should also run for `candidate`: both are pre-releases of one kind and release.
bool isHeldTo(const ReleaseCandidate& candidate, const ReleaseCandidate& earlier);

} // namespace signalbox
