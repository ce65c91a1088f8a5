#include "model/base/Failure.h"
#include "model/log/Ansi.h"
#include "model/log/Comparison.h"
#include "model/log/LogRows.h"
#include "model/log/Search.h"
#include "tests/model/log/SampleLog.h"
#include "tests/support/Suite.h"

#include <random>

namespace signalbox {

class LogTest : public QObject {
    Q_OBJECT

    static QList<LineNumber> linesMatching(const Log& log, const SearchQuery& query)
    {
        QList<LineNumber> lines;
        for (const SearchHit& hit : LogSearch(query).findLines(log.file, {}))
            lines << hit.place.line;
        return lines;
    }

private Q_SLOTS:
    void indexAndSearchAgreeWithSplittingAcrossChunks()
    {
        std::mt19937 random(1);
        const QByteArrayList words{"need", "le",       "n",    "ee", "d", "NEED",
                                   " ",    "\x1b[31m", "\xff", "é",  "#", QByteArray(300, 'x')};
        QByteArrayList lines(16'000);
        for (QByteArray& line : lines) {
            for (auto count = random() % 9; count > 0; --count)
                line += words[random() % words.size()];
        }
        lines << QByteArray(1'000'000, 'y') + "needle";
        const LogPtr log = test::logOf(lines.join('\n'));
        QCOMPARE(log->lines.lineCount(), lines.size());
        QList<LineNumber> exact;
        QList<LineNumber> anyCase;
        for (LineNumber number = 1; number <= lines.size(); ++number) {
            QCOMPARE(log->lines.line(number), lines[number - 1].toStdString());
            const QByteArray shown = QByteArray(lines[number - 1]).replace("\x1b[31m", "");
            if (shown.contains("needle"))
                exact << number;
            if (shown.toLower().contains("needle"))
                anyCase << number;
        }
        QCOMPARE(linesMatching(*log, {u"needle"_s}), exact);
        QCOMPARE(linesMatching(*log, {u"ne+dl[e]"_s, true}), exact);
        QCOMPARE(linesMatching(*log, {u"Needle"_s, false, false}), anyCase);
    }

    void aCopyOutlivesTheRewritingOfItsFile()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"build.log"_s);
        test::writeFile(path, QByteArray("early\n").repeated(10'000) + "late\n");
        const Log log(path, {}, {}, LogFile::Origin::Copy);
        test::writeFile(path, {});
        QCOMPARE(linesMatching(log, {u"late"_s}), QList<LineNumber>{10'001});
    }

    void aSearchSeesWhatIsShown()
    {
        const LogPtr log = test::logOf(test::jobLog("ÉCHEC"));
        QCOMPARE(linesMatching(*log, {u"Error: Process"_s}), QList<LineNumber>{7});
        QCOMPARE(linesMatching(*log, {u"échec"_s, false, false}), QList<LineNumber>{6});
        QVERIFY(linesMatching(*log, {u"36;1m"_s}).isEmpty());
        QVERIFY(linesMatching(*log, {u"10:00:02"_s}).isEmpty());
        QCOMPARE(linesMatching(*log, {.text = u"10:00:02"_s, .format = {.timestamps = true}}), QList<LineNumber>{3});
        QCOMPARE(LogSearch({u"b+"_s, true}).spansIn(u"é𝄞bb b"_s), (std::vector<TextSpan>{{3, 5}, {6, 7}}));
        QVERIFY_THROWS_EXCEPTION(Failure, LogSearch({u"("_s, true}));
    }

    void coloursAreKeptAndOtherEscapesDropped()
    {
        StyledText styled;
        styled.append("a\x1b[1;31mb\x1b[2K\x1b]0;title\ac\x1b[0;38;2;0;200;0md\x1b");
        QCOMPARE(styled.text, u"abcd"_s);
        QCOMPARE(styled.runs.size(), 3U);
        QCOMPARE(styled.runs[1].style, (AnsiStyle{.color = AnsiColor::Red, .bold = true}));
        QCOMPARE(styled.runs[2].style, AnsiStyle{AnsiColor::Green});
    }

    void stepsTakeTheApisNamesAndFold()
    {
        const Time start = *parseTime(u"2027-01-01T10:00:00Z");
        const LogPtr log = test::logOf(test::jobLog("##[group]Run tests\none\n##[endgroup]"),
                                       {{u"Check"_s, start + Duration(1), Duration(8), true}});
        QCOMPARE(log->outline.steps.size(), 2U);
        QCOMPARE(log->outline.steps[1].title, u"Check"_s);
        QCOMPARE(log->outline.steps[0].duration, Duration(1));

        LogRows rows(log->outline);
        QCOMPARE(rows.count(), 2);
        rows.reveal(7);
        QList<LineNumber> lines;
        for (qint64 row = 0; row < rows.count(); ++row)
            lines << rows.at(row).line;
        QCOMPARE(lines, (QList<LineNumber>{1, 2, 2, 6, 7, 9, 10, 11}));
        QCOMPARE(rows.rowOf(4), 2);
    }

    void aComparisonKeepsWhatIsReallyNew()
    {
        const auto log = [](const QByteArray& image, const QByteArray& output) {
            return test::logOf(test::stamped("##[group]Runner Image\nVersion: " + image + "\n##[endgroup]\n" + output));
        };
        const LogPtr passing =
            log("20270101.1", "built in 3.2s at 10:11:12\nwrote /tmp/a1/x\ncommit 0123abcd\nnumpy 2.0.1");
        const LogPtr failing =
            log("20270108.1", "built in 41.0s at 11:00:09\nwrote /tmp/zz/x\ncommit fedc9876\nnumpy 2.1.0");
        const LogComparison comparison = compareLogs(failing->file, passing->file, {});
        QCOMPARE(comparison.newLines, std::vector<LineNumber>{7});
        QCOMPARE(comparison.runnerChanges,
                 (std::vector<RunnerChange>{{u"Image version"_s, u"20270101.1"_s, u"20270108.1"_s}}));
    }
};

SIGNALBOX_TEST(LogTest)

} // namespace signalbox

#include "LogTest.moc"
