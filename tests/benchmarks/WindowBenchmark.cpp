// Times each action in the real window, from the gesture to the painted result, with the longest stall of the event
// loop and the peak memory outside mapped files. It runs on the display, or with QT_QPA_PLATFORM=offscreen on none.
//
//     WindowBenchmark [--parts REGEX] DATA [LIBRARY...]
//
// It goes through an empty library first, as the baseline, and then through each LIBRARY. Each gets the photos of
// DATA/ukb and DATA/camera added, and at the end removed again. The parts are start, scroll, list, search, viewer and
// export, and on request duplicates, palette and categories. Those three look at every photo and keep what they find.

#include "core/base/Files.h"
#include "tests/benchmarks/support/ActionTimes.h"
#include "tests/support/TempFolder.h"
#include "tests/ui/driver/OwnDesktop.h"
#include "tests/ui/driver/WindowDriver.h"
#include "ui/browse/PhotosView.h"
#include "ui/categories/CategoriesView.h"
#include "ui/duplicates/DuplicatesView.h"
#include "ui/models/FileUrls.h"
#include "ui/palette/PaletteCharts.h"
#include "ui/search/SearchController.h"
#include "ui/shell/Workspace.h"
#include "ui/widgets/grid/PhotoGrid.h"
#include "ui/widgets/pictures/PhotoView.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMimeData>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTest>

using namespace tinct;
using namespace std::chrono_literals;
using test::ActionTimes;
using test::runUntil;
using test::WindowDriver;

namespace {

using Gesture = std::function<void()>;

/// From starting the real program in an X server until its title says that it has photos to show, or has none.
void start(ActionTimes& times, const Path& library)
{
    const test::TempFolder home;
    test::OwnDesktop desktop(home.path());
    desktop.startDisplay();
    const QString title = Library(library).status().photos > 0 ? "^All photos" : "^Tinct$";
    for (int round = 0; round <= 5; ++round) { // The first fills the font cache.
        QProcess* tinct = nullptr;
        test::Cost cost = test::costOf([&] {
            tinct =
                &desktop.start(QApplication::applicationDirPath() + "/../bin/tinct", {"--library", toText(library)});
            desktop.windowCalled(title);
        });
        cost.megabytes = test::anonymousMegabytes("/proc/" + std::to_string(tinct->processId()));
        tinct->terminate();
        tinct->waitForFinished();
        if (round > 0) {
            times.add("start the program", cost);
        }
    }
}

class Tour {
public:
    Tour(ActionTimes& times, const Path& data, const Path& library)
        : m_times(times)
        , m_data(data)
        , m_library(library)
    {
        time(
            "open the window", [this] { m_user.emplace(m_library, m_temp / "settings.ini", QSize(1920, 1080)); },
            [this] {
                return !user().photos().isVisible()
                    || (user().photoCount() > 0 && WindowDriver::hasPainted(user().photos()));
            });
        runUntil([this] { return user().isSettled(); });
    }

    void addPhotos()
    {
        const std::int64_t before = user().photoCount();
        QScrollBar& bar = *user().photos().verticalScrollBar();
        time(
            "index DATA/ukb, scrolling meanwhile", [this] { user().window.open({m_data / "ukb"}); },
            [&] {
                runUntil([] { return true; }, 50ms);
                bar.setValue((bar.value() + 40) % (bar.maximum() + 1));
                return user().photoCount() > before && user().isSettled();
            });
        time("rescan", pressing("Check the folders now"), [this] { return user().isSettled(); });
    }

    void forgetPhotos()
    {
        user().press("Photos");
        user().chooseFolder(m_data / "ukb");
        user().press("Remove from the library");
        time("forget DATA/ukb", pressing("Remove"),
             [this] { return user().session.filter().folder.empty() && user().isSettled(); });
    }

