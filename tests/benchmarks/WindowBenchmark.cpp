// How long the window takes to show a usable grid, the longest stall of its event loop while it indexes, scrolls and
// searches, and the memory that scrolling costs. It runs on the display, or with QT_QPA_PLATFORM=offscreen on none.
//
//     WindowBenchmark PHOTOS [LIBRARY]
//
// PHOTOS is a folder to index meanwhile. An existing LIBRARY gets it added, and at the end removed again.

#include "core/base/Files.h"
#include "core/library/indexing/BackgroundIndexer.h"
#include "tests/support/TempFolder.h"
#include "tests/ui/driver/WindowDriver.h"
#include "ui/models/ThumbnailCache.h"
#include "ui/search/SearchController.h"
#include "ui/widgets/PhotoGrid.h"

#include <QApplication>
#include <QScrollBar>
#include <QTimer>

#include <cstdio>
#include <fstream>
#include <random>

using namespace tinct;
using namespace std::chrono_literals;

namespace {

double milliseconds()
{
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// A clock that stands still while this thread is ready to run but other programs have the cores.
double millisecondsUnhindered()
{
    double running = 0;
    double waiting = 0;
    std::ifstream("/proc/thread-self/schedstat") >> running >> waiting;
    return milliseconds() - 1e-6 * waiting;
}

/// Without mapped files, which the system takes back as it needs.
double heapMegabytes()
{
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word && !(word == "RssAnon:" && status >> kilobytes);) {
    }
    return kilobytes / 1024;
}

/// Runs the event loop, calling `step` every `interval` until it returns false.
void repeat(std::chrono::milliseconds interval, const std::function<bool()>& step)
{
    QEventLoop loop;
    QTimer timer;
    timer.callOnTimeout([&] {
        if (!step()) {
            loop.quit();
        }
    });
    timer.start(interval);
    loop.exec();
}

/// Prints the longest time between two turns of the event loop. On a busy machine that includes waits for a core, so
/// the longest without those is beside it.
void measureStalls(const char* name, const std::function<void()>& activity)
{
    std::array last{milliseconds(), millisecondsUnhindered()};
    std::array<double, 2> longest{};
    QTimer pulse;
    pulse.setTimerType(Qt::PreciseTimer);
    pulse.callOnTimeout([&] {
        const std::array now{milliseconds(), millisecondsUnhindered()};
        longest = {std::max(longest[0], now[0] - last[0]), std::max(longest[1], now[1] - last[1])};
        last = now;
    });
    pulse.start(1ms);
    activity();
    std::printf("Longest stall while %-10s %6.1f ms (%.1f ms without waits for a core)\n", name, longest[0],
                longest[1]);
}

void measureStart(Library& library, const Path& settings)
{
    const double start = milliseconds();
    const test::WindowDriver user(library, settings);
    repeat(1ms, [&] {
        const std::optional<Photo> first = user.photos().photos().photo(0);
        return !first
            || (first->online && user.session.thumbnails().find(first->content, PhotoGrid::usualCell).isNull());
    });
    std::printf("Start to a usable grid of %lld photos: %.0f ms\n",
                static_cast<long long>(user.session.overview().status.photos), milliseconds() - start);
}

void index(test::WindowDriver& user, const Path& photos)
{
    const std::int64_t before = user.session.overview().status.photos;
    QScrollBar& bar = *user.photos().verticalScrollBar();
    user.window.open({photos});
    repeat(50ms, [&] {
        bar.setValue((bar.value() + 40) % (bar.maximum() + 1));
        return user.session.overview().status.photos == before
            || user.session.indexer().state().phase == BackgroundIndexer::Phase::Working;
    });
}

/// Smoothly, then by leaps through the whole library, at the usual size and the smallest.
void scroll(test::WindowDriver& user)
{
    QScrollBar& bar = *user.photos().verticalScrollBar();
    for (const int width : {PhotoGrid::usualCell, PhotoGrid::smallestCell}) {
        user.photos().setCellWidth(width);
        bar.setValue(0);
        int frame = 0;
        repeat(16ms, [&] {
            bar.setValue(++frame <= 120 ? bar.value() + 60 : static_cast<int>(bar.maximum() * (frame - 120) / 300.0));
            return frame < 420;
        });
    }
}

void search(test::WindowDriver& user, const std::vector<Path>& pictures)
{
    std::mt19937 random(1);
    int step = 0;
    repeat(150ms, [&] {
        if (user.search().isBusy()) {
            return true;
        }
        if (step % 4 == 0) {
            user.window.open({pictures[random() % pictures.size()]});
        } else if (step % 4 == 1) {
            user.results().selectRow(1);
        } else if (step % 4 == 2 && user.results().leadingRow() >= 0) {
            user.press("Why it matched");
        } else {
            user.search().addColor({toRgb(static_cast<QRgb>(random()))});
        }
        return ++step < 40;
    });
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    if (argc < 2) {
        std::fputs("Usage: WindowBenchmark PHOTOS [LIBRARY]\n", stderr);
        return 2;
    }
    const test::TempFolder temp;
    const Path photos = resolved(argv[1]);
    const Path folder = argc > 2 ? argv[2] : temp / "library";
    if (Library known(folder); std::ranges::any_of(known.folders(), [&](const FolderStatus& one) {
            return isWithin(photos, one.path) || isWithin(one.path, photos);
        })) {
        std::fputs("PHOTOS must be a folder that the library does not have yet.\n", stderr);
        return 2;
    }
    {
        Library library(folder);
        test::WindowDriver user(library, temp / "settings.ini");
        user.window.resize(1920, 1080);
        const std::vector<Path> pictures = filesBelow({&photos, 1});
        measureStalls("indexing:", [&] { index(user, photos); });
        const double before = heapMegabytes();
        measureStalls("scrolling:", [&] { scroll(user); });
        std::printf("Memory before and after scrolling: %.0f and %.0f MB\n", before, heapMegabytes());
        measureStalls("searching:", [&] { search(user, pictures); });
    }
    Library library(folder);
    measureStart(library, temp / "other-settings.ini");
    library.forget(photos);
}
