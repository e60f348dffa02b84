#include "core/library/categories/CategoryLearning.h"

#include "core/base/Parallel.h"
#include "core/catalog/CategoryStore.h"
#include "core/catalog/Storage.h"
#include "core/imaging/Thumbnail.h"
#include "core/library/categories/CategoryFeatures.h"
#include "core/library/workers/Extraction.h"
#include "core/recognition/Learner.h"

#include <QElapsedTimer>

#include <set>

namespace tinct::categories {
namespace {

constexpr auto modelName = "What was learned of the categories";

/// Which categories a classifier's columns stand for, and how well it did.
struct Description {
    std::vector<CategoryId> categories;
    Evaluation evaluation;

    [[nodiscard]] Bytes bytes() const
    {
        ByteWriter writer;
        writer.putArray(categories);
        evaluation.write(writer);
        return writer.take();
    }

    [[nodiscard]] static Description read(ByteView bytes)
    {
        ByteReader reader(bytes, modelName);
        Description description{reader.getArray<CategoryId>(), Evaluation::read(reader)};
        reader.require(description.evaluation.confusion.size() - description.categories.size() <= 1);
        return description;
    }
};

struct Model {
    std::int64_t id = 0;
    std::vector<CategoryId> categories;
    Classifier classifier;

    [[nodiscard]] FeatureKind featureKind() const
    {
        return classifier.needsWords() ? FeatureKind::Words : FeatureKind::Summary;
    }
};

Model loadModel(Library& library)
{
    const Storage::Connection database = library.storage().read();
    const Transaction reading(*database, Transaction::Read);
    const std::optional<catalog::ModelRecord> record = catalog::categoryModel(*database, vocabulary());
    if (!record) {
        throw Error(QObject::tr("No categories have been learned yet. Learn them first, with `tinct-cli categories "
                                "learn` or in the window."));
    }
    const Bytes bytes = catalog::categoryClassifier(*database);
    ByteReader reader(bytes, modelName);
    Model model{record->id, Description::read(record->description).categories, Classifier::read(reader)};
    reader.require(std::ssize(model.categories) == model.classifier.categoryCount());
    return model;
}

/// Today's names, with an empty one for a category that has been deleted.
QStringList namesOf(Library& library, std::span<const CategoryId> ids)
{
    const std::vector<Category> all = list(library);
    QStringList names;
    for (const CategoryId id : ids) {
        const auto found = std::ranges::find(all, id, &Category::id);
        names.append(found == all.end() ? QString() : found->name);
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

/// The best photos so far for each category.
class Shortlists {
public:
    Shortlists(Library& library, std::span<const CategoryId> categories)
        : m_categories(categories)
    {
        for (const catalog::DecisionRecord& record : catalog::decisions(*library.storage().read())) {
            m_decided[record.category].insert(record.hash);
        }
    }

    void add(std::span<const ContentHash> photos, const Matrix& scores)
    {
        for (Eigen::Index column = 0; column < scores.cols(); ++column) {
            std::vector<catalog::Suggestion>& list = m_lists[m_categories[column]];
            const std::set<ContentHash>& decided = m_decided[m_categories[column]];
            for (Eigen::Index row = 0; row < scores.rows(); ++row) {
                if (!decided.contains(photos[row])) {
                    list.push_back({photos[row], scores(row, column)});
                }
            }
            std::ranges::sort(list, std::greater(),
                              [](const catalog::Suggestion& item) { return std::pair(item.score, item.hash); });
            const auto likely =
                std::ranges::count_if(list, [](const catalog::Suggestion& item) { return item.score >= likelyScore; });
            list.resize(std::min({list.size(), static_cast<std::size_t>(likely) + unlikelyKept, mostKept}));
        }
    }

    [[nodiscard]] const catalog::SuggestionLists& lists() const { return m_lists; }

private:
    // More than anyone reviews between two rounds of learning.
    static constexpr std::size_t mostKept = 5000;
    static constexpr std::size_t unlikelyKept = 200;

    std::span<const CategoryId> m_categories;
    std::map<CategoryId, std::set<ContentHash>> m_decided;
    catalog::SuggestionLists m_lists;
};

} // namespace

Assessment learn(Library& library, Method method, const Job& job)
{
    const std::array kinds{method == Method::Best ? FeatureKind::Summary : FeatureKind::Words};
    const Lesson lesson = gatherLesson(library, kinds, backgroundSampleSize, job);
    const Learned learned = Learner(lesson.set, job).learn(method);
    const Description description{idsOf(lesson), learned.evaluation};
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
    Description description;
    try {
        description = Description::read(record->description);
    } catch (const Error&) {
        return {}; // So a damaged model is learned again.
    }
    return {assess(library, description.categories, {description.evaluation}),
            record->decisions == decisionsDigest(library),
            record->rankedUpTo == catalog::lastContentId(*library.storage().read())};
}

bool rankIfOutdated(Library& library, const Job& job)
{
    if (learningState(library).isRanked) {
        return false;
    }
    constexpr std::size_t batch = 1024;
    constexpr qint64 saveInterval = 5000; // In milliseconds.
    const Model model = loadModel(library);
    const ContentId last = catalog::lastContentId(*library.storage().read());
    const std::vector<ContentHash> hashes = catalog::libraryHashes(*library.storage().read());
    Shortlists shortlists(library, model.categories);
    const auto save = [&](std::optional<ContentId> rankedUpTo) {
        library.storage().change(
            [&](Database& database) { catalog::saveSuggestions(database, model.id, shortlists.lists(), rankedUpTo); });
    };

    QElapsedTimer sinceSaved;
    sinceSaved.start();
    for (std::size_t first = 0; first < hashes.size(); first += batch) {
        const auto report = [&](std::size_t done) {
            job.report(QObject::tr("Finding suggestions"), first + done, hashes.size());
        };
        report(0);
        if (sinceSaved.hasExpired(saveInterval)) {
            save({});
            sinceSaved.restart();
        }
        const auto some = std::span(hashes).subspan(first, std::min(batch, hashes.size() - first));
        const DescribedPhotos photos = featuresOf(library, some, model.featureKind(),
                                                  {job.stop, [&](const Progress& progress) { report(progress.done); }});
        shortlists.add(photos.hashes, model.classifier.score(photos.features));
    }
    save(last);
    return true;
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
