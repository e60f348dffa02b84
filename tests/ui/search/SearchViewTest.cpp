#include "core/base/Files.h"
#include "tests/support/Scenes.h"
#include "tests/ui/driver/TestWindow.h"
#include "ui/search/SearchController.h"
#include "ui/widgets/charts/HistogramView.h"
#include "ui/widgets/grid/PhotoGrid.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QSlider>
#include <QTest>

using namespace tinct;
using namespace tinct::test;

/// Each way to search.
class SearchViewTest : public QObject {
    Q_OBJECT

private slots:
    void droppedPictureIsFoundAndGroupedByRelation()
    {
        TestWindow t;
        const Path original = t.temp.save(t / "original.jpg", scene(30));
        t.temp.save(t / "mirrored.jpg", scene(30).mirrored(true, false));
        WindowDriver& user = t.open();
        const Path picture = t.temp.write("not UTF-8 \xff.jpg", mapFile(original).view());

        user.searchFor(picture);

        QCOMPARE(WindowDriver::names(user.results()).first(2), (QStringList{"original.jpg", "mirrored.jpg"}));
        const std::vector<PhotoSection> expected{{0, displayName(Relation::Identical), "1"},
                                                 {1, displayName(Relation::Edit), "1"},
                                                 {2, displayName(Relation::Similar), "8"}};
        QCOMPARE(user.results().photos().sections(), expected);
    }

