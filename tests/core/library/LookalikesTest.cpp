#include "core/imaging/Pixels.h"
#include "tests/support/Painting.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/Groups.h"

#include <QRandomGenerator>
#include <QTest>

using namespace tinct;
using namespace tinct::test;
namespace fs = std::filesystem;

class LookalikesTest : public QObject {
    Q_OBJECT

    static QImage nightSky(std::uint32_t seed)
    {
        return painted(flat(QColor(6, 8, 20), {480, 360}),
                       [random = QRandomGenerator(seed)](QPainter& painter) mutable {
                           painter.setBrush(Qt::white);
                           for (int star = 0; star < 150; ++star) {
                               painter.drawEllipse(QPointF{random.bounded(480.0), random.bounded(360.0)}, 0.9, 0.9);
                           }
                       });
    }

    /// Lines of letters from one alphabet, which is made of strokes so that no font is needed.
    static QImage page(std::uint32_t seed, int lastLetter = 0)
    {
        return painted(flat(Qt::white, {900, 1200}), [&](QPainter& painter) {
            painter.setPen(QPen(Qt::black, 2.5));
            QRandomGenerator text(seed);
            for (int place = 0; place < 50 * 36; ++place) {
                const int letter = text.bounded(24) + (place == 50 * 36 - 1 ? lastLetter : 0);
                const int line = place / 50;
                QRandomGenerator shape(letter);
                QPolygonF strokes(letter % 6 == 5 ? 0 : 4);
                for (QPointF& point : strokes) {
                    point = {50 + place % 50 * 16 + shape.bounded(3) * 5.0, 60 + line * 30 + shape.bounded(3) * 7.0};
                }
                painter.drawPolyline(strokes);
            }
        });
    }

private slots:
    void lookalikesAreNotDuplicates_data()
    {
        QTest::addColumn<QImage>("first");
        QTest::addColumn<QImage>("second");
        const auto shape = [](int corners) {
            return painted(flat(Qt::transparent, {300, 300}), [&](QPainter& painter) {
                painter.setBrush(Qt::black);
                corners == 0 ? painter.drawEllipse(50, 50, 200, 200)
                             : painter.drawRoundedRect(50, 50, 200, 200, 60, 60);
            });
        };
        const auto fog = [](const QColor& top, const QColor& bottom) {
            return painted(flat(top, {480, 360}), [&](QPainter& painter) {
                QLinearGradient gradient(0, 0, 0, 360);
                gradient.setStops({{0, top}, {1, bottom}});
                painter.fillRect(0, 0, 480, 360, gradient);
            });
        };
        const QImage logo = scene(9, {120, 60});
        QTest::newRow("night skies") << nightSky(1) << nightSky(2);
        QTest::newRow("pages") << page(1) << page(2);
        QTest::newRow("pages with one other letter") << page(1) << page(1, 1);
        QTest::newRow("flat colors") << flat(QColor(200, 30, 30)) << flat(QColor(202, 30, 30));
        QTest::newRow("blank pages") << flat(Qt::white, {400, 300}) << flat(Qt::white, {800, 600});
        QTest::newRow("shapes on transparency") << shape(0) << shape(4);
        QTest::newRow("one watermark") << pasted(scene(1), logo, {340, 280}) << pasted(scene(2), logo, {340, 280});
        QTest::newRow("one watermark on fog") << pasted(fog(Qt::gray, Qt::white), logo, {340, 280})
                                              << pasted(fog(Qt::darkBlue, Qt::red), logo, {340, 280});
        QTest::newRow("one watermark on night skies")
            << pasted(nightSky(1), logo, {340, 280}) << pasted(nightSky(2), logo, {340, 280});
    }

    void lookalikesAreNotDuplicates()
    {
        QFETCH(QImage, first);
        QFETCH(QImage, second);
        TestLibrary t;
        t.temp.save(t / "1.png", first);
        t.temp.save(t / "2.png", second);

        QCOMPARE(summary(scanned(t)).join('\n'), "");
    }

    void reducedPageWithOneOtherLetterIsNoCopy()
    {
        TestLibrary t;
        t.temp.save(t / "1.png", page(1));
        t.temp.save(t / "2.jpg", resized(page(1, 1), {750, 1000}));

        QVERIFY(!summary(scanned(t)).join('\n').contains("copy"));
    }

    void copiesOfLookalikesAreStillFound()
    {
        TestLibrary t;
        t.temp.save(t / "sky.png", nightSky(1));
        t.temp.save(t / "other sky.png", nightSky(2));
        t.temp.save(t / "sky.jpg", nightSky(1), 60);
        t.temp.save(t / "page.png", page(1));
        t.temp.save(t / "other page.png", page(2));
        t.temp.save(t / "page.jpg", resized(page(1), {450, 600}), 60);
        fs::copy_file(t.temp.save(t / "red.png", flat(Qt::red)), t / "red2.png");

        QStringList groups = summary(scanned(t));
        groups.sort();
        QCOMPARE(groups.join("; ").remove('*'),
                 "page.png, page.jpg copy; red.png, red2.png identical; sky.png, sky.jpg copy");
    }

    void collageDoesNotJoinItsPhotos()
    {
        TestLibrary t;
        t.temp.save(t / "a.jpg", scene(1));
        t.temp.save(t / "b.jpg", scene(2));
        t.temp.save(t / "collage.jpg", pasted(pasted(flat(Qt::white, {960, 360}), scene(1), {}), scene(2), {480, 0}));

        QCOMPARE(summary(scanned(t)).join('\n'), "");
    }
};

QTEST_GUILESS_MAIN(LookalikesTest)
#include "LookalikesTest.moc"
