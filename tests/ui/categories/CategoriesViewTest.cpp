#include "ui/categories/CategoriesView.h"
#include "tests/support/library/DrawingLibrary.h"
#include "ui/categories/AddToCategoryMenu.h"
#include "ui/categories/CategoryList.h"
#include "ui/categories/ConfusionMatrix.h"
#include "ui/categories/PictureList.h"
#include "ui/models/FileUrls.h"
#include "ui/models/LibrarySession.h"
#include "ui/widgets/controls/EmptyState.h"
#include "ui/widgets/grid/PhotoGrid.h"
#include "ui/widgets/pictures/ImageView.h"

#include <QDropEvent>
#include <QInputDialog>
#include <QMimeData>
#include <QTest>

using namespace tinct;

namespace {

constexpr int patience = 120'000; // In milliseconds, for sanitizer builds on a busy machine.

struct Window : test::DrawingLibrary {
    Window()
    {
        view.resize(1000, 700);
        view.show();
    }

    void teachStars()
    {
        categories::addFiles(library, "Stars", first("stars", 5), Decision::Member);
        session.refresh();
    }

    void drop(const std::vector<Path>& files)
    {
        const std::unique_ptr<QMimeData> data(mimeDataFor(files));
        QDragEnterEvent enter({600, 300}, Qt::CopyAction | Qt::MoveAction, data.get(), {}, {});
        QDropEvent drop({600, 300}, Qt::CopyAction | Qt::MoveAction, data.get(), {}, {});
        QApplication::sendEvent(&view, &enter);
        QApplication::sendEvent(&view, &drop);
    }

    [[nodiscard]] QAction* action(const QString& text) const
    {
        const auto all = view.findChildren<QAction*>();
        return *std::ranges::find(all, text, &QAction::text);
    }

    template <typename Widget>
    [[nodiscard]] Widget* shown(const QString& name = {}) const
    {
        for (Widget* widget : view.findChildren<Widget*>()) {
            if (widget->isVisible() && (name.isEmpty() || widget->accessibleName() == name)) {
                return widget;
            }
        }
        return nullptr;
    }

    void answer(const QString& text) const
    {
        shown<QInputDialog>()->setTextValue(text);
        shown<QInputDialog>()->accept();
    }

    [[nodiscard]] QString likely() const
    {
        const auto& sections = grid->photos().sections();
        return !sections.empty() && sections.front().title == "Likely" ? sections.front().detail : QString();
    }

    LibrarySession session{library};
    CategoriesView view{session};
    PhotoGrid* grid = view.findChild<PhotoGrid*>();
    CategoryList* sidebar = view.findChild<CategoryList*>();
};

} // namespace

class CategoriesViewTest : public QObject {
    Q_OBJECT

private slots:
    void droppingExamplesLeadsToSuggestions()
    {
        Window w;
        QTRY_VERIFY_WITH_TIMEOUT(w.shown<EmptyState>("Teach Tinct a category"), patience);

        w.drop(w.first("stars", 5));
        w.answer("Stars");

        QTRY_COMPARE_WITH_TIMEOUT(w.likely(), "3 photos", patience);
        QCOMPARE(w.sidebar->current()->name, "Stars");
    }

    void reviewingMovesOnToTheNextPhotoAndCanBeUndone()
    {
        Window w;
        w.teachStars();
        QTRY_COMPARE_WITH_TIMEOUT(w.likely(), "3 photos", patience);
        const std::vector<FileId> files = w.grid->photos().files();
        w.grid->selectRow(0);

        w.action("Accept")->trigger();
        QCOMPARE(w.grid->selectedFiles(), std::vector{files[1]});
        w.action("Reject")->trigger();

        QCOMPARE(w.likely(), "1 photo");
        QTRY_COMPARE_WITH_TIMEOUT(w.sidebar->current()->rejected, 1, patience);
        QCOMPARE(w.sidebar->current()->members, 6);
        QVERIFY(w.action("Learn again")->isEnabled());

        w.action("Undo")->trigger();
        QTRY_COMPARE_WITH_TIMEOUT(w.likely(), "2 photos", patience);
        w.action("Learn again")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(!w.action("Learn again")->isEnabled(), patience);
    }

    void categoriesAreCreatedAndRenamedWithTheFilterFollowing()
    {
        Window w;
        w.action("New category…")->trigger();
        w.answer("Tulip");
        QTRY_VERIFY_WITH_TIMEOUT(w.shown<EmptyState>("Add a few examples"), patience);
        w.session.setFilter({.category = "Tulip"});

        w.action("Rename…")->trigger();
        w.answer("Tulips");

        QTRY_COMPARE_WITH_TIMEOUT(w.sidebar->current()->name, "Tulips", patience);
        QCOMPARE(w.session.filter().category, "Tulips");
    }

    void examplesFromOutsideTheLibraryCanBeSeenAndRemoved()
    {
        Window w;
        w.teachStars();
        QTRY_VERIFY_WITH_TIMEOUT(w.sidebar->current(), patience);
        w.drop({w.addDrawing("elsewhere", w.star, 50)});
        w.action("Photos")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(w.shown<PictureList>(), patience);

        w.shown<PictureList>()->selectAll();
        w.action("Remove")->trigger();

        QTRY_VERIFY_WITH_TIMEOUT(!w.shown<PictureList>(), patience);
        QCOMPARE(w.sidebar->current()->members, 5);
    }

    void inspectionPagesFill()
    {
        Window w;
        w.teachStars();
        QTRY_COMPARE_WITH_TIMEOUT(w.likely(), "3 photos", patience);

        w.action("Attention")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(w.shown<ImageView>()->hasPicture(), patience);
        w.action("Words")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(w.shown<PictureList>()->count() > 0, patience);
        w.action("Accuracy")->trigger();
        QCOMPARE(w.shown<ConfusionMatrix>()->item(0, 0)->text(), "5");

        auto* methods = w.shown<QTreeWidget>("Methods");
        w.action("Compare all methods")->trigger();
        QTRY_COMPARE_WITH_TIMEOUT(methods->topLevelItemCount(), std::ssize(allMethods), patience);
        methods->setCurrentItem(methods->topLevelItem(static_cast<int>(Method::Late)));
        w.action("Use this method")->trigger();
        QTRY_COMPARE_WITH_TIMEOUT(methods->currentItem()->text(0), "Late fusion (in use)", patience);
        QCOMPARE(methods->topLevelItemCount(), std::ssize(allMethods));
    }

    void menuAddsTheSelectionToACategory()
    {
        Window w;
        w.teachStars();
        const FileId file = w.library.photoAt(w / "stars/7.png")->id;
        QMenu* menu = makeAddToCategoryMenu(w.session, [file] { return std::vector{file}; }, &w.view);

        menu->popup({});
        QTRY_COMPARE_WITH_TIMEOUT(menu->actions().front()->text(), "Stars", patience);
        menu->actions().front()->trigger();

        QTRY_COMPARE_WITH_TIMEOUT(categories::named(w.library, "Stars").members, 6, patience);
    }
};

QTEST_MAIN(CategoriesViewTest)
#include "CategoriesViewTest.moc"
