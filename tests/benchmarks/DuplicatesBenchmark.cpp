// Times the search for duplicates in synthetic libraries, a tenth of whose photos are duplicates, beside the time that
// `djpeg -scale 1/8` takes for a camera's JPEG. All times are CPU times.
//
//     DuplicatesBenchmark PHOTO_FOLDER CAMERA_JPEG_FOLDER [PHOTOS...]

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/library/duplicates/DuplicateScan.h"
#include "core/library/duplicates/Duplicates.h"
#include "tests/benchmarks/support/SyntheticLibrary.h"
#include "tests/support/TempFolder.h"

#include <QCoreApplication>
#include <QProcess>

#include <sys/resource.h>

#include <cstdio>

namespace tinct {
namespace {

using namespace test;

double cpuSeconds(int who, const std::function<void()>& work)
{
    const auto now = [who] {
        rusage usage{};
        ::getrusage(who, &usage);
        return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec)
             + static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    };
    const double start = now();
    work();
    return now() - start;
}

double djpegSeconds(const Path& folder)
{
    constexpr int rounds = 4;
    const std::vector<Path> files = filesBelow({&folder, 1});
    const double total = cpuSeconds(RUSAGE_CHILDREN, [&] {
        for (std::size_t i = 0; i < rounds * files.size(); ++i) {
            if (QProcess::execute("djpeg", {"-scale", "1/8", "-outfile", "/dev/null", toText(files[i % files.size()])})
                < 0) {
                throw Error("djpeg is missing. It is in the package libjpeg-turbo-progs.");
            }
        }
    });
    return total / static_cast<double>(rounds * files.size());
}

/// The share of the duplicates that are grouped with their original.
double shareFound(std::span<const PhotoGroup> groups, const std::map<Path, Path>& originals)
{
    std::size_t found = 0;
    for (const PhotoGroup& group : groups) {
        for (const GroupMember& member : group.members) {
            const auto original = originals.find(member.photo.path);
            found += original != originals.end() && std::ranges::any_of(group.members, [&](const GroupMember& other) {
                         return other.photo.path == original->second;
                     });
        }
    }
    return static_cast<double>(found) / static_cast<double>(originals.size());
}

void run(const Path& photos, const Path& cameraFiles, std::span<const std::size_t> sizes)
{
    const PhotoPool pool(photos);
    const double djpeg = djpegSeconds(cameraFiles);
    std::printf("djpeg: %.1f ms a photo\n", 1000 * djpeg);
    std::puts(" photos  seconds  of first  ms a photo  of djpeg  comparisons  found  listing, s  100 more, s");
    double firstSeconds = 0;
    for (const std::size_t size : sizes) {
        const TempFolder folder;
        const std::map<Path, Path> originals = [&] {
            Library filled(folder.path());
            return pool.fill(filled, {.photos = size, .duplicateShare = 0.1});
        }();

        Library library(folder.path());
        DuplicateScanReport report;
        std::vector<PhotoGroup> groups;
        const double scanning = cpuSeconds(RUSAGE_SELF, [&] { report = scanForDuplicates(library); });
        const double listing = cpuSeconds(RUSAGE_SELF, [&] { groups = duplicateGroups(library); });
        pool.fill(library, {.photos = 100, .duplicateShare = 0.1, .seed = 2});
        const double more = cpuSeconds(RUSAGE_SELF, [&] { scanForDuplicates(library); });

        const double seconds = scanning + listing;
        const double each = seconds / static_cast<double>(size);
        firstSeconds = firstSeconds > 0 ? firstSeconds : seconds;
        std::printf("%7zu %8.2f %9.1f %11.3f %9.3f %12ld %5.1f%% %11.2f %12.2f\n", size, seconds,
                    seconds / firstSeconds, 1000 * each, each / djpeg, report.comparisons,
                    100 * shareFound(groups, originals), listing, more);
    }
}

} // namespace
} // namespace tinct

int main(int argc, char** argv)
try {
    const QCoreApplication application(argc, argv);
    if (argc < 3) {
        throw tinct::Error("Usage: DuplicatesBenchmark PHOTO_FOLDER CAMERA_JPEG_FOLDER [PHOTOS...]");
    }
    std::vector<std::size_t> sizes;
    std::transform(argv + 3, argv + argc, std::back_inserter(sizes), [](const char* text) { return std::stoul(text); });
    tinct::run(argv[1], argv[2], sizes.empty() ? std::vector<std::size_t>{5000, 50'000} : sizes);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
