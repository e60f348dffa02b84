#include "core/library/categories/CategoryExamples.h"

#include "core/base/Parallel.h"
#include "core/catalog/CategoryStore.h"
#include "core/catalog/Storage.h"
#include "core/imaging/Thumbnail.h"
#include "core/library/indexing/DirectoryListing.h"
#include "core/library/indexing/UnignoredFiles.h"
#include "core/library/workers/Extraction.h"

#include <set>

namespace tinct::categories {
namespace {

struct ExampleFile {
    Path path;
    bool wasNamed = false;           ///< By the user, and not just found in a folder.
    std::optional<ContentHash> hash; ///< If it is a picture that could be read.
    Bytes thumbnail;                 ///< If Tinct has none yet.
    QString problem;
};

void read(Library& library, ExampleFile& file, const Job& job)
{
    try {
        const auto isNew = [&](ContentHash hash) { return !catalog::isAtHand(*library.storage().read(), hash); };
        std::optional<PictureFile> decoded = library.readIfPicture(file.path, workingDecodeOptions(), isNew, job);
        if (!decoded && !file.wasNamed) {
            return;
        }
        if (!decoded) {
            decoded = library.readFile(file.path, workingDecodeOptions(), job); // It says why that is no picture.
        }
        if (!decoded->picture.pixels.isNull()) {
            file.thumbnail = encodeThumbnail(decoded->picture.pixels);
        }
        file.hash = decoded->hash;
    } catch (const Error& error) {
        if (const std::optional<Photo> photo = library.photoAt(file.path); photo && !photo->online) {
            file.hash = photo->hash;
        } else {
            file.problem = messageOf(error);
        }
    }
}

std::vector<ExampleFile> readAll(Library& library, std::span<const Path> paths, AddReport& report, const Job& job)
{
    std::vector<ExampleFile> files;
    for (const Path& path : paths) {
        if (path.empty()) {
            throw Error(QObject::tr("A path is empty. Give a picture or a folder."));
        }
        const Path root = std::filesystem::absolute(path).lexically_normal();
        if (std::error_code ignored; !std::filesystem::is_directory(root, ignored)) {
            files.push_back({.path = root, .wasNamed = true});
            continue;
        }
        for (const Path& file : unignoredFilesBelow(root)) {
            files.push_back({file});
        }
    }
    parallelFor(files.size(), job, QObject::tr("Reading examples"),
                [&](std::size_t index) { read(library, files[index], job); });
    for (const ExampleFile& file : files) {
        report.photos += file.hash ? 1 : 0;
        if (!file.problem.isEmpty()) {
            report.problems.append(file.problem);
        }
    }
    return files;
}

bool hasPicture(std::span<const ExampleFile> files)
{
    return std::ranges::any_of(files, [](const ExampleFile& file) { return file.hash.has_value(); });
}

void save(Database& database, CategoryId category, std::span<const ExampleFile> files, Decision decision)
{
    for (const ExampleFile& file : files) {
        if (file.hash) {
            catalog::saveDecision(database, {category, *file.hash, decision, file.path});
        }
        if (!file.thumbnail.empty()) {
            catalog::saveExample(database, *file.hash, file.thumbnail);
        }
    }
}

/// The members that came from a subfolder and are no longer in it. A file that cannot be read just now has not left.
std::vector<ContentHash> departed(Library& library, CategoryId category, const Path& subfolder,
                                  std::span<const ExampleFile> files)
{
    std::set<ContentHash> present;
    std::set<Path> unreadable;
    for (const ExampleFile& file : files) {
        if (file.hash) {
            present.insert(*file.hash);
        } else {
            unreadable.insert(file.path);
        }
    }
    std::vector<ContentHash> hashes;
    for (const catalog::DecisionRecord& record : catalog::decisions(*library.storage().read(), category)) {
        if (record.decision == Decision::Member && !record.source.empty() && isWithin(record.source, subfolder)
            && !present.contains(record.hash) && !unreadable.contains(record.source)) {
            hashes.push_back(record.hash);
        }
    }
    return hashes;
}

} // namespace

AddReport addFiles(Library& library, const QString& category, std::span<const Path> paths, Decision decision,
                   const Job& job)
{
    AddReport report;
    const std::vector<ExampleFile> files = readAll(library, paths, report, job);
    if (!hasPicture(files)) {
        throw Error(report.problems.isEmpty() ? QObject::tr("There are no pictures in %1.").arg(toText(paths.front()))
                                              : report.problems.front());
    }
    const CategoryId id = findOrCreate(library, category);
    library.storage().change([&](Database& database) { save(database, id, files, decision); });
    return report;
}

AddReport addSubfolders(Library& library, const Path& folder, const Job& job)
{
    DirectoryListing listing = listDirectory(folder);
    std::vector<std::string> names = std::move(listing.subdirectories);
    names.insert(names.end(), listing.linkedDirectories.begin(), listing.linkedDirectories.end());
    std::ranges::sort(names);
    if (names.size() > mostCategories) {
        throw Error(QObject::tr("%1 has %2 subfolders, and a library can have %3 categories.")
                        .arg(toText(folder), QString::number(names.size()), QString::number(mostCategories)));
    }

    AddReport report;
    std::map<CategoryId, std::vector<ContentHash>> leaving;
    for (const std::string& name : names) {
        const Path subfolder = resolved(folder / name);
        const std::vector<ExampleFile> files = readAll(library, {&subfolder, 1}, report, job);
        if (!hasPicture(files)) {
            report.problems.append(QObject::tr("%1: it has no readable pictures.").arg(toText(subfolder)));
            continue;
        }
        const CategoryId category = findOrCreate(library, toText(name));
        library.storage().change([&](Database& database) { save(database, category, files, Decision::Member); });
        // Subfolders whose names differ only in letter case share a category.
        std::ranges::copy(departed(library, category, subfolder, files), std::back_inserter(leaving[category]));
    }
    if (report.photos == 0) {
        throw Error(QObject::tr("%1 has no subfolder with readable pictures. Put the examples of each category in a "
                                "subfolder that is named after it.")
                        .arg(toText(folder)));
    }
    for (const auto& [category, name] : catalog::categoryNames(*library.storage().read())) {
        const Path subfolder = resolved(folder / toPath(name));
        if (std::error_code error;
            !leaving.contains(category) && !std::filesystem::exists(subfolder, error) && !error) {
            leaving[category] = departed(library, category, subfolder, {});
        }
    }
    // Last, so that a photo which moved to another subfolder keeps its features.
    for (const auto& [category, hashes] : leaving) {
        decide(library, category, hashes, Decision::Undecided);
    }
    return report;
}

} // namespace tinct::categories
