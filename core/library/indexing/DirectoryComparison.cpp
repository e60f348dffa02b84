#include "core/library/indexing/DirectoryComparison.h"

#include <algorithm>
#include <unordered_map>

namespace tinct {
namespace {

void compareFile(catalog::FileState file, const catalog::KnownFile& before, ComparedDirectory& compared, Scan& scan)
{
    if (file.size != before.size && (compared.isReplaced() || before.disappearance)) {
        compared.displaced.push_back(before);
    } else if (before.disappearance) {
        compared.returned.push_back(before);
    }
    if (before.stamp == file.stamp) {
        scan.unchanged += before.hash ? 1 : 0;
        scan.stillSkipped += before.isSkipped ? 1 : 0;
    } else {
        scan.pending.push_back({scan.directories.size() - 1, std::move(file), before.hash, before.costlyFailures});
    }
}

} // namespace

Found recognize(const catalog::Directory& before, const catalog::Directory& now)
{
    // The identity comes first, because some kinds of disk have another volume number each time they are plugged in.
    if (now.identity != 0 && now.identity == before.identity) {
        return Found::Same;
    }
    if ((before.volume != 0 && before.volume != now.volume) || (before.isMount && !now.isMount)) {
        return Found::OtherDisk;
    }
    return now.identity == before.identity ? Found::Same : Found::OtherDirectory;
}

void compareFiles(Database& database, DirectoryListing& listing, std::span<const std::string> unwanted,
                  ComparedDirectory& compared, Scan& scan)
{
    const catalog::KnownDirectory& known = compared.known;
    if (known.digest == listing.digest() && known.files == std::ssize(listing.files) && known.missingFiles == 0) {
        scan.unchanged += known.photos;
        scan.stillSkipped += known.skipped;
        return;
    }

    std::unordered_map<std::string, catalog::KnownFile> unmatched;
    if (known.files > 0) {
        for (const catalog::KnownFile& file : catalog::filesIn(database, known.id)) {
            unmatched.emplace(file.name, file);
        }
    }
    std::ranges::sort(listing.files, {}, &catalog::FileState::name);
    for (catalog::FileState& file : listing.files) {
        if (const auto before = unmatched.extract(file.name)) {
            compareFile(std::move(file), before.mapped(), compared, scan);
        } else {
            scan.pending.push_back({scan.directories.size() - 1, std::move(file)});
        }
    }
    for (const std::string& name : unwanted) {
        if (auto file = unmatched.extract(name)) {
            scan.goneFiles.push_back(std::move(file.mapped()));
        }
    }
    for (auto& [name, file] : unmatched) {
        compared.vanished.push_back(std::move(file));
    }
}

} // namespace tinct
