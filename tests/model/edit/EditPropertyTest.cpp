#include "model/base/Files.h"
#include "model/edit/MatrixParts.h"
#include "model/edit/WrittenMatrix.h"
#include "tests/model/edit/PlainMatrix.h"
#include "tests/support/Suite.h"

#include <QDirIterator>

namespace signalbox {

class EditPropertyTest : public QObject {
    Q_OBJECT

    static QStringList jobsOf(const Value& matrix)
    {
        QStringList names;
        for (const Combination& job : expandMatrix(matrix).combinations) {
            QStringList parts;
            for (const auto& [key, value] : job.values.members())
                parts << key + u'=' + value.toText();
            parts.sort();
            names << parts.join(u' ');
        }
        names.sort();
        return names;
    }

    static QByteArray matrixInRandomStyle(std::mt19937& random)
    {
        const auto oneOf = [&](const QByteArrayList& choices) { return choices[random() % choices.size()]; };
        const QByteArray quote = oneOf({"", "'", "\""});
        QByteArray text;
        if (random() % 5 == 0) {
            text = " { os: [`a`, `b`], py: [`3.9`, `x`, `y`], exclude: [{os: `b`}], include: [{py: `x`, extra: `e`}] }";
        } else {
            text = "\n        os:" + oneOf({" [`a`, `b`]", " [ `a`,`b` ]  # c", "\n        - `a`\n\n        - `b`"})
                + oneOf({"", "\n", "\n        # c"}) + "\n        py:"
                + oneOf({"\n          -   `3.9` # c\n          # c\n          -   `x`\n          -   `y`",
                         " [\n          `3.9`, # c\n          `x`,\n          `y`,\n          ]",
                         "\n          [`3.9`,\n           `x`, `y` # c\n          ]"})
                + "\n        exclude:" + oneOf({" [{os: `b`}]", "\n          - os: `b`"}) + "\n        include:"
                + oneOf({"\n        - py: `x` # c\n          extra: `e`", "\n          - { py: `x`, extra: `e` }",
                         "\n          -\n            py: `x`\n            extra: >-\n              e"});
        }
        return text.replace('`', quote);
    }

    /// One edit of every kind that makes sense for a matrix.
    static std::vector<std::pair<QString, MatrixEdit>> editsFor(const Value& matrix, bool isJson)
    {
        Value::Members axes = axesOf(matrix);
        const bool hasAxes = !axes.empty();
        std::erase_if(axes, [](const auto& axis) { return axis.second.items().empty(); });
        std::vector<std::pair<QString, MatrixEdit>> edits;
        if (!isJson)
            edits = {{u"max-parallel"_s, edit::SetStrategy{u"max-parallel"_s, 77.0}}};
        if (const std::size_t entries = entriesIn(matrix, includeKey).size(); entries > 0) {
            edits.emplace_back(u"set field"_s, edit::SetEntryField{0, u"zz"_s, u"9.10"_s});
            edits.emplace_back(u"copy entry"_s, edit::CopyEntry{0});
            if (entries > 1 || hasAxes)
                edits.emplace_back(u"remove entry"_s, edit::RemoveEntry{0});
        }
        edits.emplace_back(u"include"_s, edit::Include{{{u"zz"_s, u"9.10"_s}}});
        if (axes.empty())
            return edits;
        const QString axis = axes.front().first;
        const Value first = axes.front().second.items().front();
        edits.emplace_back(u"add value"_s, edit::AddValue{axis, u"9.10"_s});
        edits.emplace_back(u"add like"_s, edit::AddValue{axis, u"9.10"_s, first});
        edits.emplace_back(
            u"rename value"_s,
            edit::RenameValue{axis, first, u"9.10"_s, first.isObject() ? first.members().front().first : QString()});
        edits.emplace_back(u"add axis"_s, edit::AddAxis{u"zz"_s, {u"9.10"_s}});
        if (!isJson) {
            edits.emplace_back(u"rename axis"_s, edit::RenameAxis{axis, u"zz"_s});
            edits.emplace_back(u"remove axis"_s, edit::RemoveAxis{axis});
        }
        if (axes.size() > 1)
            edits.emplace_back(u"move axis"_s, edit::MoveAxis{axis, axes.back().first});
        if (axes.front().second.items().size() > 1) {
            edits.emplace_back(u"remove value"_s, edit::RemoveValue{axis, first});
            edits.emplace_back(u"move value"_s, edit::MoveValue{axis, first, 1});
            edits.emplace_back(u"exclude"_s, edit::Exclude{{{axis, first}}});
        }
        if (const auto excluded = expandMatrix(matrix).excluded; !excluded.empty())
            edits.emplace_back(u"restore"_s, edit::Restore{excluded.front().members()});
        return edits;
    }

