#include "core/base/Files.h"
#include "core/library/indexing/BackgroundIndexer.h"
#include "tests/support/Scenes.h"
#include "tests/support/library/TestLibrary.h"
#include "tests/ui/driver/WindowDriver.h"
#include "ui/browse/FolderPanel.h"
#include "ui/match/MatchCanvas.h"
#include "ui/models/FileUrls.h"
#include "ui/palette/PaletteCharts.h"
#include "ui/search/SearchController.h"
#include "ui/widgets/charts/ColorStrip.h"
#include "ui/widgets/charts/HistogramView.h"
#include "ui/widgets/grid/PhotoGrid.h"
#include "ui/widgets/pictures/PhotoView.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QPainter>
#include <QRegularExpression>
#include <QSlider>
#include <QTest>

using namespace tinct;
using test::WindowDriver;

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void init();
    void cleanup();

    void firstRunInvitesAFolder();
    void folderNameAndColorNarrowTheGrid();
    void newPhotosAppearAndTheSelectionStays();
    void viewerStepsAndZooms();
    void droppedPictureIsFoundAndGroupedByRelation();
    void pastedImageIsSearchedFor();
    void refinementWaitsWhileAPhotoIsSelected();
    void regionFindsAPartOfThePicture();
    void feedbackAndHistory();
    void colorsByNameCodeAndSwatch();
    void sketchFindsALayout();
    void savedSearchBringsBackItsFilter();
    void matchViewShowsWhereAndWhy();
    void pointingAtABarLightsItsPixels();
    void paletteIsLearnedUsedAndLeft();
    void resultsAreCopiedAndExported();
    void subfolderIsExcludedAndIncluded();
    void offlineFolderIsLocatedAndRemoved();
    void skippedFileIsListedAndRetried();
    void damagedLibraryIsExplained();
    void layoutIsRemembered();
    void everyControlHasANameAndFitsASmallScreen();

private:
    /// On eight scenes in two folders, and whatever else the test has added.
    WindowDriver& open();
    WindowDriver& openAsItIs();
    void searchFor(const Path& picture);
    void chooseFolder(const Path& folder);
    [[nodiscard]] QString firstResult() const { return WindowDriver::names(m_user->results()).value(0); }
    [[nodiscard]] int photoCount() const { return m_user->photos().photos().rowCount(); }

    std::unique_ptr<test::TestLibrary> m_fixture;
    std::unique_ptr<WindowDriver> m_user;
    std::vector<std::unique_ptr<QAbstractItemModelTester>> m_testers;
};

namespace {

QImage halves(const QImage& left, const QImage& right)
{
    QImage both(2 * left.width(), left.height(), QImage::Format_RGB32);
    QPainter painter(&both);
    painter.drawImage(0, 0, left);
    painter.drawImage(left.width(), 0, right);
    painter.end();
    return both;
}

QByteArray contentsOf(const Path& file)
{
    const SharedBytes bytes = mapFile(file);
    return {reinterpret_cast<const char*>(bytes.view().data()), std::ssize(bytes.view())};
}

QStringList namelessControlsIn(const QWidget& window)
{
    QStringList nameless;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        const bool isControl = button || widget->inherits("QSlider") || widget->inherits("QComboBox")
                            || widget->inherits("QAbstractSpinBox") || widget->inherits("QTreeView");
        if (isControl && widget->isVisible() && widget->accessibleName().isEmpty()
            && (!button || button->text().isEmpty())) {
            nameless.append(QStringLiteral("%1 in %2")
                                .arg(widget->metaObject()->className(), widget->parent()->metaObject()->className()));
        }
    }
    return nameless;
}

} // namespace

void WindowTest::init()
{
    m_fixture = std::make_unique<test::TestLibrary>();
}

void WindowTest::cleanup()
{
    m_testers.clear();
    m_user.reset();
    m_fixture.reset();
}

