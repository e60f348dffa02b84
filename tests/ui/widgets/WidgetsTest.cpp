#include "core/base/Error.h"
#include "tests/support/library/TestLibrary.h"
#include "ui/models/FileUrls.h"
#include "ui/models/FolderTreeModel.h"
#include "ui/models/LibrarySession.h"
#include "ui/widgets/grid/PhotoGrid.h"
#include "ui/widgets/pictures/ImageView.h"

#include <QAbstractItemModelTester>
#include <QMimeData>
#include <QSignalSpy>
#include <QTest>

#include <latch>
#include <random>

using namespace tinct;

class WidgetsTest : public QObject {
    Q_OBJECT

private slots:
    void newerJobSupersedesAnOlderOne();
    void queuedJobsAllRunAndErrorsBecomeMessages();
    void everyCellIsFoundWhereItLies();
    void gridKeepsItsPlaceAndSelectionWhenPhotosArrive();
    void shiftSelectsInReadingOrder();
    void folderTreeCountsWhatIsBelow();
    void subfoldersAreInTheOrderThatPeopleExpect();
    void zoomKeepsThePointUnderThePointer();
    void urlsKeepAnyName();
};

namespace {

std::vector<FileId> filesFrom(int first, int last)
{
    std::vector<FileId> files;
    for (int id = first; id <= last; ++id) {
        files.push_back(FileId{id});
    }
    return files;
}

} // namespace

void WidgetsTest::newerJobSupersedesAnOlderOne()
{
    Messages messages;
    std::latch started(1);
    QList<int> delivered;
    JobRunner jobs(messages);
    const auto deliver = [&](int value) { delivered.append(value); };
    jobs.run(
        [&](const Job& job) {
            started.count_down();
            while (!job.stop.stop_requested()) {
                std::this_thread::yield();
            }
            return 1;
        },
        deliver);
    jobs.enqueue([](const Job&) { return 2; }, deliver);
    started.wait();

    jobs.run([](const Job&) { return 3; }, deliver);

    QTRY_VERIFY(!jobs.isBusy());
    QCOMPARE(delivered, QList{3});
}

void WidgetsTest::queuedJobsAllRunAndErrorsBecomeMessages()
{
    Messages messages;
    const QSignalSpy posted(&messages, &Messages::posted);
    QList<int> delivered;
    JobRunner jobs(messages);
    for (const int value : {1, 2, 3}) {
        jobs.enqueue([value](const Job&) { return value == 2 ? throw Error("The disk is full.") : value; },
                     [&](int result) { delivered.append(result); });
    }

    QTRY_VERIFY(!jobs.isBusy());
    QCOMPARE(delivered, (QList{1, 3}));
    QCOMPARE(posted.at(0).at(0), "The disk is full.");
}

void WidgetsTest::everyCellIsFoundWhereItLies()
{
    std::mt19937 random(1);
    const auto between = [&](int least, int most) { return std::uniform_int_distribution(least, most)(random); };
    for (int round = 0; round < 100; ++round) {
        const int count = between(1, 60);
        std::vector<int> starts;
        for (int start = 0; start < count && round % 4 > 0; start += between(1, 15)) {
            starts.push_back(start);
        }
        const GridLayout layout(count, starts, {between(50, 1500), between(90, 340), 18, 32});
        for (int index = 0; index < count; ++index) {
            const QRect cell = layout.cell(index);
            QCOMPARE(layout.nearest(cell.topLeft()), index);
            QCOMPARE(layout.nearest(cell.bottomRight()), index);
            QVERIFY(cell.bottom() < layout.height());
            QCOMPARE(layout.neighbor(index, 1) > index, cell.top() < layout.cell(count - 1).top());
            QCOMPARE(layout.neighbor(index, -1) < index, cell.top() > layout.cell(0).top());
        }
    }
}