    /// What the kind of edit must do to the jobs, whatever the matrix.
    static bool isPlausible(const QString& kind, const Value& before, const Value& after)
    {
        const QStringList old = jobsOf(before);
        const QStringList now = jobsOf(after);
        if (expandMatrix(before).state != MatrixExpansion::State::Known)
            return kind == u"max-parallel" || before != after;
        if (kind.startsWith(u"move") || kind == u"max-parallel")
            return old == now;
        if (kind.startsWith(u"rename") || kind == u"add axis" || kind == u"set field")
            return old.size() == now.size() && before != after;
        if (kind == u"remove value" || kind == u"exclude")
            return now.size() < old.size() && std::ranges::includes(old, now);
        if (kind.startsWith(u"remove"))
            return now.size() <= old.size();
        return now.size() >= old.size() && before != after;
    }

private Q_SLOTS:
    void editsOnBytesEqualEditsOnPlainValues()
    {
        for (unsigned seed = 1; seed <= 80; ++seed) {
            std::mt19937 random(seed);
            const QByteArray lineEnd = seed % 2 == 0 ? "\r\n" : "\n";
            const QByteArray head = QByteArray(seed % 3 == 0 ? "\xEF\xBB\xBF" : "")
                + QByteArray("# é\non:   push\njobs:\n  t:\n    runs-on: x\n    strategy:\n      ")
                      .replace("\n", lineEnd);
            const QByteArray tail = QByteArray("\n    # the work\n    steps: [ {run: 'x'} ]").replace("\n", lineEnd);
            QByteArray bytes = head + "matrix:" + matrixInRandomStyle(random).replace("\n", lineEnd) + tail;
            test::PlainMatrix plain;
            plain.axes = {{u"os"_s, {u"a"_s, u"b"_s}}, {u"py"_s, {u"3.9"_s, u"x"_s, u"y"_s}}};
            plain.exclude = {{{u"os"_s, u"b"_s}}};
            plain.include = {{{u"py"_s, u"x"_s}, {u"extra"_s, u"e"_s}}};
            for (int serial = 1; serial <= 10; ++serial) {
                test::PlainMatrix next = plain;
                const std::optional<MatrixEdit> change = next.editAtRandom(random, serial);
                if (!change || next.jobs().isEmpty())
                    continue;
                const auto edited =
                    attempt([&] { return applyEdit(*readWorkflow({}, bytes), {u"t"_s}, *change).file; });
                const QByteArray story = "seed " + QByteArray::number(seed) + ", kind "
                    + QByteArray::number(change->index()) + '\n' + bytes.sliced(head.size()) + "\n→ "
                    + (edited ? (*edited)->bytes().sliced(head.size()) : edited.failure().message.toUtf8());
                QVERIFY2(edited, story.constData());
                const QByteArray now = (*edited)->bytes();
                const Value matrix = writtenMatrix(**edited, {u"t"_s});
                QVERIFY2(jobsOf(matrix) == next.jobs(), story.constData());
                QVERIFY2(now.startsWith(head) && now.endsWith(tail), story.constData());
                QCOMPARE(now.count(lineEnd), now.count('\n'));
                if (const auto* added = std::get_if<edit::AddValue>(&*change))
                    QVERIFY2(applyEdit(**edited, {u"t"_s}, edit::RemoveValue{added->axis, added->text}).file->bytes()
                                 == bytes,
                             story.constData());
                plain = next;
                bytes = now;
                plain.exclude.clear();
                for (const Value& entry : entriesIn(matrix, excludeKey)) {
                    plain.exclude.emplace_back();
                    for (const auto& [key, value] : entry.members())
                        plain.exclude.last()[key] = value.toText();
                }
            }
        }
    }

    void everyKindOfEditWorksOnEveryRealMatrix()
    {
        const QString folder = test::realData(u"workflows"_s);
        if (folder.isEmpty())
            QSKIP("The real workflow files are not here.");
        std::map<QString, std::pair<int, int>> triedAndRefused;
        int matrices = 0;
        for (QDirIterator paths(folder, {u"*.yml"_s, u"*.yaml"_s}, QDir::Files | QDir::Hidden,
                                QDirIterator::Subdirectories);
             paths.hasNext();) {
            const QByteArray bytes = readFile(paths.next());
            const WorkflowPtr file = readWorkflow({}, bytes.contains("matrix") ? bytes : QByteArray());
            for (const MatrixSite& site : matrixSitesIn(*file)) {
                const Value before = writtenMatrix(*file, site);
                ++matrices;
                for (const auto& entry : editsFor(before, !site.json.isEmpty())) {
                    const auto edited = attempt([&] { return applyEdit(*file, site, entry.second).file; });
                    const QString place = u"%1 in %2 of %3"_s.arg(entry.first, site.job, paths.filePath());
                    ++triedAndRefused[entry.first].first;
                    if (edited) {
                        QVERIFY2(isPlausible(entry.first, before, writtenMatrix(**edited, site)), qPrintable(place));
                    } else {
                        ++triedAndRefused[entry.first].second;
                        // Only what is computed at run time may stand in the way.
                        QVERIFY2(edited.failure().message.contains(u"computed by ${{"),
                                 qPrintable(place + u": "_s + edited.failure().message));
                    }
                }
            }
        }
        int tried = 0;
        int refused = 0;
        for (const auto& [kind, counts] : triedAndRefused) {
            qInfo().noquote() << kind << "refused in" << counts.second << "of" << counts.first << "of" << matrices
                              << "matrices";
            tried += counts.first;
            refused += counts.second;
        }
        QVERIFY(refused * 50 < tried);
    }
};

SIGNALBOX_TEST(EditPropertyTest)

} // namespace signalbox

#include "EditPropertyTest.moc"
