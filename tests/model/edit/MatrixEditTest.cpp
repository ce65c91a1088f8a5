#include "model/base/Files.h"
#include "model/edit/Diff.h"
#include "model/edit/Draft.h"
#include "model/edit/Effects.h"
#include "model/edit/Uses.h"
#include "model/edit/WrittenMatrix.h"
#include "tests/support/Suite.h"

#include <QProcess>
#include <QTemporaryDir>

namespace signalbox {

class MatrixEditTest : public QObject {
    Q_OBJECT

    /// A workflow whose job `t` has this matrix.
    static QByteArray around(QByteArray matrix, const QByteArray& step = "run: x")
    {
        return "on: push\njobs:\n  t:\n    runs-on: x\n    strategy:\n      matrix:\n        "
            + matrix.replace("\n", "\n        ") + "\n    steps:\n      - " + step + '\n';
    }

    static QString after(const QByteArray& bytes, const MatrixEdit& change, const MatrixSite& site = {u"t"_s})
    {
        const auto edited = attempt([&] { return applyEdit(*readWorkflow({}, bytes), site, change); });
        return edited ? QString::fromUtf8(edited->file->bytes()) : edited.failure().message;
    }

private Q_SLOTS:
    void givesTheDiffOfACarefulMaintainer_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<MatrixEdit>("change");
        QTest::addColumn<QByteArray>("wanted");
        const auto row = [](const char* name, const char* before, const MatrixEdit& change, const char* wanted) {
            QTest::newRow(name) << QByteArray(before) << change << QByteArray(wanted);
        };
        const QString py = u"py"_s;
        const QString os = u"os"_s;
        row("plain", "py: [3.8, 3.9]  # old", edit::AddValue{py, u"3.11"_s}, "py: [3.8, 3.9, 3.11]  # old");
        row("needs quotes", "py: [3.9]", edit::AddValue{py, u"3.10"_s}, "py: [3.9, '3.10']");
        row("neighbour's quotes", "py:\n- \"3.9\" # a", edit::AddValue{py, u"3.11"_s},
            "py:\n- \"3.9\" # a\n- \"3.11\"");
        row("one per line", "py: [\n  a, # x\n  b # y\n]", edit::AddValue{py, u"c"_s},
            "py: [\n  a, # x\n  b, # y\n  c\n]");
        row("like", "py: ['3.13', x]\ninclude:\n  - {py: '3.13', tox: py313}",
            edit::AddValue{py, u"3.14"_s, u"3.13"_s, {{u"py313"_s, u"py314"_s}}},
            "py: ['3.13', '3.14', x]\ninclude:\n  - {py: '3.13', tox: py313}\n  - {py: '3.14', tox: py314}");
        row("no stray job",
            "py: [a, b]\nos: [x, y]\nexclude:\n  - {py: a, os: y}\ninclude:\n  - {os: y, k: 1}\n  - {py: b, k: 2}",
            edit::RemoveValue{py, u"b"_s}, "py: [a]\nos: [x, y]\nexclude:\n  - {py: a, os: y}");
        row("no wider exclude", "py: [a, b]\nos: [x, y]\nexclude:\n  - py: a\n    os: y", edit::RemoveAxis{py},
            "os: [x, y]");
        row("rename", "py: [a, b]\ninclude:\n  - py: a # c\n    k: a", edit::RenameValue{py, u"a"_s, u"1.0"_s},
            "py: ['1.0', b]\ninclude:\n  - py: '1.0' # c\n    k: a");
        row("field", "c: [{n: a, v: 1}]\ninclude: [{c: {n: a}, k: 1}]",
            edit::RenameValue{u"c"_s, u"a, 1"_s, u"b"_s, u"n"_s}, "c: [{n: b, v: 1}]\ninclude: [{c: {n: b}, k: 1}]");
        row("move", "py:\n  - a # x\n  # about b\n  - b", edit::MoveValue{py, u"b"_s, 0},
            "py:\n  # about b\n  - b\n  - a # x");
        row("exclude", "py: [\"3.9\", b]\nos: [x]", edit::Exclude{{{py, u"3.9"_s}, {os, u"x"_s}}},
            "py: [\"3.9\", b]\nos: [x]\nexclude:\n  - py: \"3.9\"\n    os: x");
        row("restore one of a row", "py: [a, b]\nos: [x, y]\nexclude:\n  - os: y",
            edit::Restore{{{py, u"a"_s}, {os, u"y"_s}}}, "py: [a, b]\nos: [x, y]\nexclude:\n  - os: y\n    py: b");
        row("first key of an entry", "include:\n  - a: 1\n    b: 2", edit::SetEntryField{0, u"a"_s},
            "include:\n  - b: 2");
    }

