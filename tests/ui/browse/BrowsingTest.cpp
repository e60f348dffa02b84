#include "core/library/indexing/BackgroundIndexer.h"
#include "tests/support/Scenes.h"
#include "tests/ui/driver/TestWindow.h"
#include "ui/widgets/grid/PhotoGrid.h"
#include "ui/widgets/pictures/PhotoView.h"

#include <QTest>
#include <QTreeView>

using namespace tinct;
using namespace tinct::test;

/// The grid, the viewer, the folders and the skipped files.
class BrowsingTest : public QObject {
    Q_OBJECT

private slots:
    void folderNameAndColorNarrowTheGrid()
    {
        TestWindow t;
        t.temp.save(t / "trip/<b>red & co.png", flat(Qt::red));
        WindowDriver& user = t.open();
        user.choose("Sort order", "By name");

        user.chooseFolder(t / "trip");
        QTRY_COMPARE(user.photoCount(), 4);
        QTest::keyClicks(&user.find("Filter by file name"), "6.J");
        QTRY_COMPARE(WindowDriver::names(user.photos()), QStringList{"6.jpg"});
        QTest::keyClicks(&user.find("Filter by file name"), "nothing");
        user.waitForText("No photos here");
        user.press("Show all photos");
        QTRY_COMPARE(user.photoCount(), 9);

        user.press("Filters");
        user.choose("Color", "red");
        QTRY_VERIFY(user.photoCount() < 9 && WindowDriver::names(user.photos()).contains("<b>red & co.png"));
        user.choose("Size", "4 MP and up");
        QTRY_COMPARE(user.photoCount(), 0);
        user.press("Filters");
        QTRY_COMPARE(user.photoCount(), 9);
    }

    void newPhotosAppearAndTheSelectionStays()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        user.select(user.photos(), "3.jpg");

        t.add("home/new.jpg", 20);

        QTRY_COMPARE_WITH_TIMEOUT(user.photoCount(), 9, 60'000);
        QTRY_COMPARE(WindowDriver::names(user.photos()).value(user.photos().leadingRow()), "3.jpg");
    }

    void viewerStepsAndZooms()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        user.choose("Sort order", "By name");
        QTRY_COMPARE(WindowDriver::names(user.photos()).value(0), "0.jpg");
        user.select(user.photos(), "2.jpg");

        QTest::keyClick(&user.photos(), Qt::Key_Return);
        QTest::keyClick(&user.find("Viewer"), Qt::Key_Right);
        auto& view = user.find<PhotoView>("3.jpg");
        QTRY_VERIFY_WITH_TIMEOUT(view.showsOriginal(), 60'000);
        QTest::keyClick(&view, Qt::Key_1);
        QCOMPARE(view.magnification(), 1.0);

        QTest::keyClick(&view, Qt::Key_Escape);
        QVERIFY(user.photos().isVisible());
        QCOMPARE(user.photos().leadingRow(), 3);
    }

    void subfolderIsExcludedAndIncluded()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        user.chooseFolder(t / "trip");
        user.press("Exclude from the library");
        user.press("Exclude");
        user.waitForIndexing();
        QCOMPARE(user.session.overview().status.photos, 5);

        user.press("Include again");
        user.waitForIndexing();
        QCOMPARE(user.session.overview().status.photos, 8);
    }

    void offlineFolderIsLocatedAndRemoved()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        const Path moved = t.temp / "moved";
        std::filesystem::rename(t.photos, moved);
        user.press("Check the folders now");
        user.waitForText("“photos” is offline");
        QCOMPARE(user.photoCount(), 8);

        user.press("Locate…");
        user.answer(toText(moved));
        user.waitForIndexing();
        QCOMPARE(user.session.overview().status.offline, 0);

        user.chooseFolder(moved);
        user.press("Remove from the library");
        user.press("Remove");
        user.waitForText("Find any photo by its look");
        QVERIFY(std::filesystem::exists(moved / "home/0.jpg"));
    }

    void vanishedPhotosAreShownAsMissingUntilTheyAreRemoved()
    {
        TestWindow t;
        t.temp.write(t / "trip/clip.mov", Bytes(1));
        WindowDriver& user = t.open();
        std::filesystem::rename(t / "home", t.temp / "elsewhere");
        user.waitForText("Missing from “home”: 5 photos");
        QCOMPARE(user.photoCount(), 8);

        user.press("Remove now");
        user.press("Remove");
        QTRY_COMPARE_WITH_TIMEOUT(user.photoCount(), 3, 60'000);
        QVERIFY(!user.shows("Missing from"));

        user.press("Skipped files");
        const QAbstractItemModel& rows = *user.find<QTreeView>("Skipped files").model();
        QTRY_COMPARE(rows.index(0, 0).data().toString(), "1 video");
    }

    void skippedFileIsListedAndRetried()
    {
        TestWindow t;
        t.temp.write(t / "broken.jpg", Bytes(100, 'x'));
        WindowDriver& user = t.open();
        user.press("Skipped files");
        const QAbstractItemModel& table = *user.find<QTreeView>("Skipped files").model();
        QCOMPARE(table.index(0, 0).data(), "broken.jpg");
        QCOMPARE(table.index(0, 2).data(), t.library.status().skipped.at(0).reason);

        user.session.indexer().cancel(); // So that only the retry can notice.
        t.add("broken.jpg", 20);
        user.press("Try all again");

        user.waitForText("Every photo could be read");
    }

    void listLongerThanItsFirstPageIsShownWhole()
    {
        TestWindow t;
        const Path first = t.temp.save(t / "0.png", flat(Qt::red, {2, 2}));
        for (int number = 1; number < 1100; ++number) {
            std::filesystem::copy_file(first, t / (std::to_string(number) + ".png"));
        }
        t.index();

        WindowDriver& user = t.openAsItIs();
        user.waitForIndexing();
        QCOMPARE(user.photoCount(), 1100);

        user.choose("Sort order", "By name");
        user.waitForIndexing();
        QCOMPARE(user.photos().photos().files(), t.library.list({}, PhotoOrder::Name));

        user.press("Export a contact sheet or table…");
        user.answer(toText(t.temp / "all.csv"));
        user.waitForText("Saved");
        QCOMPARE(contentsOf(t.temp / "all.csv").count('\n'), 1 + 1100);
        QVERIFY(contentsOf(t.temp / "all.csv").contains("\n1100," + QByteArray((t / "1099.png").c_str())));
    }

    void thumbnailsComeInTheSizeThatTheyArePaintedAt()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        PhotoGrid& grid = user.photos();
        QTRY_VERIFY(WindowDriver::hasPainted(grid));
        const Photo photo = *grid.photos().photo(0);
        const int usual = grid.thumbnail(photo).width();

        grid.setCellWidth(PhotoGrid::smallestCell);

        QCOMPARE(grid.thumbnail(photo).width(), usual); // Until the new one is here.
        const QRect cell = grid.visualRect(grid.photos().index(0));
        QTRY_COMPARE(grid.thumbnail(photo).size(),
                     TilePainter::frameIn(cell, photo.info.size, cell.height() - cell.width() * 4 / 5).size());
        QVERIFY(grid.thumbnail(photo).width() < usual);
    }
};

QTEST_MAIN(BrowsingTest)
#include "BrowsingTest.moc"
