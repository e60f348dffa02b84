#include "core/library/categories/CategoryFeatures.h"

#include "core/base/Parallel.h"
#include "core/catalog/CategoryStore.h"
#include "core/catalog/Storage.h"
#include "core/recognition/Evaluation.h"

namespace tinct::categories {
namespace {

/// Raise it when new features can no longer be compared with stored ones, or a classifier's format changes.
constexpr std::uint64_t recipe = 1;

// Learning takes memory as the square of the number of photos, so each category gets an equal part of these.
constexpr int mostMembers = 2400;
constexpr int mostRejected = 600;

std::optional<PhotoFeatures> cached(Database& database, ContentHash photo, FeatureKind kind)
{
    Bytes bytes = catalog::categoryFeatures(database, photo, kind, vocabulary());
    try {
        if (!bytes.empty()) {
            return kind == FeatureKind::Summary ? PhotoFeatures{.summary = Summary(std::move(bytes))}
                                                : PhotoFeatures{.words = PhotoWords(bytes)};
        }
    } catch (const Error&) { // Damaged features are made again, like missing ones.
    }
    return {};
}

/// Fills in the features at the positions `missing`, and stores them.
void describeMissing(Library& library, std::span<const ContentHash> photos, std::span<const std::size_t> missing,
                     FeatureKind kind, std::span<std::optional<PhotoFeatures>> features, const Job& job)
{
    parallelFor(missing.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        if (const QImage pixels = thumbnail(library, photos[missing[index]]); !pixels.isNull()) {
            features[missing[index]] = describe(pixels, kind);
        }
    });
    const Storage::Connection database = library.storage().write();
    Transaction transaction(*database);
    for (const std::size_t index : missing) {
        if (const std::optional<PhotoFeatures>& made = features[index]) {
            catalog::saveCategoryFeatures(*database, photos[index], kind, vocabulary(),
                                          kind == FeatureKind::Summary ? made->summary.bytes() : made->words.bytes());
        }
    }
    transaction.commit();
}

/// The labels of the photos to learn from. Going by hash keeps names and dates out of the result.
std::map<ContentHash, Labels> chooseExamples(Library& library, std::span<const Category> categories)
{
    std::map<ContentHash, Labels> all;
    std::map<ContentHash, Labels> chosen;
    const auto count = static_cast<int>(categories.size());
    for (int index = 0; index < count; ++index) {
        int members = mostMembers / count;
        int rejected = mostRejected / count;
        for (const catalog::DecisionRecord& record :
             catalog::decisions(*library.storage().read(), categories[index].id)) {
            const bool isMember = record.decision == Decision::Member;
            (isMember ? all[record.hash].in : all[record.hash].notIn).push_back(index);
            if ((isMember ? members : rejected)-- > 0) {
                chosen[record.hash];
            }
        }
    }
    for (auto& [hash, labels] : chosen) {
        labels = all[hash];
    }
    return chosen;
}

void checkLearnable(const Lesson& lesson)
{
    for (int index = 0; index < lesson.set.categoryCount; ++index) {
        const auto members =
            std::ranges::count_if(lesson.set.labels, [&](const Labels& labels) { return labels.isIn(index); });
        if (members < fewestExamples) {
            throw Error(QObject::tr("The thumbnails of “%1” are missing. Rescan the library to make them again.")
                            .arg(lesson.categories[index].name));
        }
        if (std::ssize(lesson.set.labels) - members < fewestExamples) {
            throw Error(QObject::tr("There are too few other photos to tell “%1” from. Add a folder of photos to the "
                                    "library, or a second category with at least %2 examples.")
                            .arg(lesson.categories[index].name, QString::number(fewestExamples)));
        }
    }
}

} // namespace

std::uint64_t vocabulary()
{
    static const std::uint64_t fingerprint = Codebooks::builtIn().fingerprint() + recipe;
    return fingerprint;
}

