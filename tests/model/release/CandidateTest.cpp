#include "model/release/Candidate.h"

#include "model/base/Markdown.h"
#include "tests/support/Suite.h"

#include <algorithm>

namespace signalbox {

class CandidateTest : public QObject {
    Q_OBJECT

    static ReleaseCandidates candidatesNamed(const QString& names)
    {
        std::vector<Tag> tags;
        for (const QString& name : names.split(u' '))
            tags.push_back({name, u"0123456789abcdef"_s});
        return candidatesAmong(tags);
    }

private Q_SLOTS:
    void sortsAsVersions_data()
    {
        QTest::addColumn<QString>("newestFirst");
        QTest::newRow("numbers") << u"v1.10.0 v1.9.1 v1.9.0 v1.2"_s;
        QTest::newRow("rc10 after rc9") << u"v2.0.0 v2.0.0-rc10 v2.0.0-rc9 v1.9.9"_s;
        QTest::newRow("spellings") << u"v2.0.0-RC4 2.0.0-rc.3 v2.0rc2 v2.0.0-rc1"_s;
        QTest::newRow("kinds") << u"1.0.post1 1.0 1.0rc1 1.0-beta.11 1.0b2 1.0-alpha 1.0.dev7"_s;
        QTest::newRow("packages") << u"v1.0.0 cli/v3.1.0 cli/v3.0.0+build.5 py3-dev-0.2.0 py3-dev-0.1.0"_s;
    }
    void sortsAsVersions()
    {
        QFETCH(QString, newestFirst);
        QStringList shuffled = newestFirst.split(u' ');
        shuffled.sort();
        QStringList sorted;
        std::ranges::transform(candidatesNamed(shuffled.join(u' ')), std::back_inserter(sorted),
                               &ReleaseCandidate::name);
        QCOMPARE(sorted.join(u' '), newestFirst);
    }

    void otherTagsAreNoCandidates()
    {
        QVERIFY(candidatesNamed(u"ciflow/trunk/123 v4 latest 1.2.3-test-run v1.2.x 1.99999999999999999999"_s).empty());
    }

    void comparesWithItsOwnKind_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("previous");
        QTest::addColumn<bool>("isHeld");
        QTest::newRow("rc") << u"v2.0.0-rc10"_s << u"v2.0.0-rc9"_s << true;
        QTest::newRow("first rc") << u"v2.0.0-rc9"_s << u"v1.0.0-rc1"_s << false;
        QTest::newRow("final") << u"v2.0.0"_s << u"v1.0.0"_s << false;
        QTest::newRow("first of all") << u"v1.0.0-rc1"_s << QString() << false;
        QTest::newRow("another package") << u"cli/v3.0.0"_s << QString() << false;
    }
    void comparesWithItsOwnKind()
    {
        QFETCH(QString, name);
        const auto all = candidatesNamed(u"v1.0.0-rc1 v1.0.0 v2.0.0-beta1 v2.0.0-rc9 v2.0.0-rc10 v2.0.0 cli/v3.0.0"_s);
        const ReleaseCandidate& candidate = *std::ranges::find(all, name, &ReleaseCandidate::name);
        const ReleaseCandidate found = previousCandidate(all, candidate).value_or(ReleaseCandidate());
        QTEST(found.name, "previous");
        QTEST(isHeldTo(candidate, found), "isHeld");
    }

    void aBranchFollowsTheNewestTagOfItsSeries()
    {
        const auto all = candidatesNamed(u"v2.4.0-rc1 v2.4.0-rc2 v2.40.0 v2.5.0-rc1"_s);
        QCOMPARE(previousCandidate(all, {.name = u"release/2.4"_s, .isBranch = true})->name, u"v2.4.0-rc2"_s);
    }

    void masksItsVersionInNames()
    {
        const auto all = candidatesNamed(u"v2.4.0-rc3 v2.4.0-rc2"_s);
        QCOMPARE(all[0].masked(u"lumen-2.4.0rc3-cp312 v2.4.0-rc3"_s),
                 all[1].masked(u"lumen-2.4.0rc2-cp312 v2.4.0-rc2"_s));
        QCOMPARE(all[0].masked(u"cuda 12.4.0"_s), u"cuda 12.4.0"_s);
    }

    void namesStayTextInMarkdown()
    {
        QCOMPARE(markdownText(u"a|b\n<i>*@all*"_s), uR"(a\|b \<i\>\*@&#8288;all\*)"_s);
        QCOMPARE(markdownCode(u"to `f()'"_s), u"`` to `f()' ``"_s);
        QCOMPARE(markdownLink(u"[x]"_s, u"https://h/a) b"_s), uR"([\[x\]](https://h/a%29%20b))"_s);
    }
};

SIGNALBOX_TEST(CandidateTest)

} // namespace signalbox

#include "CandidateTest.moc"