void WidgetsTest::gridKeepsItsPlaceAndSelectionWhenPhotosArrive()
{
    test::TestLibrary fixture;
    LibrarySession session(fixture.library);
    PhotoGrid grid(session);
    grid.resize(800, 600);
    grid.show();
    grid.photos().setFiles(filesFrom(1001, 200'000));
    grid.selectRow(150'000);
    const int top = grid.visualRect(grid.currentIndex()).top();

    grid.photos().setFiles(filesFrom(2, 200'000));

    QCOMPARE(grid.selectedFiles(), filesFrom(151'001, 151'001));
    QCOMPARE(grid.visualRect(grid.currentIndex()).top(), top);

    grid.selectAll();
    grid.photos().setFiles(filesFrom(1, 100'000));
    QCOMPARE(grid.selectedFiles(), filesFrom(2, 100'000));
    QCOMPARE(grid.selectedCount(), 99'999U);
}

void WidgetsTest::shiftSelectsInReadingOrder()
{
    test::TestLibrary fixture;
    LibrarySession session(fixture.library);
    PhotoGrid grid(session);
    const QAbstractItemModelTester tester(grid.model());
    grid.resize(800, 600);
    grid.show();
    grid.photos().setFiles(filesFrom(0, 11), {{0, "First"}, {6, "Second"}});
    const auto click = [&](int row, Qt::KeyboardModifiers modifiers) {
        QTest::mouseClick(grid.viewport(), Qt::LeftButton, modifiers,
                          grid.visualRect(grid.photos().index(row)).center());
    };

    grid.setFocus();
    QTest::keyClick(&grid, Qt::Key_Right);
    QCOMPARE(grid.selectedFiles(), filesFrom(0, 0));
    click(3, {});
    click(7, Qt::ShiftModifier);
    QCOMPARE(grid.selectedFiles(), filesFrom(3, 7));
    click(3, Qt::ControlModifier);
    QCOMPARE(grid.selectedFiles(), filesFrom(4, 7));
    click(7, {});
    click(2, Qt::ShiftModifier);
    QCOMPARE(grid.selectedFiles(), filesFrom(2, 7));
}

void WidgetsTest::folderTreeCountsWhatIsBelow()
{
    FolderTreeModel model;
    const QAbstractItemModelTester tester(&model);

    model.setTree(FolderTreeModel::treeOf(
        {.status = {.photos = 10, .folders = {{"/a"}, {"/a b", false}}, .excluded = {"/a/x/private"}},
         .directories = {{"/a", 1}, {"/a/empty", 0}, {"/a/x", 0}, {"/a/x/y", 5}, {"/a b/c", 4}, {"/gone/d", 2}}}));

    QCOMPARE(model.rowCount(), 3);
    QCOMPARE(model.node(model.indexOf("/a")).photos, 6);
    QCOMPARE(model.indexOf("/a/x/private").parent(), model.indexOf("/a/x"));
    QCOMPARE(model.node(model.indexOf("/a/x")).photos, 5);
    QVERIFY(!model.indexOf("/a/empty").isValid());
    QVERIFY(!model.indexOf("/gone").isValid());
    QVERIFY(!model.node(model.indexOf("/a b/c")).online);
}

void WidgetsTest::subfoldersAreInTheOrderThatPeopleExpect()
{
    FolderTreeModel model;
    const QAbstractItemModelTester tester(&model);

    model.setTree(FolderTreeModel::treeOf(
        {.status = {.folders = {{"/a"}}}, .directories = {{"/a/Zoo", 1}, {"/a/day 10", 1}, {"/a/day 2/x", 1}}}));

    QCOMPARE(model.indexOf("/a/day 2").row(), 0);
    QCOMPARE(model.indexOf("/a/day 10").row(), 1);
    QCOMPARE(model.index(2, 0, model.indexOf("/a")).data(), "Zoo");
}

void WidgetsTest::zoomKeepsThePointUnderThePointer()
{
    ImageView view;
    view.resize(400, 300);
    QImage pixels(400, 300, QImage::Format_RGBX8888);
    pixels.fill(Qt::gray);
    view.setPicture(ImagePyramid(pixels), {4000, 3000});

    QTest::mouseDClick(&view, Qt::LeftButton, {}, {100, 200});

    QCOMPARE(view.magnification(), 1.0);
    QCOMPARE(view.pictureToWidget().map(QPoint(1000, 2000)), QPoint(100, 200));
}

void WidgetsTest::urlsKeepAnyName()
{
    const std::vector<Path> files{"/a b/#1?.jpg", "/100%25 \n.png", "/caf\xe9.jpg", "/caf\xc3\xa9.jpg"};
    QMimeData received;
    received.setData("text/uri-list", std::unique_ptr<QMimeData>(mimeDataFor(files))->data("text/uri-list"));

    QCOMPARE(filesIn(received), files);
}

QTEST_MAIN(WidgetsTest)
#include "WidgetsTest.moc"