    /// At the usual size and the smallest. A leap goes to photos that have not been read yet.
    void scroll()
    {
        PhotoGrid& grid = user().photos();
        QScrollBar& bar = *grid.verticalScrollBar();
        const auto isPainted = [&] { return WindowDriver::hasPainted(grid); };
        for (const int width : {PhotoGrid::smallestCell, PhotoGrid::usualCell}) {
            const std::string size = width == PhotoGrid::usualCell ? "" : ", smallest thumbnails";
            time("change the thumbnails' size", [&] { grid.setCellWidth(width); }, isPainted);
            bar.setValue(0);
            time(
                "scroll for 60 frames" + size,
                [&] { runUntil([&, frame = 0]() mutable { return bar.setValue(++frame * 60), frame == 60; }, 16ms); },
                isPainted);
            for (const double place : {0.3, 0.6, 0.9}) {
                time("leap" + size, [&] { bar.setValue(qRound(place * bar.maximum())); }, isPainted);
            }
            time(
                "drag through all in 60 frames" + size,
                [&] {
                    runUntil(
                        [&, frame = 0]() mutable { return bar.setValue(bar.maximum() / 60 * ++frame), frame == 60; },
                        16ms);
                },
                isPainted);
        }
        time("select all", [&] { QTest::keyClick(&grid, Qt::Key_A, Qt::ControlModifier); }, showing(" selected"));
        time("copy all", pressing("Copy"), [this] { return user().shows("Copied") || user().shows("can be copied"); });
        time(
            "select one, to its details", [&] { grid.selectRow(3); },
            [&] { return user().shows(grid.photos().index(3).data().toString()) && isPainted(); });
    }

    void list()
    {
        for (const char* order : {"By name", "By color", "Oldest first", "Newest first"}) {
            timeList("sort: " + std::string(order), [&] { user().choose("Sort order", order); });
        }
        const auto timeFilter = [this](const std::string& name, const Gesture& gesture) {
            timeList(name, gesture);
            timeList("show all again", [this] { user().session.setFilter({}); });
        };
        timeFilter("choose a folder", [this] { user().chooseFolder(m_data / "ukb"); });
        timeFilter("filter: Name", [this] { QTest::keyClicks(&user().find("Filter by file name"), "12"); });
        user().press("Filters");
        for (const auto& pick : {std::pair<QString, QString>("Date", "Last 12 months"),
                                 {"Size", "Under 1 MP"},
                                 {"Color", "blue"},
                                 {"Camera", user().session.overview().cameras.value(0, "Any camera")}}) {
            timeFilter("filter: " + pick.first.toStdString(), [&] { user().choose(pick.first, pick.second); });
        }
        user().press("Filters");
        time("Palette tab", pressing("Palette"), showing("Main colors of"));
        user().press("Photos");
    }

    void search()
    {
        const std::vector<Path> pictures = filesBelow(std::array{m_data / "camera"});
        timeDrop("the first drop", pictures.back());
        // The second time, the features of its best matches are in the page cache too.
        for (const char* name : {"drop a camera JPEG", "drop it again"}) {
            for (const Path& picture : pictures) {
                timeDrop(name, picture);
            }
        }
        timeSearch("search for a region", [this] { user().drag(user().find("Example"), {0.3, 0.3}, {0.7, 0.7}); });
        timeSearch("same colors to same subject",
                   [this] { user().find("From same colors to same subject").setProperty("value", 5); });
        for (const char* feedback : {"More like this", "Less like this"}) {
            user().results().selectRow(5);
            timeSearch(feedback, pressing(feedback));
        }
        user().window.open({filesBelow(std::array{m_data / "ukb"}).front()});
        runUntil([this] { return user().search().query().unlike.empty() && !user().search().isBusy(); });
        timeSearch("Find similar", pressing("Find similar"));
        time("match view", pressing("Why it matched"), showing("in the same arrangement"));
        user().press("Back");
        user().press("Colors");
        timeSearch("search by colors", pressing("red"));
        user().press("Sketch");
        timeSearch("search by sketch", [this] { user().drag(user().find("Sketch"), {0.1, 0.2}, {0.9, 0.3}); });
        timeExport("export the results as a contact sheet", "results.html");
        user().press("Photos");
    }

