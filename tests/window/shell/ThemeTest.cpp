#include "tests/support/Suite.h"
#include "views/theme/Paint.h"
#include "views/widgets/Label.h"

#include <QApplication>
#include <QPainter>
#include <QStyle>
#include <QTextDocument>

namespace signalbox {

class ThemeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesAreDrawnLetterByLetterUnlessTheirScriptJoins()
    {
        const auto isShaped = [](const QString& text) {
            return (theme::fontFor(Font::Body, text).styleStrategy() & QFont::PreferNoShaping) == 0;
        };
        QVERIFY(!isShaped(u"w7900x2 -> é · …"_s));
        QVERIFY(isShaped(u"build اختبار"_s));
        QVERIFY(isShaped(u"e\u0301"_s));
    }
    void allTextCanBeRead()
    {
        for (const Colors* colors : {&theme::lightColors(), &theme::darkColors()}) {
            QList<QColor> inks;
            for (int tone = 0; tone <= static_cast<int>(Tone::Flaky); ++tone)
                inks << colors->of(Tone(tone));
            for (int category = 0; category < 8; ++category)
                inks << colors->category(category);
            for (const QColor& surface : {colors->canvas, colors->panel, colors->card, colors->well}) {
                for (const QColor& ink : std::as_const(inks)) {
                    const QColor tinted = theme::blend(colors->tint(ink), surface);
                    const QByteArray where = (ink.name() + u" on "_s + surface.name()).toUtf8();
                    QVERIFY2(theme::contrast(ink, surface) >= 4.5, where.constData());
                    QVERIFY2(theme::contrast(ink, tinted) >= 4.5, where.constData());
                    QVERIFY2(theme::contrast(colors->text, tinted) >= 4.5, where.constData());
                    if (ink != colors->text)
                        QVERIFY2(theme::contrast(colors->muted, tinted) >= 4.5, where.constData());
                }
            }
            for (const Status status : {Status::Passed, Status::Failed, Status::Running, Status::Skipped})
                QVERIFY(theme::contrast(markColor(status, false, *colors), colors->canvas) >= 3);
            QVERIFY(theme::contrast(colors->onAccent, colors->accentFill) >= 4.5);
        }
        QCOMPARE(qRound(theme::contrast(Qt::black, Qt::white)), 21);
    }

    void statusesDifferWithoutColour()
    {
        Colors grey = theme::lightColors();
        grey.muted = grey.line = grey.good = grey.bad = grey.warning = grey.flaky = Qt::black;
        QList<QImage> glyphs;
        const auto add = [&](Status status, bool passedOnRerun) {
            QImage glyph(14, 14, QImage::Format_RGB32);
            glyph.fill(Qt::white);
            QPainter painter(&glyph);
            paintStatus(painter, glyph.rect(), status, passedOnRerun, grey);
            painter.end();
            QVERIFY2(!glyphs.contains(glyph), qPrintable(statusName(status)));
            glyphs << glyph;
        };
        for (int status = 0; status <= static_cast<int>(Status::Neutral); ++status)
            add(Status(status), false);
        add(Status::Passed, true);
    }

    void thePaletteFollowsTheMode()
    {
        theme::apply(theme::Mode::Dark);
        QCOMPARE(QApplication::palette().window().color(), theme::darkColors().canvas);
        theme::apply(theme::Mode::System);
        QVERIFY(!theme::colors().isDark);
        QCOMPARE(QApplication::palette().window().color(), theme::lightColors().canvas);
    }

    void aDarkSystemPaletteIsFollowedUnlessAThemeWasChosen()
    {
        // Qt hands the system's palette to the style in this way, at the start and whenever it changes.
        const auto canvasFor = [](theme::Mode mode, const QColor& system) {
            theme::apply(mode);
            QPalette palette(system);
            QApplication::style()->polish(palette);
            return palette.window().color();
        };
        QCOMPARE(canvasFor(theme::Mode::System, QColor(0x202326)), theme::darkColors().canvas);
        QVERIFY(theme::colors().isDark);
        QCOMPARE(canvasFor(theme::Mode::System, QColor(0xeff0f1)), theme::lightColors().canvas);
        QCOMPARE(canvasFor(theme::Mode::Light, QColor(0x202326)), theme::lightColors().canvas);
    }

    void aTooltipStaysText()
    {
        const QString text = u"<img src=x> & <b>%1</b>"_s;
        QTextDocument document;
        document.setHtml(plainTooltip(text));
        QCOMPARE(document.toPlainText(), text);
    }

    void aLongWordWraps()
    {
        const std::unique_ptr<Label> label(paragraph(QString(200, u'x')));
        QVERIFY(label->heightForWidth(200) > 3 * label->heightForWidth(5000));
    }
};

SIGNALBOX_TEST(ThemeTest)

} // namespace signalbox

#include "ThemeTest.moc"