    void givesTheDiffOfACarefulMaintainer()
    {
        QFETCH(QByteArray, before);
        QFETCH(MatrixEdit, change);
        QFETCH(QByteArray, wanted);
        QCOMPARE(after(around(before), change), QString::fromUtf8(around(wanted)));
    }

    void renamingAnAxisFollowsItIntoExpressions()
    {
        const QByteArray step =
            "if: matrix.py == 'matrix.py'\n        run: cat matrix.py ${{ matrix['py'] }} ${{ matrix.py-x }}";
        const QByteArray renamed =
            "if: matrix.v == 'matrix.py'\n        run: cat matrix.py ${{ matrix['v'] }} ${{ matrix.py-x }}";
        QCOMPARE(after(around("py: [a]", step), edit::RenameAxis{u"py"_s, u"v"_s}),
                 QString::fromUtf8(around("v: [a]", renamed)));
    }

    void aJobGetsAMatrixAndLosesItAgain()
    {
        const QByteArray bare = "on: push\njobs:\n  t:\n    runs-on: x\n    steps:\n      - run: x\n";
        QCOMPARE(after(bare, edit::AddAxis{u"py"_s, {u"3.9"_s, u"3.10"_s}}),
                 QString::fromUtf8(around("py: ['3.9', '3.10']")));
        QCOMPARE(after(around("py: [a]"), edit::RemoveAxis{u"py"_s}), QString::fromUtf8(bare));
    }

    void aJsonMatrixIsEditedInPlace()
    {
        const QByteArray head =
            "on: push\njobs:\n  t:\n    uses: ./.github/workflows/a.yml\n    with:\n      m: |\n"
            "        { include: [\n          { config: \"a\", shard: 1, runner: \"${{ vars.p }}x\" },\n";
        const QByteArray bytes = head + "        ]}\n";
        QCOMPARE(
            after(bytes, edit::AddValue{u"shard"_s, u"2"_s, u"1"_s}, matrixSiteOf(*readWorkflow({}, bytes), u"t"_s)),
            QString::fromUtf8(head
                              + "          { config: \"a\", shard: 2, runner: \"${{ vars.p }}x\" },\n        ]}\n"));
    }

    void anAnchorNamesTheOtherJobsOrRefuses()
    {
        const QByteArray other = "  u: {runs-on: x, strategy: {matrix: {py: *all}}, steps: [{run: x}]}\n";
        QCOMPARE(applyEdit(*readWorkflow({}, around("py: &all [a]") + other), {u"t"_s}, edit::AddValue{u"py"_s, u"b"_s})
                     .otherJobs,
                 QStringList{u"u"_s});
        QVERIFY(after(around("py: &all [a]\nos: [x]") + other, edit::RemoveAxis{u"py"_s}).contains(u"An alias"));
        QVERIFY(after(around("py: &all [a]\nos: *all"), edit::AddValue{u"py"_s, u"b"_s}).contains(u"An alias"));
    }

