#include "tests/support/Scenes.h"
#include "tests/ui/driver/TestWindow.h"
#include "ui/match/MatchCanvas.h"
#include "ui/palette/PaletteCharts.h"
#include "ui/widgets/charts/ColorStrip.h"
#include "ui/widgets/charts/HistogramView.h"

#include <QRegularExpression>
#include <QTest>

using namespace tinct;
using namespace tinct::test;

/// The match view, the details panel and the palette.
class InspectionTest : public QObject {
    Q_OBJECT

private slots:
    void matchViewShowsWhereAndWhy()
    {
        TestWindow t;
        t.temp.save(t / "whole.jpg", scene(30));
        WindowDriver& user = t.open();
        user.searchFor(t.temp.save("part.png", scene(30).copy(120, 90, 240, 180)));

        user.select(user.results(), "whole.jpg");
        user.press("Why it matched");
        user.waitForText("details match in the same arrangement");

        const Explanation& explanation = user.find("Match view").findChild<MatchCanvas*>()->explanation();
        QVERIFY(explanation.matches.size() > 10);
        QVERIFY(QLineF(explanation.outline.boundingRect().topLeft(), {0.25, 0.25}).length() < 0.03);
        QVERIFY(
            user.find("Parts of the score").accessibleDescription().contains(QRegularExpression("Geometry \\+[1-9]")));
        QVERIFY(!user.find<ColorStrip>("Shared colors").colors().empty());
        QVERIFY(user.find<HistogramView>("Color histogram").isComparing());
    }

    void pointingAtABarLightsItsPixels()
    {
        TestWindow t;
        t.temp.save(t / "flag.png", halves(flat(Qt::red), flat(Qt::cyan)));
        WindowDriver& user = t.open();
        user.select(user.photos(), "flag.png");
        QWidget& preview = user.find("Preview");
        const auto colorAt = [&](double x) {
            return preview.grab().toImage().pixelColor(qRound(x * preview.width()), preview.height() / 2);
        };
        QVERIFY(colorAt(0.75).saturation() > 250);

        QWidget& histogram = user.find("Color histogram");
        for (double x = 0; x < 1 && !histogram.accessibleDescription().contains(QRegularExpression("red · (4|5)\\d%"));
             x += 0.05) {
            user.hover(histogram, {x, 0.5});
        }

        QVERIFY(colorAt(0.25).red() > 250 && colorAt(0.25).saturation() > 250);
        QCOMPARE(colorAt(0.75).saturation(), 0);
    }

    void paletteIsLearnedUsedAndLeft()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        user.press("Palette");
        const auto& swatches = user.find<SwatchChart>("Swatches");
        QTRY_COMPARE(swatches.entries().size(), 256U);

        user.find("Number of colors to learn").setProperty("value", 16);
        user.press("Learn from my photos");
        user.waitForText("16 colors · mean error");
        QCOMPARE(swatches.entries().size(), 256U);
        user.press("Use");
        QTRY_COMPARE_WITH_TIMEOUT(swatches.entries().size(), 16U, 60'000);
        user.press("Export the whole palette…");
        user.answer(toText(t.temp / "mine.gpl"));
        user.waitForText("Saved");
        QVERIFY(contentsOf(t.temp / "mine.gpl").startsWith("GIMP Palette"));

        user.press("Use");
        QTRY_COMPARE_WITH_TIMEOUT(swatches.entries().size(), 256U, 60'000);
    }
};

QTEST_MAIN(InspectionTest)
#include "InspectionTest.moc"