    void pastedImageIsSearchedFor()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        QApplication::clipboard()->setImage(scene(4, {240, 180}));
        user.press("Paste a picture");
        QTRY_COMPARE_WITH_TIMEOUT(user.firstResult(), "4.jpg", 60'000);

        QMimeData encoded;
        encoded.setData("image/jpeg", contentsOf(t / "trip/6.jpg"));
        user.drop(encoded);
        QTRY_COMPARE_WITH_TIMEOUT(user.firstResult(), "6.jpg", 60'000);

        user.window.open({t.temp.write("notes.txt", Bytes(100, 'x'))});
        user.waitForText("notes.txt");
        QCOMPARE(user.firstResult(), "6.jpg");
    }

    void pictureFromABrowserIsSearchedFor()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        const auto drop = [&](const QByteArray& address, const QString& format = {}, const QByteArray& bytes = {}) {
            QMimeData offered;
            offered.setData("text/uri-list", address + "\r\n");
            if (!format.isEmpty()) {
                offered.setData(format, bytes);
            }
            user.drop(offered);
        };
        const auto dataUrl = [&](const char* name) {
            return "data:image/jpeg;base64," + contentsOf(t / name).toBase64();
        };

        drop("https://example.org/a.jpg", "application/octet-stream;name=\"a.jpg\"", contentsOf(t / "trip/5.jpg"));
        QTRY_COMPARE_WITH_TIMEOUT(user.firstResult(), "5.jpg", 60'000);
        drop(dataUrl("trip/6.jpg"));
        QTRY_COMPARE_WITH_TIMEOUT(user.firstResult(), "6.jpg", 60'000);
        drop("https://example.org/", "text/html",
             "<a href=\"/\"><img alt=\"\" src=\"" + dataUrl("trip/7.jpg") + "\"></a>");
        QTRY_COMPARE_WITH_TIMEOUT(user.firstResult(), "7.jpg", 60'000);

        QMimeData fromFirefox;
        fromFirefox.setUrls({QUrl("file:///linked/page.html")});
        fromFirefox.setData("application/x-moz-nativeimage", {});
        fromFirefox.setData("image/jpeg", contentsOf(t / "home/1.jpg"));
        user.drop(fromFirefox);
        QTRY_COMPARE_WITH_TIMEOUT(user.firstResult(), "1.jpg", 60'000);

        QApplication::clipboard()->setText("smb://server/a.jpg");
        user.press("Paste a picture");
        user.waitForText("not a file on this computer");
        drop("https://example.org/a.jpg");
        user.waitForText("only a web address");
        drop("data:text/plain,hello");
        user.waitForText("not a picture");
    }

    void refinementWaitsWhileAPhotoIsSelected()
    {
        TestWindow t;
        t.temp.save(t / "gray.jpg", scene(30).convertToFormat(QImage::Format_Grayscale8));
        WindowDriver& user = t.open();
        QStringList byColor;
        connect(&user.search(), &SearchController::found, &user.window,
                [&](const auto&, SearchController::Stage stage) {
                    if (stage == SearchController::Stage::Preliminary) {
                        byColor = WindowDriver::names(user.results());
                        user.results().selectRow(1);
                    }
                });

        user.searchFor(t.temp.save("query.jpg", scene(30)));
        QVERIFY(byColor.value(0) != "gray.jpg");
        QCOMPARE(WindowDriver::names(user.results()), byColor);

        user.press("Show them");
        QCOMPARE(user.firstResult(), "gray.jpg");
        QCOMPARE(WindowDriver::names(user.results()).value(user.results().leadingRow()), byColor.at(1));
    }

    void expandedResultsWaitUntilThePointerLeaves()
    {
        TestWindow t;
        const QImage wide = scene(30, {1200, 500});
        t.temp.save(t / "middle.jpg", wide.copy(300, 0, 600, 500));
        t.temp.save(t / "right.jpg", wide.copy(600, 0, 600, 500).convertToFormat(QImage::Format_Grayscale8));
        WindowDriver& user = t.open();
        const auto send = [&](QEvent&& event) { QApplication::sendEvent(&user.results(), &event); };
        QStringList verified;
        connect(&user.search(), &SearchController::found, &user.window,
                [&](const auto&, SearchController::Stage stage) {
                    if (stage == SearchController::Stage::Refined) {
                        verified = WindowDriver::names(user.results());
                        send(QEnterEvent({}, {}, {}));
                    }
                });

        user.searchFor(t.temp.save("left.jpg", wide.copy(0, 0, 580, 500)));
        QVERIFY(verified.value(1) != "right.jpg");
        QCOMPARE(WindowDriver::names(user.results()), verified);

        send(QEvent(QEvent::Leave));
        QCOMPARE(WindowDriver::names(user.results()).first(2), (QStringList{"middle.jpg", "right.jpg"}));
        user.select(user.results(), "right.jpg");
        user.waitForText("Found indirectly");
    }

    void regionFindsAPartOfThePicture()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        user.searchFor(t.temp.save("both.png", halves(scene(1, {240, 180}), scene(6, {240, 180}))));

        user.drag(user.find("Example"), {0.52, 0}, {1, 1});
        user.waitForResults();
        QVERIFY(user.search().query().like.front().region.left() > 240);
        QCOMPARE(user.firstResult(), "6.jpg");

        user.drag(user.find("Example"), {0.48, 1}, {0, 0});
        user.waitForResults();
        QCOMPARE(user.firstResult(), "1.jpg");

        user.press("Whole picture");
        QTRY_VERIFY(user.search().query().like.front().region.isNull());
    }

    void feedbackAndHistory()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        user.select(user.photos(), "2.jpg");
        user.press("Find similar");
        user.waitForResults();
        const QStringList atFirst = WindowDriver::names(user.results());
        QCOMPARE(atFirst.front(), "2.jpg");
        QCOMPARE(user.results().leadingRow(), 1); // The best that is not the example itself.
        QTRY_VERIFY(user.find<HistogramView>("Color histogram").isComparing());

        user.select(user.results(), atFirst.back());
        user.press("More like this");
        user.waitForResults();
        QVERIFY(WindowDriver::names(user.results()).first(2).contains(atFirst.back()));
        user.select(user.results(), atFirst[1]);
        user.press("Less like this");
        user.waitForResults();
        QCOMPARE(WindowDriver::names(user.results()).back(), atFirst[1]);

        user.press("Previous search");
        user.press("Previous search");
        user.waitForResults();
        QCOMPARE(WindowDriver::names(user.results()), atFirst);
        user.press("Next search");
        QCOMPARE(user.search().query().like.size(), 2U);

        user.find<QSlider>("From same colors to same subject").setValue(0);
        user.press(displayName(ColorMetric::ChiSquared));
        QCOMPARE(user.search().query().match.subjectWeight, 0.0F);
        QCOMPARE(user.search().query().match.metric, ColorMetric::ChiSquared);
    }

    void colorsByNameCodeAndSwatch()
    {
        TestWindow t;
        t.temp.save(t / "red.png", flat(QColor(210, 20, 20)));
        t.temp.save(t / "flag.png", halves(flat(QColor(210, 20, 20)), flat(QColor(0x1030c0))));
        WindowDriver& user = t.open();
        user.press("Search");
        user.press("Colors");

        user.press("red");
        user.find<QSlider>("Share of the photo").setValue(100);
        user.waitForResults();
        QCOMPARE(user.firstResult(), "red.png");

        auto& field = user.find<QLineEdit>("Hex code or name");
        QTest::keyClicks(&field, "#1030c0\r");
        user.waitForResults();
        QCOMPARE(user.firstResult(), "flag.png");

        user.select(user.results(), "0.jpg");
        user.waitForText("0.jpg");
        user.click(user.find("Main colors"), {0.02, 0.5});
        QCOMPARE(user.search().query().colors.size(), 3U);
        for (const char* name : {"green", "white", "black"}) {
            user.press(name);
        }
        user.waitForText("A search can have five colors");
        QCOMPARE(errorOf([&] { checkChosenColors(user.search().query().colors); }), "");
    }

    void sketchFindsALayout()
    {
        TestWindow t;
        const QImage green = flat(toQRgb(typicalColor(ColorName::Green)));
        const QImage pink = flat(toQRgb(typicalColor(ColorName::Pink)));
        t.temp.save(t / "green-left.png", halves(green, pink));
        t.temp.save(t / "green-right.png", halves(pink, green));
        WindowDriver& user = t.open();
        user.press("Search");
        user.press("Sketch");
        user.press("green");

        user.drag(user.find("Sketch"), {0.8, 0.1}, {0.8, 0.9});
        user.waitForResults();
        QCOMPARE(user.firstResult(), "green-right.png");

        user.press("Undo");
        user.drag(user.find("Sketch"), {0.2, 0.1}, {0.2, 0.9});
        user.waitForResults();
        QCOMPARE(user.firstResult(), "green-left.png");
    }

    void savedSearchBringsBackItsFilter()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        user.chooseFolder(t / "trip");
        user.searchFor(t / "trip/7.jpg");
        QCOMPARE(user.results().photos().rowCount(), 3);
        user.press("Save this search…");
        user.answer("Seven");
        static_cast<void>(user.find("Saved searches"));

        WindowDriver& later = t.openAsItIs();
        later.click(*later.find<QListWidget>("Saved searches").viewport());
        later.waitForResults();

        QCOMPARE(later.firstResult(), "7.jpg");
        QCOMPARE(later.results().photos().rowCount(), 3);
    }
};

QTEST_MAIN(SearchViewTest)
#include "SearchViewTest.moc"