    void viewer()
    {
        const Path folder = m_data / "camera";
        user().window.open({folder});
        user().chooseFolder(folder);
        const std::vector<Path> pictures = filesBelow({&folder, 1});
        runUntil([&] { return user().photoCount() == std::ssize(pictures) && user().isSettled(); });
        for (const Path& picture : pictures) {
            const QString name = toText(picture.filename());
            user().select(user().photos(), name);
            PhotoView* view = nullptr;
            m_times.measure(pressing("View"), {{"view a camera JPEG",
                                                [&] {
                                                    view = view ? view : &user().find<PhotoView>(name);
                                                    return view->showsOriginal();
                                                },
                                                {"djpeg", "-scale", "1/2", picture}}});
            user().press("Back");
        }
        user().press("Remove from the library");
        user().press("Remove");
        runUntil([this] { return user().session.filter().folder.empty() && user().isSettled(); });
    }

    void exportAll()
    {
        user().photos().clearSelection();
        timeExport("export all as a table", "all.csv");
    }

    void duplicates()
    {
        ReviewSession& review = user().window.findChild<DuplicatesView*>()->review();
        const auto isLoaded = [&] { return review.isLoaded(); };
        m_times.measure(pressing("Duplicates"),
                        {{"Duplicates tab, to what is known", isLoaded},
                         {"Duplicates tab, to all compared", [&] { return isLoaded() && !review.isScanning(); }}});
        if (const std::size_t groups = review.model().groupCount(); groups > 1) {
            QWidget& list = user().find("Groups to review");
            const auto atOnce = [] { return true; };
            time("next group", [&] { QTest::keyClick(&list, Qt::Key_Right); }, atOnce);
            time("Keep this one", pressing("Keep this one"), atOnce);
            time("Mark all redundant copies", pressing("Mark all redundant copies"), atOnce);
            time("Not duplicates", pressing("Not duplicates"), [&] { return review.model().groupCount() < groups; });
            runUntil([&] { return review.undoText() == "Undo"; });
            time("undo that", [&] { review.undo(); }, [&] { return review.model().groupCount() >= groups; });
        }
        time("Similar shots", pressing("Similar shots"), isLoaded);
    }

    void palette()
    {
        user().press("Palette");
        const auto& swatches = user().find<SwatchChart>("Swatches");
        user().find("Number of colors to learn").setProperty("value", 64);
        time("learn a palette of 64 colors", pressing("Learn from my photos"),
             [this] { return user().isSettled() && user().shows("64 colors · mean error"); });
        time("use it", pressing("Use"), [&] { return swatches.entries().size() == 64; });
        time("use the built-in palette again", pressing("Use"), [&] { return swatches.entries().size() > 64; });
    }

    /// To the first suggestions. ScaleBenchmark times the ranking of all photos.
    void category()
    {
        const QString name = "Window benchmark";
        time("Categories tab", pressing("Categories"),
             [this] { return user().shows("Teach Tinct a category") || user().shows("A accepts"); });
        const auto command = [all = user().window.findChild<CategoriesView*>()->findChildren<QAction*>()](
                                 const char* text) { (*std::ranges::find(all, text, &QAction::text))->trigger(); };
        command("New category…");
        user().answer(name);
        user().waitForText("“" + name + "” has 0");
        command("Add a folder of examples…");
        auto& grid = user().find<PhotoGrid>("Photos");
        const auto isSuggesting = [&] { return grid.photos().rowCount() > 0 && WindowDriver::hasPainted(grid); };
        time("teach a category, to suggestions", [this] { user().answer(toText(m_data / "camera")); }, isSuggesting);
        grid.selectRow(0);
        time("accept a suggestion", pressing("Accept"), isSuggesting);
        command("Stop");
        user().press("Photos");
        user().press("Filters");
        timeList("filter: Category", [&] { user().choose("Category", name); });
        user().press("Filters");
        categories::remove(m_library, categories::named(m_library, name).id);
    }

private:
    [[nodiscard]] WindowDriver& user() { return *m_user; }
    [[nodiscard]] bool isListing() { return user().window.workspace().photos().isListing(); }

    [[nodiscard]] Gesture pressing(const QString& text)
    {
        return [this, text] { user().press(text); };
    }

    [[nodiscard]] std::function<bool()> showing(const QString& text)
    {
        return [this, text] { return user().shows(text); };
    }

    void time(const std::string& name, const Gesture& gesture, const std::function<bool()>& isDone)
    {
        m_times.measure(gesture, {{name, isDone}});
    }

