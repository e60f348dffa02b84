#include "tests/ui/driver/TestWindow.h"
#include "ui/models/FileUrls.h"
#include "ui/widgets/grid/PhotoGrid.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QSlider>
#include <QTest>

using namespace tinct;
using namespace tinct::test;

namespace {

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

/// What the views have in common.
class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void firstRunInvitesAFolder()
    {
        TestWindow t;
        t.addMany("", 3);
        WindowDriver& user = t.openAsItIs();
        user.waitForText("Find any photo by its look");

        user.press("Add folder…");
        user.answer(toText(t.photos));

        QTRY_COMPARE_WITH_TIMEOUT(user.photoCount(), 3, 60'000);
        QVERIFY(user.photos().isVisible());
    }

    void resultsAreCopiedAndExported()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        user.searchFor(t / "home/1.jpg");
        user.select(user.results(), "1.jpg");

        user.press("Copy");
        user.waitForText("Copied 1 photo");
        QCOMPARE(filesIn(*QApplication::clipboard()->mimeData()), std::vector{t / "home/1.jpg"});

        user.press("Export a contact sheet or table…");
        user.answer(toText(t.temp / "results.csv"));
        user.waitForText("Saved");
        QCOMPARE(contentsOf(t.temp / "results.csv").count('\n'), 1 + 8);
    }

    void damagedLibraryIsExplained()
    {
        TestWindow t;
        const Path catalog = t.temp.write("library/library.db", Bytes(20'000, 'x'));
        const QString reason = errorOf([&] { static_cast<void>(t.library.status()); });
        QVERIFY(!reason.isEmpty());

        WindowDriver& user = t.openAsItIs();

        user.waitForText("The library cannot be opened");
        QVERIFY(user.shows(reason));
        QVERIFY(!QApplication::activeModalWidget());
        QCOMPARE(contentsOf(catalog), QByteArray(20'000, 'x'));
    }

    void layoutIsRemembered()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        user.press("Details");
        user.press("Dark");
        user.choose("Sort order", "By color");
        user.find<QSlider>("Thumbnail size").setValue(120);

        WindowDriver& later = t.openAsItIs();

        QCOMPARE(later.find<QComboBox>("Sort order").currentText(), "By color");
        QCOMPARE(later.find<QSlider>("Thumbnail size").value(), 120);
        QVERIFY(!later.shows("Select a photo"));
        QVERIFY(later.window.palette().window().color().lightness() < 64);
    }

    void everyControlHasANameAndFitsASmallScreen()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        user.searchFor(t / "home/1.jpg");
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

    void tooManyPhotosForTheClipboardOrASheetAreRefused()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        std::vector<FileId> files;
        while (files.size() <= 100'000) {
            files.push_back(FileId{std::ssize(files) + 1});
        }
        user.photos().photos().setFiles(files);
        user.photos().selectAll();
        user.waitForText(QLocale().toString(100'001) + " selected");

        user.press("Copy");
        QVERIFY(user.shows("can be copied at a time"));

        user.press("Export a contact sheet or table…");
        user.answer(toText(t.temp / "all.html"));
        user.waitForText("Select fewer, or export a table");
        QVERIFY(!exists(t.temp / "all.html"));
    }
};

QTEST_MAIN(WindowTest)
#include "WindowTest.moc"
