#include "core/library/categories/CategoryInspection.h"

#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/imaging/Thumbnail.h"
#include "core/library/categories/CategoryFeatures.h"
#include "core/recognition/Inspection.h"

namespace tinct::categories {
namespace {

/// A lesson with words, and a category's position in it.
std::pair<Lesson, int> lessonOn(Library& library, CategoryId category, const Job& job)
{
    constexpr int backgroundPhotos = 200; // Counting words takes fewer than drawing a border does.
    Lesson lesson = gatherLesson(library, std::array{FeatureKind::Words}, backgroundPhotos, job);
    if (const auto small = std::ranges::find(lesson.leftOut, category, &Category::id); small != lesson.leftOut.end()) {
        throw Error(tooFewExamples(*small));
    }
    const auto position = std::ranges::find(lesson.categories, category, &Category::id) - lesson.categories.begin();
    if (position == lesson.set.categoryCount) {
        throw Error(QObject::tr("The category has been deleted."));
    }
    return {std::move(lesson), static_cast<int>(position)};
}

} // namespace

QImage attentionOver(Library& library, CategoryId category, const QImage& pixels, const Job& job)
{
    const auto [lesson, position] = lessonOn(library, category, job);
    const PhotoWords words = describe(decodeThumbnail(encodeThumbnail(pixels)), FeatureKind::Words).words;
    return showAttention(pixels, words, countWords(lesson.set), position);
}

std::vector<WordMontage> portmanteauMontages(Library& library, CategoryId category, int count, const Job& job)
{
    const auto [lesson, position] = lessonOn(library, category, job);
    const std::vector<PortmanteauWord> words = tellingWords(lesson.set, position, count, job);
    const PhotoSource photo = [&library, &hashes = lesson.hashes](std::size_t index) {
        return thumbnail(library, hashes[index]);
    };
    std::vector<WordMontage> montages(words.size());
    parallelFor(words.size(), job, QObject::tr("Finding patches"), [&](std::size_t index) {
        montages[index] = {words[index].index, words[index].probability, montageOf(words[index], photo)};
    });
    return montages;
}

} // namespace tinct::categories