PhotoFeatures describe(const QImage& thumbnail, FeatureKind kind)
{
    return kind == FeatureKind::Summary ? PhotoFeatures{.summary = Summary(thumbnail, Codebooks::builtIn())}
                                        : PhotoFeatures{.words = PhotoWords(thumbnail, Codebooks::builtIn())};
}

DescribedPhotos featuresOf(Library& library, std::span<const ContentHash> photos, FeatureKind kind, const Job& job)
{
    std::vector<std::optional<PhotoFeatures>> features(photos.size());
    constexpr std::size_t share = 128;
    parallelFor((photos.size() + share - 1) / share, [&](std::size_t part) {
        const Storage::Connection database = library.storage().read();
        const Transaction reading(*database, Transaction::Read);
        for (std::size_t index = part * share; index < std::min(photos.size(), (part + 1) * share); ++index) {
            features[index] = cached(*database, photos[index], kind);
        }
    });
    std::vector<std::size_t> missing;
    for (std::size_t index = 0; index < photos.size(); ++index) {
        if (!features[index]) {
            missing.push_back(index);
        }
    }
    constexpr std::size_t batch = 256; // All that is lost if the work is cancelled.
    for (std::size_t first = 0; first < missing.size(); first += batch) {
        job.report(QObject::tr("Looking at photos"), first, missing.size());
        describeMissing(library, photos, std::span(missing).subspan(first, std::min(batch, missing.size() - first)),
                        kind, features, job);
    }

    DescribedPhotos described;
    for (std::size_t index = 0; index < photos.size(); ++index) {
        if (features[index]) {
            described.hashes.push_back(photos[index]);
            described.features.push_back(std::move(*features[index]));
        }
    }
    return described;
}

Lesson gatherLesson(Library& library, std::span<const FeatureKind> kinds, int backgroundPhotos, const Job& job)
{
    Lesson lesson{.decisions = decisionsDigest(library)};
    for (const Category& category : list(library)) {
        (tooFewExamples(category).isEmpty() ? lesson.categories : lesson.leftOut).push_back(category);
    }
    if (lesson.categories.empty()) {
        throw Error(lesson.leftOut.empty()
                        ? QObject::tr("There are no categories yet. Create one and give it a few examples.")
                        : tooFewExamples(lesson.leftOut.front()));
    }
    std::map<ContentHash, Labels> labels = chooseExamples(library, lesson.categories);
    for (const ContentHash hash : catalog::undecidedSample(*library.storage().read(), backgroundPhotos)) {
        labels[hash];
    }
    for (const auto& [hash, unused] : labels) {
        lesson.hashes.push_back(hash);
    }

    std::map<ContentHash, PhotoFeatures> features;
    for (const FeatureKind kind : kinds) {
        DescribedPhotos described = featuresOf(library, lesson.hashes, kind, job);
        lesson.hashes = std::move(described.hashes);
        for (std::size_t index = 0; index < lesson.hashes.size(); ++index) {
            PhotoFeatures& photo = features[lesson.hashes[index]];
            if (kind == FeatureKind::Summary) {
                photo.summary = std::move(described.features[index].summary);
            } else {
                photo.words = std::move(described.features[index].words);
            }
        }
    }
    lesson.set.categoryCount = static_cast<int>(lesson.categories.size());
    for (const ContentHash hash : lesson.hashes) {
        lesson.set.photos.push_back(std::move(features[hash]));
        lesson.set.labels.push_back(labels[hash]);
    }
    checkLearnable(lesson);
    return lesson;
}

ContentHash decisionsDigest(Library& library)
{
    const Storage::Connection database = library.storage().read();
    ByteWriter writer;
    for (const catalog::DecisionRecord& record : catalog::decisions(*database)) {
        writer.put(record.category);
        writer.put(record.hash);
        writer.put(record.decision);
    }
    // The rest of the library counts by its order of magnitude: one more photo teaches nothing.
    writer.put(std::bit_width(catalog::undecidedSample(*database, backgroundSampleSize).size()));
    return hashOf(writer.take());
}

} // namespace tinct::categories
