#include "model/base/Files.h"
#include "model/expression/Json.h"
#include "model/expression/Template.h"
#include "tests/support/Suite.h"
#include <QDir>

namespace signalbox {

class ExpressionTest : public QObject {
    Q_OBJECT

    static Value json(const QString& text) { return fromJson(text); }

    /// Nothing if it fails, or names a context that is not there.
    static std::optional<Value> outcome(const QString& text, const Value& contexts)
    {
        try {
            const Expression expression(text);
            const auto isAbsent = [&](const Reference& reference) { return !contexts.find(reference.path.first()); };
            return std::ranges::any_of(expression.references(), isAbsent)
                ? std::nullopt
                : std::optional(expression.evaluate({contexts}));
        } catch (const ExpressionError&) {
            return std::nullopt;
        }
    }

private Q_SLOTS:
    void evaluates_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* text, const char* result) {
            QTest::newRow(text) << QString::fromUtf8(text) << QString::fromUtf8(result);
        };
        row("${{ 3.10 }} ${{ 1e15 }} ${{ 0.00001 }} ${{ 0xff }}", "3.1 1E+15 1E-05 255");
        row("${{ matrix.OS == 'LINUX' && 'yes' || 'no' }}", "yes");
        row("${{ '1' == true }} ${{ 'true' == true }} ${{ null == '' }}", "true false true");
        row("${{ join(matrix.cc.*.name, '+') }}", "gcc+clang");
        row("${{ format('{{{0}}}', matrix.absent) }} ${{ matrix.cc }}", "{} Array");
        row("${{ '}}' }}", "}}");
        row("${{ fromJSON('{a: [1, ], /* b */ ''c'': 2, }').c }}", "2");
        row("${{ case(false, 1, true, 2, 3) }}", "2");

        row("${{ false && vars.X }} ${{ true || vars.X }}", "false true");
        row("${{ !(vars.X && false) }} ${{ !(vars.X || 'a') }}", "true false");
        row("${{ vars.X == 'a' }}", "${{ vars.X == 'a' }}");
        row("${{ format('{0}-{1}', matrix.os, vars.X) }}", "linux-${{ vars.X }}");
        row("${{ format('pr-{0}', vars.X) == 'main' }} ${{ startsWith(format('pr-{0}', vars.X), 'PR') }}",
            "false true");
        row("${{ fromJSON(format('{{\"on\": \"{0}.large\", \"n\": 2}}', vars.X)).on }}", "${{ vars.X }}.large");
        row("${{ fromJSON(needs.a.outputs.m).include }}", "${{ needs.a.outputs.m.include }}");
    }

    void evaluates()
    {
        QFETCH(QString, text);
        const Scope scope{json(u"{matrix: {os: 'linux', cc: [{name: 'gcc'}, {name: 'clang'}]}}"_s)};
        QTEST(Template(text).evaluate(scope).toText(), "result");
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("text");
        for (const char* text : {"${{ }}", "${{ a", "${{ a = b }}", "${{ \"a\" }}", "${{ nope() }}", "${{ join() }}",
                                 "${{ a.1 }}", "${{ fromJSON('') }}", "${{ format('{1}', 0) }}"})
            QTest::newRow(text) << QString::fromUtf8(text);
        QTest::newRow("deep") << u"${{ "_s + u"("_s.repeated(5000) + u"1"_s + u")"_s.repeated(5000) + u" }}"_s;
        QTest::newRow("doubling") << u"${{ "_s + u"format('{0}{0}{0}{0}', "_s.repeated(20) + u"vars.X"_s
                + u")"_s.repeated(20) + u" }}"_s;
    }

    void refuses()
    {
        QFETCH(QString, text);
        QVERIFY_THROWS_EXCEPTION(ExpressionError, Template(text).evaluate({}));
    }

    void agreesWithGitHubsOwnCases()
    {
        const QString folder = test::realData(u"expressions"_s);
        if (folder.isEmpty())
            QSKIP("GitHub's expression cases are not beside this checkout");
        int count = 0;
        QStringList wrong;
        for (const QFileInfo& file : QDir(folder).entryInfoList({u"*.json"_s})) {
            const Value groups = json(QString::fromUtf8(readFile(file.filePath())));
            for (const auto& [group, cases] : groups.members()) {
                for (const Value& each : cases.items()) {
                    ++count;
                    const QString text = each.at(u"expr"_s).toText();
                    const std::optional<Value> expected =
                        each.find(u"err") ? std::nullopt : std::optional(each.at(u"result"_s).at(u"value"_s));
                    if (outcome(text, each.at(u"contexts"_s)) != expected)
                        wrong << text.left(80);
                }
            }
        }
        QCOMPARE(wrong.join(u'\n'), QString());
        QVERIFY(count > 1000);
    }
};

SIGNALBOX_TEST(ExpressionTest)

} // namespace signalbox

#include "ExpressionTest.moc"
