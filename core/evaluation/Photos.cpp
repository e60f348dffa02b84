#include "core/evaluation/Photos.h"

#include "core/base/InputFile.h"
#include "core/base/Parallel.h"
#include "core/library/indexing/UnignoredFiles.h"
#include "core/library/workers/WorkerPool.h"

#include <algorithm>
#include <set>

namespace tinct::evaluation {
namespace {

std::optional<LabelledPhoto> photoAt(const Path& file)
{
    try {
        if (const InputFile input(file); looksLikePicture(input.readStart(4096).view())) {
            return LabelledPhoto{file, input.hash()};
        }
    } catch (const Error&) { // Decoding it will say why, and knows by then whether it matters.
    }
    return hasPictureExtension(file) ? std::optional(LabelledPhoto{file}) : std::nullopt;
}

} // namespace

std::vector<LabelledPhoto> photosBelow(std::span<const Path> folders, const Observer& observer)
{
    std::vector<LabelledPhoto> photos;
    std::set<Path> seen;
    for (const Path& given : folders) {
        const Path folder = resolved(given);
        const std::vector<Path> files = unignoredFilesBelow(folder);
        std::vector<std::optional<LabelledPhoto>> found(files.size());
        parallelFor(files.size(), observer.job, QObject::tr("Listing photos"),
                    [&](std::size_t i) { found[i] = photoAt(files[i]); });
        std::erase(found, std::nullopt);
        if (found.empty()) {
            throw Error(QObject::tr("%1 is not a folder with photos in it.").arg(toText(folder)));
        }
        for (const auto& photo : found) {
            if (seen.insert(photo->path).second) {
                photos.push_back(*photo);
            }
        }
    }
    return photos;
}

void sortByContent(std::vector<LabelledPhoto>& photos)
{
    std::ranges::stable_sort(photos, {}, &LabelledPhoto::hash);
}

void leaveOut(const LabelledPhoto& photo, const QString& reason, const Observer& observer)
{
    const QString message = QStringLiteral("%1: %2").arg(toText(photo.path), reason);
    if (photo.group != noGroup) {
        throw Error(QObject::tr("%1 It is one of the photos to score, so replace or remove it.").arg(message));
    }
    observer.note(QObject::tr("Left out %1").arg(message));
}

QImage decodeFile(const Path& file, const DecodeOptions& options)
{
    static WorkerPool workers;
    return workers.readFile(file, options).picture.pixels;
}

QImage pixelsOf(const LabelledPhoto& photo, const Observer& observer)
{
    try {
        return decodeFile(photo.path, workingDecodeOptions());
    } catch (const FileError& error) {
        leaveOut(photo, error.cause(), observer);
    }
    return {};
}

TrainingPhotos forTraining(std::vector<LabelledPhoto> photos, const Observer& observer)
{
    return {photos.size(),
            [all = std::move(photos), observer](std::size_t index) { return pixelsOf(all[index], observer); }};
}

} // namespace tinct::evaluation
