#include "model/log/Comparison.h"

#include "model/base/Text.h"
#include "model/log/LogLine.h"
#include "model/log/Masking.h"
#include "model/log/Scan.h"

#include <QMap>

#include <algorithm>

namespace signalbox {
namespace {

struct LineHash {
    LinePlace place;
    std::size_t hash = 0;
};

/// Hashes the masked text of the lines that are not blank and that `wanted` accepts.
template <typename Wanted>
std::vector<LineHash> maskedHashes(const LogFile& file, const std::stop_token& stop, const Wanted& wanted)
{
    const auto scan = [&](std::string_view chunk, std::vector<LineHash>& hashes) {
        std::string scratch;
        std::string masked;
        return forEachLine(chunk, [&](std::string_view raw, LinePlace place) {
            masked = LineFormat().textOf(LogLine(raw), scratch);
            if (masked.find_first_not_of(" \t") == std::string::npos)
                return;
            maskVolatileParts(masked);
            if (const std::size_t hash = std::hash<std::string>()(masked); wanted(hash))
                hashes.push_back({place, hash});
        });
    };
    return scanChunks<LineHash>(file, {}, file.bytes().size(), stop, scan);
}

/// The same key means different things in different groups of the head.
QString factName(const QString& group, const QString& key)
{
    static const QMap<QString, QString> names{
        {u"/Current runner version"_s, u"Runner version"_s},
        {u"/Runner name"_s, u"Runner"_s},
        {u"/Runner group name"_s, u"Runner group"_s},
        {u"/Machine name"_s, u"Machine"_s},
        {u"Runner Image/Image"_s, u"Image"_s},
        {u"Runner Image/Version"_s, u"Image version"_s},
        {u"Virtual Environment/Environment"_s, u"Image"_s},
        {u"Virtual Environment/Version"_s, u"Image version"_s},
        {u"Runner Image Provisioner/Version"_s, u"Provisioner"_s},
        {u"Runner Image Provisioner/Azure Region"_s, u"Region"_s},
    };
    return names.value(group + u'/' + key);
}

QMap<QString, QString> runnerFacts(const LogFile& file)
{
    constexpr LineNumber longestHead = 300;
    const QString download = u"Download action repository '"_s;
    QMap<QString, QString> facts;
    QString group;
    for (LinePlace place; place.line < longestHead && place.offset < file.bytes().size(); place = file.after(place)) {
        const LogLine line(file.lineAt(place.offset));
        const QString text = line.excerpt();
        if (line.kind == LineKind::Group || line.kind == LineKind::EndGroup) {
            group = text;
        } else if (group == "Operating System"_L1) {
            QString& system = facts[u"System"_s];
            system = (system + u' ' + text).trimmed();
        } else if (text.startsWith(download) && text.contains("(SHA:"_L1)) {
            facts[text.section(u'\'', 1, 1)] = text.section(u"(SHA:"_s, 1).left(7);
        } else if (const QString name = factName(group, text.section(u':', 0, 0)); !name.isEmpty()) {
            facts[name] = text.section(u':', 1).remove(u'\'').trimmed();
        }
    }
    return facts;
}

} // namespace

LogComparison compareLogs(const LogFile& log, const LogFile& passing, const std::stop_token& stop)
{
    std::vector<std::size_t> known;
    for (const LineHash& line : maskedHashes(passing, stop, [](std::size_t) { return true; }))
        known.push_back(line.hash);
    std::ranges::sort(known);

    LogComparison comparison;
    const auto isNew = [&](std::size_t hash) { return !std::ranges::binary_search(known, hash); };
    for (const LineHash& line : maskedHashes(log, stop, isNew))
        comparison.newLines.push_back(line.place.line);

    const QMap<QString, QString> before = runnerFacts(passing);
    const QMap<QString, QString> now = runnerFacts(log);
    QMap<QString, QString> both = before;
    both.insert(now);
    for (const QString& name : both.keys()) {
        if (before.value(name) != now.value(name))
            comparison.runnerChanges.push_back({name, before.value(name), now.value(name)});
    }
    return comparison;
}

} // namespace signalbox
