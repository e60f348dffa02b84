#include "ui/duplicates/DuplicatesView.h"

#include "core/imaging/Pixels.h"
#include "tests/support/OwnTrash.h"
#include "tests/support/Scenes.h"
#include "tests/support/Warps.h"
#include "tests/support/library/Groups.h"
#include "ui/duplicates/ReviewList.h"
#include "ui/duplicates/RuleMenu.h"
#include "ui/models/LibrarySession.h"
#include "ui/widgets/controls/EmptyState.h"
#include "ui/widgets/look/Theme.h"
#include "ui/widgets/pictures/PhotoView.h"

#include <QAbstractItemModelTester>
#include <QDialog>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QTest>

using namespace tinct;
using namespace tinct::test;

namespace {

constexpr int patience = 20'000; ///< In milliseconds, for a busy machine or a sanitizer.

/// Two groups: a.jpg with a reduced copy and a mirrored crop, and b.jpg with a twin.
struct Window {
    Window()
    {
        t.temp.save(t / "a.jpg", scene(1, {640, 480}));
        t.temp.save(t / "small.jpg", resized(throughJpeg(scene(1, {640, 480}), 90), {320, 240}));
        t.temp.save(t / "crop.jpg", scene(1, {640, 480}).copy(0, 0, 400, 300).mirrored(true, false));
        t.add("b.jpg", 2);
        t.add("twin.jpg", 2);
        t.index();
        view.resize(1100, 700);
        view.show();
        view.setFocus();
    }

    /// The files in order: the current one in brackets, the marked ones with a star.
    [[nodiscard]] QString shown() const
    {
        QStringList names;
        for (int row = 0; row < model.rowCount(); ++row) {
            const QModelIndex index = model.index(row, 0);
            const QString name = index.data().toString() + (index.data(Qt::CheckStateRole) == Qt::Checked ? "*" : "");
            names << (!index.flags() ? "|" : index == list.currentIndex() ? '[' + name + ']' : name);
        }
        return names.join(' ').remove(".jpg");
    }

    [[nodiscard]] bool comesToShow(const QString& expected) const
    {
        const bool does = QTest::qWaitFor([&] { return shown() == expected; }, patience);
        return does || QTest::qCompare(shown(), expected, "shown()", "expected", __FILE__, __LINE__);
    }

    [[nodiscard]] bool isReady()
    {
        return QTest::qWaitForWindowActive(&view) && comesToShow("| a [small] crop | b twin*");
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(view.windowHandle(), key, modifiers);
    }

    OwnTrash trash;
    TestLibrary t;
    LibrarySession session{t.library};
    DuplicatesView view{session};
    ReviewList& list = *view.findChild<ReviewList*>();
    QAbstractItemModel& model = *list.model();
    QAbstractItemModelTester tester{&model};
};

} // namespace

class DuplicatesViewTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme(Theme::Light); }

    void keysMoveMarkAndChooseTheKeeper()
    {
        Window w;
        QVERIFY(w.isReady());

        w.press(Qt::Key_Down);
        w.press(Qt::Key_Space);
        QCOMPARE(w.shown(), "| a small [crop*] | b twin*");
        w.press(Qt::Key_Down);
        w.press(Qt::Key_Space); // A keeper cannot be marked.
        QCOMPARE(w.shown(), "| a small crop* | [b] twin*");
        w.press(Qt::Key_Left);
        w.press(Qt::Key_K); // The marks were made with the other keeper in mind.
        QCOMPARE(w.shown(), "| a [small] crop | b twin*");
        w.press(Qt::Key_Right);
        w.press(Qt::Key_K);
        QCOMPARE(w.shown(), "| a small crop | b* [twin]");
        w.press(Qt::Key_U);
        QVERIFY(w.comesToShow("| a small crop | b [twin]"));
    }

    void trashAsksFirstRefreshesOnceAndIsUndone()
    {
        Window w;
        QVERIFY(w.isReady());
        w.press(Qt::Key_M);
        QVERIFY(w.comesToShow("| a [small*] crop | b twin*"));
        const QSignalSpy resets(&w.model, &QAbstractItemModel::modelReset);

        w.press(Qt::Key_Delete);
        QVERIFY(exists(w.t / "small.jpg"));
        QVERIFY(w.view.findChild<QPlainTextEdit*>()->toPlainText().startsWith("2 files from " + toText(w.t.photos)));
        QSignalSpy messages(&w.session.messages(), &Messages::posted);
        w.view.findChild<QDialog*>()->accept();
        QVERIFY(messages.wait(patience));
        QVERIFY(messages[0][0].toString().contains(toText(w.trash.path())));
        QVERIFY(w.comesToShow("| a [crop]"));
        QVERIFY(exists(w.trash.path() / "files/small.jpg") && exists(w.trash.path() / "files/twin.jpg"));
        QCOMPARE(resets.size(), 1);

        w.view.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&w.view));
        QVERIFY(QTest::qWaitFor([&] { return w.press(Qt::Key_Z, Qt::ControlModifier), exists(w.t / "twin.jpg"); },
                                patience));
        QVERIFY(w.comesToShow("| a small [crop] | b twin*"));
    }

    void notDuplicatesGoesOnToTheNextGroupAndIsUndone()
    {
        Window w;
        QVERIFY(w.isReady());

        w.press(Qt::Key_X);
        QVERIFY(w.comesToShow("| b [twin*]"));
        w.press(Qt::Key_X);
        const EmptyState& empty = *w.view.findChild<EmptyState*>();
        QTRY_VERIFY_WITH_TIMEOUT(empty.isVisible() && empty.title() == "No duplicates", patience);
        w.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(w.comesToShow("| b [twin*]"));
    }

    void choicesOutliveNewPhotos()
    {
        Window w;
        QVERIFY(w.isReady());
        w.press(Qt::Key_Space);

        w.t.add("triplet.jpg", 2);

        QVERIFY(w.comesToShow("| a [small*] crop | b twin* triplet*"));
    }

    void marksAndKeepersSurviveARestart()
    {
        Window w;
        QVERIFY(w.isReady());
        w.press(Qt::Key_Down);
        w.press(Qt::Key_Space);
        w.press(Qt::Key_Right);
        w.press(Qt::Key_K);
        w.press(Qt::Key_Up);
        w.press(Qt::Key_Space);
        QCOMPARE(w.shown(), "| a small crop* | [b] twin");

        const auto restarted = [&] {
            Library library(w.t.library.folder());
            const std::vector<PhotoGroup> groups = duplicateGroups(library);
            return summary(groups).join("; ") + "; keeper " + QString::number(groups.back().keeper)
                 + (groups.back().members[0].isMarked() ? "*" : "");
        };
        QTRY_COMPARE_WITH_TIMEOUT(
            restarted(), "a.jpg, small.jpg copy, crop.jpg edit*; b.jpg, twin.jpg identical; keeper 1", patience);
    }

    void folderRuleSettlesTwoAlbums()
    {
        Window w;
        QVERIFY(w.isReady());
        w.t.add("Album/third.jpg", 2);
        QVERIFY(w.comesToShow("| a [small] crop | b twin* third"));
        w.list.setCurrentIndex(w.model.index(w.model.rowCount() - 1, 0));
        QCOMPARE(w.list.currentIndex().data(ReviewModel::FolderRole), "photos/Album");

        RuleMenu& menu = *w.view.findChild<RuleMenu*>();
        emit menu.aboutToShow();
        QCOMPARE(menu.actions().at(1)->text(), "Keep from this folder");
        menu.actions().at(1)->trigger();

        QVERIFY(w.comesToShow("| a [small] crop | third b* twin*"));
    }

    void filterMarksOnlyWhatPassesIt()
    {
        Window w;
        QVERIFY(w.isReady());

        w.session.setFilter({.nameContains = "crop"});

        QVERIFY(w.comesToShow("| a [small] crop"));
    }

    void zoomFollowsTheSceneIntoAMirroredCrop()
    {
        Window w;
        QVERIFY(w.isReady());
        w.press(Qt::Key_Down);
        QList<PhotoView*> views = w.view.findChildren<PhotoView*>();
        QTRY_VERIFY_WITH_TIMEOUT(views[0]->showsOriginal() && views[1]->showsOriginal(), patience);

        for (int step = 0; step < 4; ++step) {
            w.press(Qt::Key_Plus);
        }
        w.press(Qt::Key_Left, Qt::ShiftModifier);
        w.press(Qt::Key_Up, Qt::ShiftModifier);
        w.press(Qt::Key_Up, Qt::ShiftModifier);

        const QPointF center = views[0]->framing().center;
        QVERIFY(center.x() < 0.49);
        const QPointF expected(1 - center.x() * 640 / 400, center.y() * 480 / 300);
        QTRY_VERIFY_WITH_TIMEOUT((views[1]->framing().center - expected).manhattanLength() < 0.01, patience);
        QVERIFY(std::abs(views[1]->magnification() / views[0]->magnification() - 1) < 0.02);
    }
};

QTEST_MAIN(DuplicatesViewTest)
#include "DuplicatesViewTest.moc"
