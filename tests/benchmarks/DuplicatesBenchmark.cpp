// Times the search for duplicates in synthetic libraries, a tenth of whose photos are duplicates, beside the time that
// `djpeg -scale 1/8` takes for a camera's JPEG. Times are CPU-seconds, and "cores" is how many were busy.
//
//     DuplicatesBenchmark PHOTO_FOLDER CAMERA_JPEG_FOLDER [PHOTOS...]

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/library/cleanup/Cleanup.h"
#include "core/library/duplicates/DuplicateScan.h"
#include "core/library/duplicates/Duplicates.h"
#include "core/library/indexing/Indexing.h"
#include "tests/benchmarks/support/Cost.h"
#include "tests/benchmarks/support/SyntheticLibrary.h"
#include "tests/support/OwnTrash.h"

#include <QCoreApplication>

#include <cstdio>

namespace tinct {
namespace {

using namespace test;

double cpuSeconds(const std::function<void()>& work)
{
    return costOf(work).cpuMilliseconds / 1000;
}

double djpegSeconds(const Path& folder)
{
    constexpr int rounds = 4;
    const std::vector<Path> files = filesBelow({&folder, 1});
    double milliseconds = 0;
    for (std::size_t i = 0; i < rounds * files.size(); ++i) {
        milliseconds += costOf({"djpeg", "-scale", "1/8", files[i % files.size()].native()}).cpuMilliseconds;
    }
    return milliseconds / 1000 / static_cast<double>(rounds * files.size());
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

std::vector<PhotoGroup> findGroups(Library& library)
{
    scanForDuplicates(library);
    return duplicateGroups(library);
}

/// Adds real files, since the synthetic photos have none: ten twins each of a hundred photos. Then times moving the
/// twins to the trash, and listing the groups again.
double trashingSeconds(Library& library, const Path& photos)
{
    constexpr std::size_t originals = 100;
    constexpr std::size_t twins = 1000;
    const OwnTrash trash;
    const TempFolder folder;
    const std::vector<Path> files = filesBelow({&photos, 1});
    for (std::size_t i = 0; i < originals + twins; ++i) {
        std::filesystem::copy_file(files.at(i % originals), folder / (std::to_string(i) + ".jpg"));
    }
    library.index(std::array{folder.path()}, {});
    std::vector<Removal> removals = removalsIn(findGroups(library));
    std::erase_if(removals, [&](const Removal& removal) { return !isWithin(removal.photo.path, folder.path()); });
    return cpuSeconds([&] {
        if (trashDuplicates(library, removals).moved.size() < twins) {
            throw Error("Not all of the twins were moved to the trash.");
        }
        findGroups(library);
    });
}

void run(const Path& photos, const Path& cameraFiles, std::span<const std::size_t> sizes)
{
    const PhotoPool pool(photos);
    const double djpeg = djpegSeconds(cameraFiles);
    std::printf("djpeg: %.1f ms a photo\n", 1000 * djpeg);
    std::puts(" photos  first run  growth  cores  ms a photo  of djpeg  found  again  similar  100 more  trash 1,000");
    double firstSeconds = 0;
    for (const std::size_t size : sizes) {
        const TempFolder folder;
        const std::map<Path, Path> originals = [&] {
            Library filled(folder.path());
            return pool.fill(filled, {.photos = size, .duplicateShare = 0.1});
        }();

        Library library(folder.path());
        std::vector<PhotoGroup> groups;
        const Cost cost = costOf([&] { groups = findGroups(library); });
        const double again = cpuSeconds([&] { findGroups(library); });
        const double similar = cpuSeconds([&] { static_cast<void>(similarShotGroups(library)); });
        pool.fill(library, {.photos = 100, .duplicateShare = 0.1, .seed = 2});
        const double more = cpuSeconds([&] { findGroups(library); });

        const double seconds = cost.cpuMilliseconds / 1000;
        const double each = seconds / static_cast<double>(size);
        firstSeconds = firstSeconds > 0 ? firstSeconds : seconds;
        std::printf("%7zu %10.2f %7.1f %6.1f %11.3f %9.3f %5.1f%% %6.2f %8.2f %9.2f %12.2f\n", size, seconds,
                    seconds / firstSeconds, cost.cpuMilliseconds / cost.milliseconds, 1000 * each, each / djpeg,
                    100 * shareFound(groups, originals), again, similar, more, trashingSeconds(library, photos));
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
