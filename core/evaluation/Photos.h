#pragma once

#include "core/base/Ids.h"
#include "core/base/Job.h"
#include "core/base/Path.h"
#include "core/color/PaletteLearning.h"
#include "core/imaging/Decode.h"

namespace tinct::evaluation {

/// What a run knows of whoever asked for it.
struct Observer {
    Job job;
    /// Is told of a file that is left out, perhaps more than once and from any thread.
    std::function<void(const QString&)> note = [](const QString&) {};
};

constexpr int noGroup = -1;

struct LabelledPhoto {
    Path path;
    ContentHash hash;
    int group = noGroup; ///< Photos of one group are the right answers for each other.
    bool isQuery = false;
};

/// The pictures below some folders, each once, by path. Throws Error if a folder has none.
[[nodiscard]] std::vector<LabelledPhoto> photosBelow(std::span<const Path> folders, const Observer& observer);

/// Orders photos by their bytes, so that no name can decide a tie, and any first few are a random sample.
void sortByContent(std::vector<LabelledPhoto>& photos);

/// Throws Error if the photo is in a group, since the score would be another without it, and else only notes it.
void leaveOut(const LabelledPhoto& photo, const QString& reason, const Observer& observer);

/// Decodes a file in a worker process. Throws FileError.
[[nodiscard]] QImage decodeFile(const Path& file, const DecodeOptions& options);

/// The photo as the library would decode it, or a null image if it is left out.
[[nodiscard]] QImage pixelsOf(const LabelledPhoto& photo, const Observer& observer);

/// Photos that nothing is scored on, to learn from.
struct TrainingPhotos {
    std::size_t count = 0;
    PhotoSource photo;
};

[[nodiscard]] TrainingPhotos forTraining(std::vector<LabelledPhoto> photos, const Observer& observer);

} // namespace tinct::evaluation
