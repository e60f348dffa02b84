#include "core/library/categories/CategoryRanking.h"

#include "core/catalog/CategoryStore.h"
#include "core/catalog/Contents.h"
#include "core/catalog/Storage.h"
#include "core/color/Signature.h"
#include "core/library/categories/CategoryLearning.h"
#include "core/library/categories/CategoryModel.h"
#include "core/search/ColorRanking.h"

#include <QDeadlineTimer>

#include <set>

namespace tinct::categories {
namespace {

using catalog::Suggestion;
using namespace std::chrono_literals;

constexpr std::size_t batch = 1024;

/// The best undecided photos so far for each category.
class Shortlists {
public:
    /// Starts from the suggestions that the model has already made.
    Shortlists(Database& database, const Model& model)
        : m_categories(model.categories)
    {
        for (const catalog::DecisionRecord& record : catalog::decisions(database)) {
            m_decided[record.category].insert(record.hash);
        }
        for (const CategoryId category : m_categories) {
            auto made = catalog::suggestionsUpTo(database, category, model.rankedUpTo.value_or(ContentId()));
            std::erase_if(made, [&](const Suggestion& item) { return m_decided[category].contains(item.hash); });
            merge(m_lists[category], std::move(made));
        }
    }

    void add(std::span<const ContentHash> photos, const Matrix& scores)
    {
        for (Eigen::Index column = 0; column < scores.cols(); ++column) {
            std::vector<Suggestion>& list = m_lists[m_categories[column]];
            const std::set<ContentHash>& decided = m_decided[m_categories[column]];
            const float lowest = !list.empty() && list.size() == roomIn(list) ? list.back().score : 0;
            std::vector<Suggestion> more;
            for (Eigen::Index row = 0; row < scores.rows(); ++row) {
                if (scores(row, column) >= lowest && !decided.contains(photos[row])) {
                    more.push_back({photos[row], scores(row, column)});
                }
            }
            merge(list, std::move(more));
        }
    }

    [[nodiscard]] const catalog::SuggestionLists& lists() const { return m_lists; }

private:
    static std::size_t roomIn(const std::vector<Suggestion>& list)
    {
        // More than anyone reviews between two rounds of learning.
        constexpr std::size_t mostKept = 5000;
        constexpr std::size_t unlikelyKept = 200;
        const auto unlikely =
            std::ranges::partition_point(list, [](const Suggestion& item) { return item.score >= likelyScore; });
        return std::min(mostKept, static_cast<std::size_t>(unlikely - list.begin()) + unlikelyKept);
    }

    static void merge(std::vector<Suggestion>& list, std::vector<Suggestion> more)
    {
        const auto key = [](const Suggestion& item) { return std::pair(item.score, item.hash); };
        std::ranges::sort(more, std::greater(), key);
        const auto middle = list.insert(list.end(), more.begin(), more.end());
        std::ranges::inplace_merge(list, middle, std::greater(), key);
        list.resize(std::min(list.size(), roomIn(list)));
    }

    std::span<const CategoryId> m_categories;
    std::map<CategoryId, std::set<ContentHash>> m_decided;
    catalog::SuggestionLists m_lists; ///< Each is best first.
};

/// The photos that a model has yet to score, in the order to look at them.
std::vector<ContentHash> unranked(Library& library, const Model& model, ContentId last, const Job& job)
{
    constexpr std::size_t promisingCount = 8 * batch;
    const std::vector<catalog::Candidate> candidates =
        catalog::candidatesBetween(*library.storage().read(), model.rankedUpTo.value_or(ContentId()), last);
    std::vector<ContentHash> hashes;
    hashes.reserve(candidates.size());
    std::vector<bool> isTaken(candidates.size());
    if (candidates.size() > batch) {
        for (const ContentId content : contentsColoredLikeExamples(library, promisingCount, job)) {
            const auto found =
                std::ranges::lower_bound(candidates, content, std::greater(), &catalog::Candidate::content);
            if (found != candidates.end() && found->content == content) {
                isTaken[found - candidates.begin()] = true;
                hashes.push_back(found->hash);
            }
        }
    }
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        if (!isTaken[index]) {
            hashes.push_back(candidates[index].hash);
        }
    }
    return hashes;
}

} // namespace

std::vector<ContentId> contentsColoredLikeExamples(Library& library, std::size_t count, const Job& job)
{
    constexpr std::size_t mostExamples = 32;
    std::vector<catalog::DecisionRecord> members = catalog::decisions(*library.storage().read());
    std::erase_if(members, [](const catalog::DecisionRecord& record) { return record.decision != Decision::Member; });
    const std::size_t examples = std::min(members.size(), mostExamples);
    const auto snapshot = library.snapshot(job);
    std::vector<std::pair<std::size_t, ContentId>> ranked;
    for (std::size_t example = 0; example < examples; ++example) {
        job.throwIfCancelled();
        if (const QImage pixels = thumbnail(library, members[example * members.size() / examples].hash);
            !pixels.isNull()) {
            const ColorSignature signature = searchSignature(samplePixels(pixels), snapshot->palette);
            for (std::size_t rank = 0; const RankedContent& found :
                                       rankBySignature({*snapshot, snapshot->live, count / examples + 1}, signature)) {
                ranked.emplace_back(rank++, found.content);
            }
        }
    }
    std::ranges::sort(ranked);
    std::vector<ContentId> contents;
    for (std::set<ContentId> taken; const auto& [rank, content] : ranked) {
        if (taken.insert(content).second) {
            contents.push_back(content);
        }
    }
    return contents;
}

bool rankIfOutdated(Library& library, const Job& job, const std::function<void(double)>& onKept)
{
    if (learningState(library).isRanked) {
        return false;
    }
    const Model model = loadModel(library);
    const ContentId last = catalog::lastContentId(*library.storage().read());
    const std::vector<ContentHash> hashes = unranked(library, model, last, job);
    Shortlists shortlists(*library.storage().read(), model);
    const auto keep = [&](std::optional<ContentId> rankedUpTo) {
        library.storage().change(
            [&](Database& database) { catalog::saveSuggestions(database, model.id, shortlists.lists(), rankedUpTo); });
    };

    QDeadlineTimer nextKeeping(1500ms);
    for (std::size_t first = 0; first < hashes.size(); first += batch) {
        const auto report = [&](std::size_t done) {
            job.report(QObject::tr("Finding suggestions"), first + done, hashes.size());
        };
        report(0);
        if (nextKeeping.hasExpired()) {
            keep(model.rankedUpTo);
            if (onKept) {
                onKept(static_cast<double>(first) / static_cast<double>(hashes.size()));
            }
            nextKeeping.setRemainingTime(5s);
        }
        const auto some = std::span(hashes).subspan(first, std::min(batch, hashes.size() - first));
        const DescribedPhotos photos = featuresOf(library, some, model.featureKind(),
                                                  {job.stop, [&](const Progress& progress) { report(progress.done); }});
        shortlists.add(photos.hashes, model.classifier.score(photos.features));
    }
    keep(last);
    return true;
}

} // namespace tinct::categories
