// Times the commands in made-up libraries of several sizes (see SyntheticLibrary.h). Beside each figure are its
// baseline, which is timed in turn with it, and its growth from the size before.
//
//     ScaleBenchmark [--benchmark_filter=REGEX] DATA WORK SIZE...
//
// DATA is the folder of reference photos. WORK keeps the libraries, until the last/ cases use them up.

#include "core/base/Files.h"
#include "core/base/Parallel.h"
#include "core/library/searching/Search.h"
#include "tests/benchmarks/support/SyntheticLibrary.h"
#include "tests/benchmarks/support/Workbench.h"

#include <QCoreApplication>
#include <benchmark/benchmark.h>

namespace tinct::test {
namespace {

namespace fs = std::filesystem;
using Measure = std::function<Cost(Workbench&)>;

struct Case {
    std::string name;
    Measure measure;
    std::string baselineName = {};
    Measure baseline = {};
};

Cost djpeg(Workbench& bench)
{
    return costOf(Words{"djpeg", "-scale", "1/8", bench.picture()});
}

Cost searchInOpenLibrary(Workbench& bench)
{
    Library& library = bench.open();
    return costOf([&] { static_cast<void>(search(library, {.like = {exampleFromFile(library, bench.picture())}})); });
}

/// In the words, PICTURE stands for a camera's JPEG, and DATA/ and WORK/ for those folders.
Measure command(const Words& words)
{
    return [words](Workbench& bench) {
        Words spelled;
        for (const std::string& word : words) {
            spelled.push_back(word == "PICTURE"           ? bench.picture()
                              : word.starts_with("DATA/") ? bench.data(word.substr(5))
                              : word.starts_with("WORK/") ? bench.scratch(word.substr(5))
                                                          : Path(word));
        }
        return bench.cli(spelled);
    };
}

Measure searching(Words options)
{
    options.insert(options.begin(), {"search", "--top", "100"});
    return command(options);
}

/// Times one command, and then runs the other to put the library back as it was.
Measure undone(const Words& words, const Words& undo)
{
    return [words, undo](Workbench& bench) {
        const Cost cost = command(words)(bench);
        command(undo)(bench);
        return cost;
    };
}

Measure indexingAnew(const Path& photos, int threads)
{
    return [=](Workbench& bench) {
        fs::remove_all(bench.scratch("new"));
        return Workbench::cliIn(bench.scratch("new"),
                                {"index", bench.data(photos), "--threads", std::to_string(threads)});
    };
}

Measure onFiles(const Words& words)
{
    return [words](Workbench& bench) { return Workbench::cliIn(bench.files() / ".library", words); };
}

/// A case with quick/ in its name changes nothing, and is repeated.
std::vector<Case> quickCases()
{
    const auto statusOfNone = [](Workbench& bench) { return Workbench::cliIn(bench.scratch("none"), {"status"}); };
    return {
        {"quick/status", command({"status"}), "an empty library", statusOfNone},
        {"quick/list", command({"list"})},
        {"quick/list the first by color", command({"list", "--sort", "color", "--top", "100"})},
        {"quick/search", searching({"PICTURE"}), "an open library", searchInOpenLibrary},
        {"quick/search by color", searching({"PICTURE", "--method", "color"}), "djpeg", djpeg},
        {"quick/search a region", searching({"PICTURE", "--region", "1000,1000,1500,1000"}), "djpeg", djpeg},
        {"quick/search with a filter", searching({"PICTURE", "--from", "2008-02"}), "djpeg", djpeg},
        {"quick/search by two", searching({"PICTURE", "--less-like", "PICTURE"}), "djpeg", djpeg},
        {"quick/search by chosen colors", searching({"--colors", "#c0392b:60,white:20"})},
        {"quick/search by sketch", searching({"--sketch", "PICTURE"}), "djpeg", djpeg},
        {"quick/export", searching({"PICTURE", "--export", "WORK/sheet.html"}), "djpeg", djpeg},
        {"quick/saved", command({"saved"})},
        {"quick/inspect", command({"inspect", "PICTURE"}), "djpeg", djpeg},
        {"quick/palette show", command({"palette", "show"})},
        {"quick/palette export", command({"palette", "export", "WORK/palette.gpl"})},
    };
}

/// What scans cost apart from decoding, in a library of tiny files.
std::vector<Case> scanCases()
{
    const auto find = [](Workbench& bench) { return costOf(Words{"find", bench.files(), "-printf", "%s %T@"}); };
    const auto firstScan = [](Workbench& bench) {
        fs::remove_all(bench.files() / ".library");
        return onFiles({"index", bench.files()})(bench);
    };
    const auto followMove = [](Workbench& bench) {
        fs::rename(bench.files() / "photos", bench.files() / "moved");
        const Cost cost = onFiles({"index"})(bench);
        fs::rename(bench.files() / "moved", bench.files() / "photos");
        onFiles({"index"})(bench);
        return cost;
    };
    const auto onFolder = [](const char* name, const Path& inside) {
        return [=](Workbench& bench) { return onFiles({name, bench.files() / inside})(bench); };
    };
    const auto relocate = [](Workbench& bench) { return onFiles({"relocate", bench.files(), bench.files()})(bench); };
    return {
        {"scan/first", firstScan, "find", find},
        {"scan/after a move of everything", followMove, "find", find},
        {"scan/quick/nothing changed", onFiles({"index"}), "find", find},
        {"scan/relocate", relocate},
        {"scan/exclude 200", onFolder("exclude", "photos/0/0")},
        {"scan/include", onFolder("include", "photos/0/0")},
    };
}

std::vector<Case> changeCases()
{
    const auto rebuild = [](Workbench& bench) {
        fs::remove_all(bench.library() / "segments");
        return bench.cli({"search", "--colors", "red"});
    };
    return {
        {"change/index 2200", command({"index", "DATA/train"}), "an empty library", indexingAnew("train", coreCount())},
        {"change/forget 2200", command({"forget", "DATA/train"})},
        {"change/rebuild the search index", rebuild},
    };
}

/// These look at every photo, and keep what they find, so only a library that is fresh gives their true cost.
std::vector<Case> wholeLibraryCases()
{
    const std::string team = "barcelona";
    return {
        {"whole/palette learn", command({"palette", "learn", "--compare"})},
        {"whole/palette use", undone({"palette", "use", "learned"}, {"palette", "use", "built-in"})},
        {"whole/duplicates", command({"duplicates"})},
        {"whole/duplicates again", command({"duplicates"})},
        {"whole/duplicates --similar", command({"duplicates", "--similar"})},
        {"whole/categories learn", command({"categories", "learn", "DATA/soccer/train"})},
        {"whole/categories review", command({"categories", "review", team})},
        {"whole/quick/categories review again", command({"categories", "review", team})},
        {"whole/quick/categories suggest", command({"categories", "suggest", "PICTURE"}), "djpeg", djpeg},
        {"whole/quick/categories list", command({"categories", "list"})},
        {"whole/quick/categories show", command({"categories", "show", team})},
        {"whole/quick/categories export", command({"categories", "export", "WORK/categories.csv"})},
        {"whole/categories add", command({"categories", "add", team, "PICTURE"})},
        {"whole/categories review after that", command({"categories", "review", team})},
    };
}

std::vector<Case> lastCases()
{
    const auto forgetAll = [](Workbench& bench) {
        const Cost cost = bench.cli({"forget", SyntheticOptions().folder()});
        fs::remove_all(bench.library());
        return cost;
    };
    return {{"last/forget everything", forgetAll}};
}

/// The library's size does not matter to these, so they run once.
std::vector<Case> fixedCases()
{
    return {
        {"fixed/index on one thread", indexingAnew("holidays", 1), "two", indexingAnew("holidays", 2)},
        {"fixed/train", command({"train", "DATA/train", "--only", "features", "--output", "WORK/."})},
        {"fixed/train-names", command({"train-names", "DATA/color-names/w2c11-lab.txt", "--output", "WORK/."})},
        {"fixed/eval", command({"eval", "holidays", "DATA/holidays"})},
    };
}

void add(Cost& mean, const Cost& cost, int rounds)
{
    mean = {mean.milliseconds + cost.milliseconds / rounds, mean.cpuMilliseconds + cost.cpuMilliseconds / rounds,
            std::max(mean.megabytes, cost.megabytes)};
}

void run(benchmark::State& state, Workbench& bench, const Case& timed, int rounds)
{
    if (rounds > 1) { // Uncounted, to fill the page cache.
        timed.measure(bench);
        if (timed.baseline) {
            timed.baseline(bench);
        }
    }
    Cost ours;
    Cost theirs;
    for (bench.round = 1; [[maybe_unused]] auto round : state) {
        const Cost cost = timed.measure(bench);
        state.SetIterationTime(cost.milliseconds / 1000);
        add(ours, cost, rounds);
        if (timed.baseline) {
            add(theirs, timed.baseline(bench), rounds);
        }
        ++bench.round;
    }

    QString label = QString::asprintf("%.0f ms of CPU, %.0f MB", ours.cpuMilliseconds, ours.megabytes);
    if (timed.baseline) {
        label += QString::asprintf("; %.2f x %s", ours.milliseconds / theirs.milliseconds, timed.baselineName.c_str());
    }
    static std::map<std::string, std::pair<std::size_t, Cost>> earlier;
    if (const auto [size, cost] = std::exchange(earlier[timed.name], {bench.size(), ours}); size > 0) {
        label += QString::asprintf("; %.1f x the time at %zu", ours.milliseconds / cost.milliseconds, size);
    }
    state.SetLabel(label.toStdString());
}

void registerCases(const std::shared_ptr<Workbench>& bench, const std::vector<Case>& cases)
{
    for (const Case& timed : cases) {
        const int rounds = timed.name.find("quick/") == std::string::npos ? 1 : 10;
        benchmark::RegisterBenchmark((std::to_string(bench->size()) + '/' + timed.name).c_str(),
                                     [=](benchmark::State& state) { run(state, *bench, timed, rounds); })
            ->Iterations(rounds)
            ->UseManualTime()
            ->Unit(benchmark::kMillisecond);
    }
}

} // namespace
} // namespace tinct::test

int main(int argc, char** argv)
{
    using namespace tinct;
    using namespace tinct::test;
    benchmark::Initialize(&argc, argv);
    const QCoreApplication application(argc, argv);
    if (argc < 4) {
        qCritical("Usage: ScaleBenchmark [--benchmark_filter=REGEX] DATA WORK SIZE...");
        return 2;
    }
    fs::create_directories(argv[2]);
    for (bool isFirst = true; const std::string& size : Words(argv + 3, argv + argc)) {
        const auto bench = std::make_shared<Workbench>(resolved(argv[1]), resolved(argv[2]), std::stoul(size));
        if (std::exchange(isFirst, false)) {
            registerCases(bench, fixedCases());
        }
        for (const auto cases : {quickCases, scanCases, changeCases, wholeLibraryCases, lastCases}) {
            registerCases(bench, cases());
        }
    }
    benchmark::RunSpecifiedBenchmarks();
}
