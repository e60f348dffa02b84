// Times every command, and the work behind each action of the window, in libraries of several sizes. Where a figure has
// a baseline, that is timed in turn with it. The libraries are made up from real features (see SyntheticLibrary.h), and
// are kept in WORK for the next run.
//
//     ScaleBenchmark [--benchmark_filter=REGEX] DATA WORK SIZE...
//
// DATA has the folders train/ (everyday photos), camera/ (camera JPEGs) and soccer/train/ (a subfolder a category).

#include "core/base/Files.h"
#include "core/base/Parallel.h"
#include "core/library/Palettes.h"
#include "core/library/searching/Explanation.h"
#include "tests/benchmarks/support/Cost.h"
#include "tests/benchmarks/support/SyntheticLibrary.h"
#include "tests/support/Scenes.h"

#include <QBuffer>
#include <QCoreApplication>
#include <benchmark/benchmark.h>

#include <fstream>

namespace tinct {
namespace {

namespace fs = std::filesystem;
using test::Cost;
using test::costOf;
using Words = std::vector<std::string>;

/// A library of one size, and the photos to use on it.
class Bench {
public:
    Bench(Path data, Path work, std::size_t size)
        : m_data(std::move(data))
        , m_work(std::move(work))
        , m_size(size)
        , m_cameraFiles(filesBelow(std::array{m_data / "camera"}))
    {
    }

    [[nodiscard]] Path data(const char* name) const { return m_data / name; }
    [[nodiscard]] Path scratch(const std::string& name) const { return m_work / name; }

    /// Another for each round, so that no search finds its lists warm from the last.
    [[nodiscard]] Path picture() const { return m_cameraFiles[round % m_cameraFiles.size()]; }

    Path libraryFolder()
    {
        const Path folder = scratch("library-" + std::to_string(m_size));
        if (!fs::exists(folder)) {
            constexpr std::size_t mostWithFullThumbnails = 200'000; // Beyond that they take more disk than they teach.
            Library library(folder);
            test::PhotoPool(data("train")).fill(library, {m_size, 0.1, true, m_size > mostWithFullThumbnails});
        }
        return folder;
    }

    /// As a window has it.
    Library& open()
    {
        if (!m_library) {
            m_library = std::make_unique<Library>(libraryFolder());
        }
        return *m_library;
    }

    static Cost cliIn(const Path& library, Words words)
    {
        words.insert(words.begin(),
                     {toPath(QCoreApplication::applicationDirPath()) / "../bin/tinct-cli", "--library", library});
        return costOf(words);
    }

    Cost cli(const Words& words) { return cliIn(libraryFolder(), words); }

    Cost inWindow(const std::function<void(Library&)>& action)
    {
        Library& library = open();
        return costOf([&] { action(library); });
    }

    Cost drop(SearchMethod method)
    {
        return inWindow([&](Library& library) {
            static_cast<void>(search(library, {.like = {exampleFromFile(library, picture())}, .match = {method}}));
        });
    }

    /// Indexes some photos and then forgets them. Returns the cost of each.
    std::pair<Cost, Cost> visit(const Path& library, int threads = coreCount()) const
    {
        const Path photos = data("train");
        return {cliIn(library, {"index", photos, "--threads", std::to_string(threads)}),
                cliIn(library, {"forget", photos})};
    }