WindowDriver& WindowTest::open()
{
    for (int seed = 0; seed < 8; ++seed) {
        m_fixture->add((seed < 5 ? "home/" : "trip/") + std::to_string(seed) + ".jpg", seed);
    }
    m_fixture->index();
    openAsItIs().waitForIndexing();
    WindowDriver::waitUntil("photos", [this] { return photoCount() >= 8; });
    return *m_user;
}

WindowDriver& WindowTest::openAsItIs()
{
    m_testers.clear();
    m_user.reset();
    m_user = std::make_unique<WindowDriver>(m_fixture->library, m_fixture->temp / "settings.ini");
    for (const QAbstractItemView* view : m_user->window.findChildren<QAbstractItemView*>()) {
        m_testers.push_back(std::make_unique<QAbstractItemModelTester>(view->model()));
    }
    return *m_user;
}

void WindowTest::searchFor(const Path& picture)
{
    m_user->drop(*std::unique_ptr<QMimeData>(mimeDataFor({&picture, 1})));
    WindowDriver::waitUntil("the example", [&] {
        return !m_user->search().query().like.empty() && m_user->search().query().like.front().path == picture;
    });
    m_user->waitForResults();
}

void WindowTest::chooseFolder(const Path& folder)
{
    auto& panel = m_user->find<FolderPanel>("Folders");
    const auto* model = qobject_cast<FolderTreeModel*>(panel.model());
    WindowDriver::waitUntil(toText(folder), [&] { return model->indexOf(folder).isValid(); });
    panel.setCurrentIndex(model->indexOf(folder));
}

