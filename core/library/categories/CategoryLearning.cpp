#include "core/library/categories/CategoryLearning.h"

#include "core/base/Parallel.h"
#include "core/catalog/CategoryStore.h"
#include "core/catalog/Contents.h"
#include "core/catalog/Storage.h"
#include "core/imaging/Thumbnail.h"
#include "core/library/categories/CategoryModel.h"
#include "core/library/workers/Extraction.h"
#include "core/recognition/Learner.h"

namespace tinct::categories {
namespace {

/// Today's names, with an empty one for a category that has been deleted.
QStringList namesOf(Library& library, std::span<const CategoryId> ids)
{
    std::map<CategoryId, QString> all = catalog::categoryNames(*library.storage().read());
    QStringList names;
    for (const CategoryId id : ids) {
        names.append(all[id]);
    }
    return names;
}

Assessment assess(Library& library, std::span<const CategoryId> ids, std::vector<Evaluation> evaluations)
{
    QStringList names = namesOf(library, ids);
    std::ranges::replace(names, QString(), QObject::tr("(deleted)"));
    if (evaluations.front().confusion.size() > ids.size()) {
        names.append(QObject::tr("(none)"));
    }
    return {names, std::move(evaluations)};
}

std::vector<CategoryId> idsOf(const Lesson& lesson)
{
    std::vector<CategoryId> ids(lesson.categories.size());
    std::ranges::transform(lesson.categories, ids.begin(), &Category::id);
    return ids;
}

} // namespace

Assessment learn(Library& library, Method method, const Job& job)
{
    const std::array kinds{method == Method::Best ? FeatureKind::Summary : FeatureKind::Words};
    const Lesson lesson = gatherLesson(library, kinds, backgroundSampleSize, job);
    const Learned learned = Learner(lesson.set, job).learn(method);
    const ModelDescription description{idsOf(lesson), learned.evaluation};
    ByteWriter classifier;
    learned.classifier.write(classifier);
    job.throwIfCancelled();
    library.storage().change([&](Database& database) {
        catalog::saveCategoryModel(database, vocabulary(), lesson.decisions, description.bytes(), classifier.take());
    });
    return assess(library, description.categories, {learned.evaluation});
}

bool learnIfOutdated(Library& library, const Job& job)
{
    const LearningState state = learningState(library);
    if (!state.isCurrent) {
        learn(library, state.learned ? state.learned->evaluations.front().method : Method::Best, job);
    }
    return !state.isCurrent;
}

Assessment compareMethods(Library& library, const Job& job)
{
    const Lesson lesson =
        gatherLesson(library, std::array{FeatureKind::Summary, FeatureKind::Words}, backgroundSampleSize, job);
    Learner learner(lesson.set, {job.stop});
    std::vector<Evaluation> evaluations;
    for (const Method method : allMethods) {
        job.report(QObject::tr("Comparing methods"), evaluations.size(), allMethods.size());
        if (Learner::canLearn(method, lesson.set.categoryCount)) {
            evaluations.push_back(learner.learn(method).evaluation);
        }
    }
    return assess(library, idsOf(lesson), std::move(evaluations));
}

LearningState learningState(Library& library)
{
    const std::optional<catalog::ModelRecord> record = catalog::categoryModel(*library.storage().read(), vocabulary());
    if (!record) {
        return {};
    }
    ModelDescription description;
    try {
        description = ModelDescription::read(record->description);
    } catch (const Error&) {
        return {}; // So a damaged model is learned again.
    }
    return {assess(library, description.categories, {description.evaluation}),
            record->decisions == decisionsDigest(library),
            record->rankedUpTo == catalog::lastContentId(*library.storage().read())};
}

std::vector<PictureScores> scorePictures(Library& library, std::span<const Path> pictures, const Job& job)
{
    const Model model = loadModel(library);
    const QStringList names = namesOf(library, model.categories);
    std::vector<Category> unlearned = list(library);
    std::erase_if(unlearned, [&](const Category& category) { return names.contains(category.name); });
    std::vector<PictureScores> results(pictures.size());
    parallelFor(pictures.size(), job, QObject::tr("Looking at photos"), [&](std::size_t index) {
        auto& [scores, problem] = results[index];
        try {
            const QImage pixels = library.readFile(pictures[index], workingDecodeOptions(), job).picture.pixels;
            const Matrix row = model.classifier.score(
                std::array{describe(decodeThumbnail(encodeThumbnail(pixels)), model.featureKind())});
            for (Eigen::Index column = 0; column < row.cols(); ++column) {
                if (!names[column].isEmpty()) {
                    scores.push_back({names[column], row(0, column)});
                }
            }
            std::ranges::stable_sort(scores, std::greater(), &CategoryScore::score);
            for (const Category& category : unlearned) {
                scores.push_back({category.name, 0});
            }
        } catch (const Error& error) {
            problem = messageOf(error);
        }
    });
    return results;
}

} // namespace tinct::categories