    void timeList(const std::string& name, const Gesture& gesture)
    {
        bool isReplaced = false;
        const QObject meanwhile;
        QObject::connect(&user().photos().photos(), &PhotoListModel::modelReset, &meanwhile,
                         [&] { isReplaced = true; });
        m_times.measure(
            gesture, {{name, [&] { return (isReplaced || !isListing()) && WindowDriver::hasPainted(user().photos()); }},
                      {name + ", to the whole list", [this] { return !isListing(); }}});
    }

    [[nodiscard]] bool hasAnswered() { return !user().search().isBusy() && WindowDriver::hasPainted(user().results()); }

    void timeSearch(const std::string& name, const Gesture& gesture)
    {
        time(name, gesture, [this] { return hasAnswered(); });
    }

    void timeDrop(const std::string& name, const Path& picture)
    {
        bool isFound = false;
        const QObject meanwhile;
        QObject::connect(&user().search(), &SearchController::found, &meanwhile,
                         [&](const auto&, SearchController::Stage stage) {
                             isFound = isFound || stage == SearchController::Stage::Preliminary;
                         });
        const std::vector<std::string> djpeg{"djpeg", "-scale", "1/8", picture};
        m_times.measure(
            [&] { user().drop(*std::unique_ptr<QMimeData>(mimeDataFor({&picture, 1}))); },
            {{name + ", to first results", [&] { return isFound; }, djpeg},
             {name + ", to their thumbnails", [this] { return WindowDriver::hasPainted(user().results()); }, djpeg},
             {name + ", to verified results", [this] { return hasAnswered(); }, djpeg}});
    }

    void timeExport(const std::string& name, const Path& file)
    {
        time("open the dialog to export", pressing("Export a contact sheet or table…"), [] { return true; });
        time(name, [&] { user().answer(toText(m_temp / file)); }, showing("Saved " + toText(m_temp / file)));
    }

    ActionTimes& m_times;
    Path m_data;
    test::TempFolder m_temp;
    Library m_library;
    std::optional<WindowDriver> m_user;
};

void measure(ActionTimes& times, const Path& data, const Path& library, const QRegularExpression& parts)
{
    const std::int64_t size = Library(library).status().photos;
    if (parts.match("start").hasMatch()) {
        start(times, library);
    }
    {
        Tour tour(times, data, library);
        tour.addPhotos();
        for (const auto& [name, part] : {std::pair("scroll", &Tour::scroll),
                                         {"list", &Tour::list},
                                         {"search", &Tour::search},
                                         {"viewer", &Tour::viewer},
                                         {"export", &Tour::exportAll},
                                         {"duplicates", &Tour::duplicates},
                                         {"palette", &Tour::palette},
                                         {"categories", &Tour::category}}) {
            if (parts.match(name).hasMatch()) {
                (tour.*part)();
            }
        }
        tour.forgetPhotos();
    }
    times.printTable(size == 0 ? "an empty library" : "a library of " + std::to_string(size));
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& text) {
        if (!text.contains(u"propagateSizeHints")) { // The offscreen platform says that at each change of view.
            QTextStream(stderr) << text << Qt::endl;
        }
    });
    QCommandLineParser parser;
    parser.addOption({"parts", "Which to run.", "REGEX", "start|scroll|list|search|viewer|export"});
    parser.addPositionalArgument("DATA", "The folder of reference photos.", "DATA [LIBRARY...]");
    parser.process(application);
    QStringList libraries = parser.positionalArguments();
    if (libraries.empty()) {
        parser.showHelp(2);
    }
    const Path data = resolved(toPath(libraries.takeFirst()));
    const test::TempFolder temp;
    libraries.prepend(toText(temp / "library"));
    for (const QString& library : libraries) {
        const auto overlaps = [&](const FolderStatus& own) {
            return isWithin(data, own.path) || isWithin(own.path, data);
        };
        if (std::ranges::any_of(Library(toPath(library)).folders(), overlaps)) {
            qCritical("%s has photos of DATA, which this would remove from it.", qPrintable(library));
            return 2;
        }
    }
    ActionTimes times;
    for (const QString& library : libraries) {
        measure(times, data, toPath(library), QRegularExpression(parser.value("parts")));
    }
}