    /// As many real files, indexed in a library of their own. A rescan does not look at what is in them.
    Path tree() const
    {
        const Path folder = scratch("files-" + std::to_string(m_size));
        if (!fs::exists(folder)) {
            QBuffer photo;
            test::flat(Qt::red, {2, 2}).save(&photo, "PNG");
            for (std::size_t number = 0; number < m_size; ++number) {
                const Path parent = folder / std::to_string(number / 10'000) / std::to_string(number / 200);
                fs::create_directories(parent);
                std::ofstream(parent / ("IMG_" + std::to_string(number) + ".png")) << photo.data().toStdString();
            }
            cliIn(folder / ".library", {"index", folder});
        }
        return folder;
    }

    int round = 0;

private:
    Path m_data;
    Path m_work;
    std::size_t m_size;
    std::vector<Path> m_cameraFiles;
    std::unique_ptr<Library> m_library;
};

using Measure = std::function<Cost(Bench&)>;

struct Case {
    std::string name;
    Measure measure;
    std::string baselineName = {};
    Measure baseline = {};
    int rounds = 5; ///< After one more that is not counted, unless this is 1.
};

Cost djpeg(Bench& bench)
{
    return costOf(Words{"djpeg", "-scale", "1/8", bench.picture()});
}

Measure command(const Words& words)
{
    return [words](Bench& bench) { return bench.cli(words); };
}

Measure searchCommand(const Words& options)
{
    return [options](Bench& bench) {
        Words words{"search", bench.picture(), "--top", "100"};
        words.insert(words.end(), options.begin(), options.end());
        return bench.cli(words);
    };
}

Measure listing(const PhotoFilter& filter, PhotoOrder order,
                std::size_t limit = std::numeric_limits<std::size_t>::max())
{
    return [=](Bench& bench) {
        return bench.inWindow([&](Library& library) { static_cast<void>(library.list(filter, order, limit)); });
    };
}

Measure searching(const Query& query)
{
    return [=](Bench& bench) {
        return bench.inWindow([&](Library& library) { static_cast<void>(search(library, query)); });
    };
}

std::vector<Case> windowCases()
{
    const auto explain = [](Bench& bench) {
        const Example example = exampleFromFile(bench.open(), bench.picture());
        const SearchResult result = search(bench.open(), {.like = {example}}).front();
        return bench.inWindow([&](Library& library) { static_cast<void>(explainMatch(library, example, result, {})); });
    };
    return {
        {"window/first results", [](Bench& bench) { return bench.drop(SearchMethod::Color); }, "djpeg", djpeg},
        {"window/verified results", [](Bench& bench) { return bench.drop(SearchMethod::Best); }, "djpeg", djpeg},
        {"window/chosen colors", searching({.colors = parseChosenColors("#c0392b:60,white:20")})},
        {"window/sketch", searching({.sketch = test::scene(1, {64, 64})})},
        {"window/match view", explain},
        {"window/first page", listing({}, PhotoOrder::NewestFirst, 2000)},
        {"window/all by date", listing({}, PhotoOrder::NewestFirst)},
        {"window/all by name", listing({}, PhotoOrder::Name)},
        {"window/all by color", listing({}, PhotoOrder::Color)},
        {"window/filter by name", listing({.nameContains = "123"}, PhotoOrder::NewestFirst)},
        {"window/filter by size", listing({.minMegapixels = 0.15}, PhotoOrder::NewestFirst)},
        {"window/filter by color", listing({.colorName = "blue"}, PhotoOrder::NewestFirst)},
        {"window/palette use",
         [](Bench& bench) {
             return bench.inWindow([](Library& library) { static_cast<void>(paletteUsage(library)); });
         }},
    };
}

std::vector<Case> commandCases()
{
    return {
        {"command/status", command({"status"}), "an empty library",
         [](Bench& bench) { return Bench::cliIn(bench.scratch("none"), {"status"}); }},
        {"command/list", command({"list"})},
        {"command/search", searchCommand({}), "an open window",
         [](Bench& bench) { return bench.drop(SearchMethod::Best); }},
        {"command/search by color", searchCommand({"--method", "color"}), "djpeg", djpeg},
        {"command/search a region", searchCommand({"--region", "1000,1000,1500,1000"})},
        {"command/search with a filter", searchCommand({"--from", "2008-02"})},
        {"command/search by two", [](Bench& bench) { return searchCommand({"--less-like", bench.picture()})(bench); }},
        {"command/export",
         [](Bench& bench) { return searchCommand({"--export", bench.scratch("sheet.html")})(bench); }},
        {"command/inspect", [](Bench& bench) { return bench.cli({"inspect", bench.picture()}); }, "djpeg", djpeg},
        {"command/palette show", command({"palette", "show"})},
        {"change/rescan", [](Bench& bench) { return Bench::cliIn(bench.tree() / ".library", {"index"}); }, "find",
         [](Bench& bench) { return costOf(Words{"find", bench.tree(), "-printf", "%s %T@"}); }},
        {"change/index 2200", [](Bench& bench) { return bench.visit(bench.libraryFolder()).first; }, "an empty library",
         [](Bench& bench) { return bench.visit(bench.scratch("emptied")).first; }, 1},
        {"change/index on one thread", [](Bench& bench) { return bench.visit(bench.libraryFolder(), 1).first; }, "two",
         [](Bench& bench) { return bench.visit(bench.libraryFolder(), 2).first; }, 1},
        {"change/forget 2200", [](Bench& bench) { return bench.visit(bench.libraryFolder()).second; }, {}, {}, 1},
    };
}

/// These look at every photo, and keep what they find, so only a library that is fresh gives their true cost.
std::vector<Case> wholeLibraryCases()
{
    const auto usePaletteOnce = [](Bench& bench) {
        const Cost cost = bench.cli({"palette", "use", "learned"});
        bench.cli({"palette", "use", "built-in"});
        return cost;
    };
    const auto review = [](Bench& bench) {
        const Path category = filesBelow(std::array{bench.data("soccer/train")}).front().parent_path();
        return bench.cli({"categories", "review", category.filename()});
    };
    return {
        {"whole/palette learn", command({"palette", "learn", "--compare"}), {}, {}, 1},
        {"whole/palette use", usePaletteOnce, {}, {}, 1},
        {"whole/duplicates", command({"duplicates"}), {}, {}, 1},
        {"whole/duplicates again", command({"duplicates"}), {}, {}, 1},
        {"whole/categories learn",
         [](Bench& bench) { return bench.cli({"categories", "learn", bench.data("soccer/train")}); },
         {},
         {},
         1},
        {"whole/categories review", review, {}, {}, 1},
    };
}

void run(benchmark::State& state, Bench& bench, const Case& timed)
{
    if (timed.rounds > 1) {
        timed.measure(bench);
    }
    Cost ours;
    Cost theirs;
    const auto add = [](Cost& sum, const Cost& cost) {
        sum = {sum.milliseconds + cost.milliseconds, sum.cpuMilliseconds + cost.cpuMilliseconds,
               std::max(sum.megabytes, cost.megabytes)};
        return cost.milliseconds / 1000;
    };
    for ([[maybe_unused]] auto round : state) {
        ++bench.round;
        state.SetIterationTime(add(ours, timed.measure(bench)));
        if (timed.baseline) {
            add(theirs, timed.baseline(bench));
        }
    }
    QString label = QString::asprintf("%.0f ms of CPU", ours.cpuMilliseconds / timed.rounds);
    if (ours.megabytes > 0) {
        label += QString::asprintf(", %.0f MB", ours.megabytes);
    }
    if (timed.baseline) {
        label += QString::asprintf("; %.2f x %s (%.2f x in CPU)", ours.milliseconds / theirs.milliseconds,
                                   timed.baselineName.c_str(), ours.cpuMilliseconds / theirs.cpuMilliseconds);
    }
    state.SetLabel(label.toStdString());
}

} // namespace
} // namespace tinct

int main(int argc, char** argv)
{
    using namespace tinct;
    benchmark::Initialize(&argc, argv);
    const QCoreApplication application(argc, argv);
    if (argc < 4) {
        qCritical("Usage: ScaleBenchmark [--benchmark_filter=REGEX] DATA WORK SIZE...");
        return 2;
    }
    std::filesystem::create_directories(argv[2]);
    for (const std::string& size : Words(argv + 3, argv + argc)) {
        const auto bench = std::make_shared<Bench>(resolved(argv[1]), resolved(argv[2]), std::stoul(size));
        for (const std::vector<Case>& cases : {windowCases(), commandCases(), wholeLibraryCases()}) {
            for (const Case& timed : cases) {
                benchmark::RegisterBenchmark((size + '/' + timed.name).c_str(),
                                             [bench, timed](benchmark::State& state) { run(state, *bench, timed); })
                    ->Iterations(timed.rounds)
                    ->UseManualTime()
                    ->Unit(benchmark::kMillisecond);
            }
        }
    }
    benchmark::RunSpecifiedBenchmarks();
}
