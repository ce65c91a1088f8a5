#include "model/yaml/Highlight.h"
#include "tests/support/Suite.h"

namespace signalbox {

class HighlightTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void spans_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("expected");
        QTest::newRow("comment") << u"  - name: it's x#y # note ${{ a }}"_s << u"K[name] #[# note ${{ a }}]"_s;
        QTest::newRow("flow") << u"py: ['3.10', 3.9, true]"_s << u"K[py] S['3.10'] C[3.9] C[true]"_s;
        QTest::newRow("flow map") << u"- {os: a, n: 1}"_s << u"K[os] K[n] C[1]"_s;
        QTest::newRow("hash in quotes") << u"a: \"x # y\""_s << u"K[a] S[\"x # y\"]"_s;
        QTest::newRow("expression") << u"if: ${{ a }}"_s << u"K[if] E[${{ a }}]"_s;
        QTest::newRow("address") << u"- https://example.org"_s << QString();
        QTest::newRow("anchor") << u"größe: &base"_s << u"K[größe] A[&base]"_s;
    }

    void spans()
    {
        QFETCH(QString, line);
        QStringList found;
        for (const HighlightSpan& span : highlightLine(line, false))
            found << u"KSCA#E"_s.at(static_cast<int>(span.kind)) + (u'[' + line.mid(span.start, span.length) + u']');
        QTEST(found.join(u' '), "expected");
    }

    void aScriptIsNotYaml()
    {
        const std::vector<bool> lines = blockTextLines(YamlDocument("run: |\n  a: 1\n  b\nnext: 2\n"));
        QCOMPARE(std::vector<bool>(lines.begin() + 1, lines.begin() + 5), (std::vector{false, true, true, false}));
        QVERIFY(highlightLine(u"  a: 1"_s, true).empty());
    }
};

SIGNALBOX_TEST(HighlightTest)

} // namespace signalbox

#include "HighlightTest.moc"
