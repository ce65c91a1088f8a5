#include "model/yaml/Pieces.h"
#include "tests/support/Suite.h"
#include "tests/support/YamlTrees.h"

#include <random>

namespace signalbox {

class YamlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyValueKnowsItsBytes_data()
    {
        QTest::addColumn<QByteArray>("yaml");
        QTest::addColumn<QByteArray>("written");
        QTest::newRow("plain") << "a: two words  # note\nb: 1\n"_ba
                               << "two words"_ba;
        QTest::newRow("plain on two lines") << "a: two\n  lines\nb: 1\n"_ba
                                            << "two\n  lines"_ba;
        QTest::newRow("single quotes") << "a: 'it''s' # 'x'\n"_ba
                                       << "'it''s'"_ba;
        QTest::newRow("double quotes") << "a: \"q\\\"\\\\\" # \"\n"_ba
                                       << "\"q\\\"\\\\\""_ba;
        QTest::newRow("literal") << "a: | # note\n  one\n\n  # two\n\n# note\nb: 1\n"_ba
                                 << "| # note\n  one\n\n  # two"_ba;
        QTest::newRow("empty literal") << "a: |-\nb: 1\n"_ba
                                       << "|-"_ba;
        QTest::newRow("flow") << "a: [1, [2], # ]\n  {c: 3}, ]\nb: 1\n"_ba
                              << "[1, [2], # ]\n  {c: 3}, ]"_ba;
        QTest::newRow("empty flow") << "a: { }\n"_ba
                                    << "{ }"_ba;
        QTest::newRow("pair in flow") << "a: [x: 1]\n"_ba
                                      << "[x: 1]"_ba;
        QTest::newRow("block list") << "a:\n  - 1\n  - c: 2\n  # note\nb: 1\n"_ba
                                    << "- 1\n  - c: 2"_ba;
        QTest::newRow("ends in an empty value") << "a:\n  c:\n\nb: 1\n"_ba
                                                << "c:"_ba;
        QTest::newRow("null") << "a: Null\n"_ba
                              << "Null"_ba;
        QTest::newRow("empty before a key called null") << "a:\nnull: 1\n"_ba
                                                        << ""_ba;
        QTest::newRow("anchor and tag") << "a: &x !!str 3.10\n"_ba
                                        << "3.10"_ba;
        QTest::newRow("alias") << "b: &x [1]\na: *x\n"_ba
                               << "*x"_ba;
        QTest::newRow("question mark") << "a: [http://h/p?q=1]\n"_ba
                                       << "[http://h/p?q=1]"_ba;
        QTest::newRow("tab line") << "a: x\n\t\nb: 1\n"_ba
                                  << "x"_ba;
        QTest::newRow("other scripts") << "b: 日本語\na: проверка\n"_ba
                                       << "проверка"_ba;
    }

    void everyValueKnowsItsBytes()
    {
        QFETCH(QByteArray, yaml);
        QFETCH(QByteArray, written);
        const YamlDocument clean(yaml);
        QVERIFY2(clean.root(), qPrintable(clean.error().value_or(YamlError()).message));
        const YamlNode& value = *clean.root()->find(u"a");
        QCOMPARE(clean.source().slice(value.range).toByteArray(), written);

        const YamlDocument windows("\xEF\xBB\xBF" + yaml.replace("\n", "\r\n"));
        const YamlNode& same = *windows.root()->find(u"a");
        QCOMPARE(windows.source().slice(same.range).toByteArray(), written.replace("\n", "\r\n"));
        QCOMPARE(same.text, value.text);
        QVERIFY(windows.source().positionAt(same.range.begin) == clean.source().positionAt(value.range.begin));
    }