    void effectsAndWarningsAreFound()
    {
        const QByteArray step = "if: matrix.py == 'a'\n        run: x";
        const WorkflowPtr before = readWorkflow({}, around("py: [a, b]", step));
        const WorkflowPtr now = readWorkflow({}, around("py: [b, c, d]", step));
        WorkflowHistory history;
        history.jobs[u"t (a)"_s] = {{.status = Status::Passed, .duration = Duration(60)}};
        const EditEffects effects = effectsOf(makePlan(before, {}), makePlan(now, {}), history);
        QCOMPARE(effects.addedKeys.size(), 2);
        QCOMPARE(effects.lostCheckNames, QStringList{u"t (a)"_s});
        QCOMPARE(effects.runnerTime, Duration(60));
        QCOMPARE(warningsAfterEdit(*before, *now).at(0).line, 9);
    }

    void usesAreFoundInEverySpelling()
    {
        const QByteArray rest =
            "  u:\n    uses: o/r/.github/workflows/a.yml@v3.9\n    with: {pythons: '[\"3.9\", \"3.12\"]'}\n";
        const QByteArray step = "run: tox -e py39";
        const WorkflowPtr file = readWorkflow(
            {u"a.yml"_s}, around("python: [3.9, '3.90', 13.9]\nwheel: [cp39, cp390]\ncmake: [3.9, 4]", step) + rest);
        std::vector<ValueUse> uses = findUses({file}, u"3.9"_s, {}, {});
        QStringList found;
        for (const ValueUse& use : uses)
            found << u"%1 %2"_s.arg(use.line).arg(!use.removal ? u"listed" : use.isSameThing ? u"ticked" : u"offered");
        QCOMPARE(found.join(u", "), u"7 ticked, 8 ticked, 9 offered, 11 listed, 14 ticked"_s);
        std::erase_if(uses, [](const ValueUse& use) { return !use.isSameThing; });
        QCOMPARE(applyRemovals(uses).first()->bytes(),
                 around("python: ['3.90', 13.9]\nwheel: [cp390]\ncmake: [3.9, 4]", step)
                     + QByteArray(rest).replace("\"3.9\", ", ""));
    }

    void gitAppliesThePatch()
    {
        const QTemporaryDir folder;
        const QByteArray before = "\xEF\xBB\xBF" + around("py: [a]").replace("\n", "\r\n").chopped(2);
        const QByteArray edited = QByteArray(before).replace("[a]", "[a, b]").replace("run: x", "run: y");
        test::writeFile(folder.filePath(u"a b.yml"_s), before);
        test::writeFile(folder.filePath(u"p"_s), patchFor(u"a b.yml"_s, before, edited));
        QCOMPARE(QProcess::execute(u"git"_s, {u"-C"_s, folder.path(), u"apply"_s, u"--whitespace=nowarn"_s, u"p"_s}),
                 0);
        QCOMPARE(readFile(folder.filePath(u"a b.yml"_s)), edited);
    }

    void savingKeepsLinksAndNeverOverwritesAChange()
    {
        const QTemporaryDir folder;
        const QString real = folder.filePath(u"real"_s);
        const QString link = folder.filePath(u"link"_s);
        test::writeFile(real, "a");
        QVERIFY(QFile::link(real, link)
                && QFile::setPermissions(real, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
        const auto draft = [](const char* saved, const char* edited) {
            return Draft{readWorkflow({}, saved), readWorkflow({}, edited)};
        };
        saveDraft(link, draft("a", "b"));
        QVERIFY(QFileInfo(link).isSymLink() && QFileInfo(real).permission(QFile::ExeOwner));
        QVERIFY_THROWS_EXCEPTION(Failure, saveDraft(link, draft("a", "c")));
        QVERIFY(QFile::setPermissions(real, QFile::ReadOwner));
        QVERIFY_THROWS_EXCEPTION(Failure, saveDraft(link, draft("b", "c")));
        QCOMPARE(readFile(real), "b");
    }
};

SIGNALBOX_TEST(MatrixEditTest)

} // namespace signalbox

#include "MatrixEditTest.moc"