void WindowTest::firstRunInvitesAFolder()
{
    m_fixture->addMany("", 3);
    WindowDriver& user = openAsItIs();
    user.waitForText("Find any photo by its look");

    user.press("Add folder…");
    user.answer(toText(m_fixture->photos));

    QTRY_COMPARE_WITH_TIMEOUT(photoCount(), 3, 60'000);
    QVERIFY(user.photos().isVisible());
}

void WindowTest::folderNameAndColorNarrowTheGrid()
{
    m_fixture->temp.save(*m_fixture / "trip/<b>red & co.png", test::flat(Qt::red));
    WindowDriver& user = open();
    user.choose("Sort order", "By name");

    chooseFolder(*m_fixture / "trip");
    QTRY_COMPARE(photoCount(), 4);
    QTest::keyClicks(&user.find("Filter by file name"), "6.J");
    QTRY_COMPARE(WindowDriver::names(user.photos()), QStringList{"6.jpg"});
    QTest::keyClicks(&user.find("Filter by file name"), "nothing");
    user.waitForText("No photos here");
    user.press("Show all photos");
    QTRY_COMPARE(photoCount(), 9);

    user.press("Filters");
    user.choose("Color", "red");
    QTRY_VERIFY(photoCount() < 9 && WindowDriver::names(user.photos()).contains("<b>red & co.png"));
    user.choose("Size", "4 MP and up");
    QTRY_COMPARE(photoCount(), 0);
    user.press("Filters");
    QTRY_COMPARE(photoCount(), 9);
}

void WindowTest::newPhotosAppearAndTheSelectionStays()
{
    WindowDriver& user = open();
    user.select(user.photos(), "3.jpg");

    m_fixture->add("home/new.jpg", 20);

    QTRY_COMPARE_WITH_TIMEOUT(photoCount(), 9, 60'000);
    QTRY_COMPARE(WindowDriver::names(user.photos()).value(user.photos().leadingRow()), "3.jpg");
}

void WindowTest::viewerStepsAndZooms()
{
    WindowDriver& user = open();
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

void WindowTest::droppedPictureIsFoundAndGroupedByRelation()
{
    const Path original = m_fixture->temp.save(*m_fixture / "original.jpg", test::scene(30));
    m_fixture->temp.save(*m_fixture / "mirrored.jpg", test::scene(30).mirrored(true, false));
    WindowDriver& user = open();
    const Path picture = m_fixture->temp.write("not UTF-8 \xff.jpg", mapFile(original).view());

    searchFor(picture);

    QCOMPARE(WindowDriver::names(user.results()).first(2), (QStringList{"original.jpg", "mirrored.jpg"}));
    const std::vector<PhotoSection> expected{{0, displayName(Relation::Identical), "1"},
                                             {1, displayName(Relation::Edit), "1"},
                                             {2, displayName(Relation::Similar), "8"}};
    QCOMPARE(user.results().photos().sections(), expected);
}

void WindowTest::pastedImageIsSearchedFor()
{
    WindowDriver& user = open();
    QApplication::clipboard()->setImage(test::scene(4, {240, 180}));
    user.press("Paste a picture");
    QTRY_COMPARE_WITH_TIMEOUT(firstResult(), "4.jpg", 60'000);

    QMimeData encoded;
    encoded.setData("image/jpeg", contentsOf(*m_fixture / "trip/6.jpg"));
    user.drop(encoded);
    QTRY_COMPARE_WITH_TIMEOUT(firstResult(), "6.jpg", 60'000);

    user.window.open({m_fixture->temp.write("notes.txt", Bytes(100, 'x'))});
    user.waitForText("notes.txt");
    QCOMPARE(firstResult(), "6.jpg");
}

void WindowTest::refinementWaitsWhileAPhotoIsSelected()
{
    m_fixture->temp.save(*m_fixture / "gray.jpg", test::scene(30).convertToFormat(QImage::Format_Grayscale8));
    WindowDriver& user = open();
    QStringList byColor;
    connect(&user.search(), &SearchController::found, &user.window, [&](const auto&, SearchController::Stage stage) {
        if (stage == SearchController::Stage::Preliminary) {
            byColor = WindowDriver::names(user.results());
            user.results().selectRow(1);
        }
    });

    searchFor(m_fixture->temp.save("query.jpg", test::scene(30)));
    QVERIFY(byColor.value(0) != "gray.jpg");
    QCOMPARE(WindowDriver::names(user.results()), byColor);

    user.press("Show them");
    QCOMPARE(firstResult(), "gray.jpg");
    QCOMPARE(WindowDriver::names(user.results()).value(user.results().leadingRow()), byColor.at(1));
}

void WindowTest::regionFindsAPartOfThePicture()
{
    WindowDriver& user = open();
    searchFor(m_fixture->temp.save("both.png", halves(test::scene(1, {240, 180}), test::scene(6, {240, 180}))));

    user.drag(user.find("Example"), {0.52, 0}, {1, 1});
    user.waitForResults();
    QVERIFY(user.search().query().like.front().region.left() > 240);
    QCOMPARE(firstResult(), "6.jpg");

    user.drag(user.find("Example"), {0.48, 1}, {0, 0});
    user.waitForResults();
    QCOMPARE(firstResult(), "1.jpg");

    user.press("Whole picture");
    QTRY_VERIFY(user.search().query().like.front().region.isNull());
}

void WindowTest::feedbackAndHistory()
{
    WindowDriver& user = open();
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

void WindowTest::colorsByNameCodeAndSwatch()
{
    m_fixture->temp.save(*m_fixture / "red.png", test::flat(QColor(210, 20, 20)));
    m_fixture->temp.save(*m_fixture / "flag.png",
                         halves(test::flat(QColor(210, 20, 20)), test::flat(QColor(0x1030c0))));
    WindowDriver& user = open();
    user.press("Search");
    user.press("Colors");

    user.press("red");
    user.find<QSlider>("Share of the photo").setValue(100);
    user.waitForResults();
    QCOMPARE(firstResult(), "red.png");

    auto& field = user.find<QLineEdit>("Hex code or name");
    QTest::keyClicks(&field, "#1030c0\r");
    user.waitForResults();
    QCOMPARE(firstResult(), "flag.png");

    user.select(user.results(), "0.jpg");
    user.waitForText("0.jpg");
    user.click(user.find("Main colors"), {0.02, 0.5});
    QCOMPARE(user.search().query().colors.size(), 3U);
    for (const char* name : {"green", "white", "black"}) {
        user.press(name);
    }
    user.waitForText("A search can have five colors");
    QCOMPARE(test::errorOf([&] { checkChosenColors(user.search().query().colors); }), "");
}

void WindowTest::sketchFindsALayout()
{
    const QImage green = test::flat(toQRgb(typicalColor(ColorName::Green)));
    const QImage pink = test::flat(toQRgb(typicalColor(ColorName::Pink)));
    m_fixture->temp.save(*m_fixture / "green-left.png", halves(green, pink));
    m_fixture->temp.save(*m_fixture / "green-right.png", halves(pink, green));
    WindowDriver& user = open();
    user.press("Search");
    user.press("Sketch");
    user.press("green");

    user.drag(user.find("Sketch"), {0.8, 0.1}, {0.8, 0.9});
    user.waitForResults();
    QCOMPARE(firstResult(), "green-right.png");

    user.press("Undo");
    user.drag(user.find("Sketch"), {0.2, 0.1}, {0.2, 0.9});
    user.waitForResults();
    QCOMPARE(firstResult(), "green-left.png");
}

void WindowTest::savedSearchBringsBackItsFilter()
{
    WindowDriver& user = open();
    chooseFolder(*m_fixture / "trip");
    searchFor(*m_fixture / "trip/7.jpg");
    QCOMPARE(user.results().photos().rowCount(), 3);
    user.press("Save this search…");
    user.answer("Seven");
    static_cast<void>(user.find("Saved searches"));

    WindowDriver& later = openAsItIs();
    later.click(*later.find<QListWidget>("Saved searches").viewport());
    later.waitForResults();

    QCOMPARE(firstResult(), "7.jpg");
    QCOMPARE(later.results().photos().rowCount(), 3);
}

void WindowTest::matchViewShowsWhereAndWhy()
{
    m_fixture->temp.save(*m_fixture / "whole.jpg", test::scene(30));
    WindowDriver& user = open();
    searchFor(m_fixture->temp.save("part.png", test::scene(30).copy(120, 90, 240, 180)));

    user.select(user.results(), "whole.jpg");
    user.press("Why it matched");
    user.waitForText("details match in the same arrangement");

    const Explanation& explanation = user.find("Match view").findChild<MatchCanvas*>()->explanation();
    QVERIFY(explanation.matches.size() > 10);
    QVERIFY(QLineF(explanation.outline.boundingRect().topLeft(), {0.25, 0.25}).length() < 0.03);
    QVERIFY(user.find("Parts of the score").accessibleDescription().contains(QRegularExpression("Geometry \\+[1-9]")));
    QVERIFY(!user.find<ColorStrip>("Shared colors").colors().empty());
    QVERIFY(user.find<HistogramView>("Color histogram").isComparing());
}

void WindowTest::pointingAtABarLightsItsPixels()
{
    m_fixture->temp.save(*m_fixture / "flag.png", halves(test::flat(Qt::red), test::flat(Qt::cyan)));
    WindowDriver& user = open();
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

void WindowTest::paletteIsLearnedUsedAndLeft()
{
    WindowDriver& user = open();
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
    user.answer(toText(m_fixture->temp / "mine.gpl"));
    user.waitForText("Saved");
    QVERIFY(contentsOf(m_fixture->temp / "mine.gpl").startsWith("GIMP Palette"));

    user.press("Use");
    QTRY_COMPARE_WITH_TIMEOUT(swatches.entries().size(), 256U, 60'000);
}

void WindowTest::resultsAreCopiedAndExported()
{
    WindowDriver& user = open();
    searchFor(*m_fixture / "home/1.jpg");
    user.select(user.results(), "1.jpg");

    user.press("Copy");
    user.waitForText("Copied 1 photo");
    QCOMPARE(filesIn(*QApplication::clipboard()->mimeData()), std::vector{*m_fixture / "home/1.jpg"});

    user.press("Export a contact sheet or table…");
    user.answer(toText(m_fixture->temp / "results.csv"));
    user.waitForText("Saved");
    QCOMPARE(contentsOf(m_fixture->temp / "results.csv").count('\n'), 1 + 8);
}

void WindowTest::subfolderIsExcludedAndIncluded()
{
    WindowDriver& user = open();
    chooseFolder(*m_fixture / "trip");
    user.press("Exclude from the library");
    user.press("Exclude");
    user.waitForIndexing();
    QCOMPARE(user.session.overview().status.photos, 5);

    user.press("Include again");
    user.waitForIndexing();
    QCOMPARE(user.session.overview().status.photos, 8);
}

void WindowTest::offlineFolderIsLocatedAndRemoved()
{
    WindowDriver& user = open();
    const Path moved = m_fixture->temp / "moved";
    std::filesystem::rename(m_fixture->photos, moved);
    user.press("Check the folders now");
    user.waitForText("“photos” is offline");
    QCOMPARE(photoCount(), 8);

    user.press("Locate…");
    user.answer(toText(moved));
    user.waitForIndexing();
    QCOMPARE(user.session.overview().status.offline, 0);

    chooseFolder(moved);
    user.press("Remove from the library");
    user.press("Remove");
    user.waitForText("Find any photo by its look");
    QVERIFY(std::filesystem::exists(moved / "home/0.jpg"));
}

void WindowTest::skippedFileIsListedAndRetried()
{
    m_fixture->temp.write(*m_fixture / "broken.jpg", Bytes(100, 'x'));
    WindowDriver& user = open();
    user.press("Skipped files");
    const QAbstractItemModel& table = *user.find<QTreeView>("Skipped files").model();
    QCOMPARE(table.index(0, 0).data(), "broken.jpg");
    QCOMPARE(table.index(0, 2).data(), m_fixture->library.status().skipped.at(0).reason);

    user.session.indexer().cancel(); // So that only the retry can notice.
    m_fixture->add("broken.jpg", 20);
    user.press("Try all again");

    user.waitForText("Every photo could be read");
}

void WindowTest::damagedLibraryIsExplained()
{
    const Path catalog = m_fixture->temp.write("library/library.db", Bytes(20'000, 'x'));
    const QString reason = test::errorOf([this] { static_cast<void>(m_fixture->library.status()); });
    QVERIFY(!reason.isEmpty());

    WindowDriver& user = openAsItIs();

    user.waitForText("The library cannot be opened");
    QVERIFY(user.shows(reason));
    QVERIFY(!QApplication::activeModalWidget());
    QCOMPARE(contentsOf(catalog), QByteArray(20'000, 'x'));
}

void WindowTest::layoutIsRemembered()
{
    WindowDriver& user = open();
    user.press("Details");
    user.press("Dark");
    user.choose("Sort order", "By color");
    user.find<QSlider>("Thumbnail size").setValue(120);

    WindowDriver& later = openAsItIs();

    QCOMPARE(later.find<QComboBox>("Sort order").currentText(), "By color");
    QCOMPARE(later.find<QSlider>("Thumbnail size").value(), 120);
    QVERIFY(!later.shows("Select a photo"));
    QVERIFY(later.window.palette().window().color().lightness() < 64);
}

void WindowTest::everyControlHasANameAndFitsASmallScreen()
{
    WindowDriver& user = open();
    searchFor(*m_fixture / "home/1.jpg");
    user.press("Filters");
    user.choose("Date", "Between…");

    for (const char* tab :
         {"Photos", "Search", "Colors", "Sketch", "Duplicates", "Categories", "Palette", "Skipped files"}) {
        user.press(tab);
        QTest::qWait(50);
        QCOMPARE(namelessControlsIn(user.window), QStringList());
        QCOMPARE(user.window.minimumSizeHint().expandedTo({1280, 660}), QSize(1280, 660)); // 60 are the desktop's.
    }
}

QTEST_MAIN(WindowTest)
#include "WindowTest.moc"