    void piecesGiveTheTreeOfTheWholeOrNone()
    {
        const QByteArrayList usual{"  a:",    "  b: 1", "  c: |+", "  d: [1,", "    x: y",
                                   "    - z", "",       "# note",  "  e: &p 1"};
        const QByteArrayList odd{"  2]",  "  f: 'open", "  g: shut'", "  h: *p", " i: 1",   "  - j", "  ? k",
                                 "  : l", "top:",       "---",        "\t",      "  null:", "  word"};
        std::mt19937 random(1);
        int cut = 0;
        for (int round = 0; round < 8000; ++round) {
            QByteArrayList lines{round % 3 == 0 ? "\xEF\xBB\xBFon: push" : "on: push", "jobs:"};
            for (int line = 0; line < 5; ++line)
                lines << (random() % 5 == 0 ? odd[random() % odd.size()] : usual[random() % usual.size()]);
            const YamlDocument whole(lines.join(round % 2 == 0 ? "\r\n" : "\n"));
            if (const auto pieces = yaml::buildTreeInPieces(whole.source(), 1)) {
                QVERIFY2(whole.root(), whole.source().bytes().constData());
                QCOMPARE(test::describeTree(*pieces->root), test::describeTree(*whole.root()));
                ++cut;
            }
        }
        QVERIFY(cut > 400);
    }

    void aLargeFileKeepsItsDuplicatesAndAliases()
    {
        QByteArray jobs = "jobs:\n  first: &shared {a: 1}\n";
        for (int job = 0; job < 5000; ++job)
            jobs += "  job" + QByteArray::number(job) + ": {a: 1}\n";
        const YamlDocument repeated(jobs + "  FIRST: {}\n");
        QCOMPARE(repeated.duplicateKeys().size(), 1U);
        QCOMPARE(repeated.duplicateKeys().front()->range.begin, jobs.size() + 2);
        QCOMPARE(YamlDocument(jobs + "  last: *shared\n").root()->find(u"jobs")->find(u"last")->textOf(u"a"), u"1"_s);
    }

    void aQuestionMarkSurvives()
    {
        QCOMPARE(YamlDocument("a: {b: what?}\nc: x?\n").root()->find(u"a")->textOf(u"b"), u"what?"_s);
    }

    void columnsCountCharacters() { QVERIFY(Source("\xEF\xBB\xBFé: x").positionAt(7) == Position(1, 4)); }

    void faultsAreLocated_data()
    {
        QTest::addColumn<QByteArray>("yaml");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("words");
        QByteArray doubling = "a0: &a0 [x, x]\n";
        for (int level = 1; level < 40; ++level)
            doubling += u"a%1: &a%1 [*a%2, *a%2]\n"_s.arg(level).arg(level - 1).toUtf8();
        QTest::newRow("open quote") << "a: 1\nb: \"x\nc: 2\n"_ba << 2 << u"never closed"_s;
        QTest::newRow("tab") << "a:\n\tb: 1\n\tc: 2\n"_ba << 2 << u"not tabs"_s;
        QTest::newRow("CR alone") << "a: 1\rb: 2\r"_ba << 1 << u"CR alone"_s;
        QTest::newRow("CR alone after a comment") << "# note\ra: 1\r"_ba << 1 << u"CR alone"_s;
        QTest::newRow("last key without a colon") << "a: |\n  x\nword\n"_ba << 3 << u"needs a"_s;
        QTest::newRow("two commas") << "a: [x,,y]\n"_ba << 1 << u"comma"_s;
        QTest::newRow("stray comma") << ",\n"_ba << 1 << u"one YAML document"_s;
        QTest::newRow("two documents") << "a: 1\n---\nb: 2\n"_ba << 2 << u"one YAML document"_s;
        QTest::newRow("own alias") << "a: &x [*x]\n"_ba << 1 << u"inside"_s;
        QTest::newRow("negation") << "a: 1\nif: !cancelled()\n"_ba << 2 << u"Quote"_s;
        QTest::newRow("binary") << QByteArray("a: 1\n\0", 6) << 2 << u"not UTF-8"_s;
        QTest::newRow("nesting") << QByteArray(200, '[') + QByteArray(200, ']') << 1 << u"limit of 100 levels"_s;
        QTest::newRow("aliases") << doubling << 17 << u"limit of 500,000 values"_s;
        QTest::newRow("size") << QByteArray(YamlDocument::mostBytes + 1, '#') << 1 << u"bytes"_s;
    }

    void faultsAreLocated()
    {
        QFETCH(QByteArray, yaml);
        QFETCH(QString, words);
        const YamlDocument document(yaml);
        QVERIFY(!document.root());
        QVERIFY2(document.error()->message.contains(words), qPrintable(document.error()->message));
        QTEST(document.source().lineAt(document.error()->offset), "line");
    }
};

SIGNALBOX_TEST(YamlTest)

} // namespace signalbox

#include "YamlTest.moc"
