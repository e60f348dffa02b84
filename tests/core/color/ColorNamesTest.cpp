#include "core/base/Error.h"
#include "core/color/ColorNameFitting.h"
#include "tests/support/Mutations.h"

#include <QTest>

#include <numeric>

using namespace tinct;

namespace {

/// A table in which a color is red or green by the sign of a.
std::string redOrGreenTable()
{
    std::string text;
    for (std::size_t cell = 0; cell < ColorNameTable::cellCount; ++cell) {
        text += cell / 20 % 42 >= 21 ? "0 0 0 0 0.2 0 0 0 0.8 0 0\n" : "0 0 0 0 0.8 0 0 0 0.2 0 0\n";
    }
    return text;
}

} // namespace

class ColorNamesTest : public QObject {
    Q_OBJECT

private slots:
    void typicalColorsGetTheirOwnName()
    {
        for (int index = 0; index < colorNameCount; ++index) {
            const auto name = static_cast<ColorName>(index);
            QCOMPARE(toText(ColorNames::builtIn().nameOf(typicalColor(name))), toText(name));
            QCOMPARE(colorNameFrom(toText(name).toUpper()), name);
        }
        QCOMPARE(colorNameFrom(u"Grey"), ColorName::Gray);
        QVERIFY(!colorNameFrom(u"mauve"));
    }

    void graysRunFromBlackToWhite()
    {
        const auto nameOf = [](int level) { return ColorNames::builtIn().nameOf(toRgb(qRgb(level, level, level))); };
        QCOMPARE(nameOf(40), ColorName::Black);
        QCOMPARE(nameOf(100), ColorName::Gray);
        QCOMPARE(nameOf(165), ColorName::Gray);
        QCOMPARE(nameOf(215), ColorName::White);
    }

    void probabilitiesSumToOne()
    {
        for (QRgb color = 0; color <= 0xffffff; color += 4369) {
            const NameProbabilities values = ColorNames::builtIn().probabilities(toRgb(color));
            QVERIFY(std::abs(std::reduce(values.begin(), values.end()) - 1) < 1e-5F);
        }
    }

    void fitFollowsTheTable()
    {
        const ColorNameTable table(bytesOf(redOrGreenTable()));

        QVERIFY(agreement(ColorNames::read(fitColorNames(table).bytes()), table) > 0.98);
    }

    void damagedFilesAreRefused()
    {
        QVERIFY_THROWS_EXCEPTION(Error, ColorNameTable(bytesOf(std::string_view("0.5 0.5"))));
        QVERIFY(test::fuzz(bytesOf(redOrGreenTable()), [](ByteView bytes) { ColorNameTable{bytes}; }, 20) > 0);
        QVERIFY(test::fuzz(ColorNames::builtIn().bytes(), [](ByteView bytes) { (void)ColorNames::read(bytes); }) > 0);
    }
};

QTEST_GUILESS_MAIN(ColorNamesTest)
#include "ColorNamesTest.moc"
