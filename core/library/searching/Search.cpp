#include "core/library/searching/Search.h"

#include "core/catalog/Contents.h"
#include "core/catalog/Photos.h"
#include "core/catalog/Storage.h"
#include "core/imaging/Pixels.h"
#include "core/library/FolderRules.h"
#include "core/library/searching/ExampleRanking.h"
#include "core/library/segments/SearchIndex.h"
#include "core/search/Feedback.h"

namespace tinct {
namespace {

/// How far down each example's ranking is read when there are several.
constexpr std::size_t feedbackDepth = 2000;

Ranking rankWithItself(Library& library, const SearchScope& scope, const Example& example, const MatchOptions& options,
                       const Job& job)
{
    Ranking ranking = rankByExample(library, scope, example, options, job);
    const auto itself =
        example.hash ? catalog::contentWithHash(*library.storage().read(), *example.hash) : std::nullopt;
    if (itself && scope.allowed.contains(*itself)) {
        std::erase_if(ranking, [&](const RankedContent& match) { return match.content == *itself; });
        ranking.insert(ranking.begin(), {*itself, 1, 0, Relation::Identical});
    }
    return ranking;
}

Ranking rankByExamples(Library& library, const SearchScope& scope, const Query& query, const Job& job)
{
    if (query.like.size() == 1 && query.unlike.empty()) {
        return rankWithItself(library, scope, query.like.front(), query.match, job);
    }
    const SearchScope deeper{scope.snapshot, scope.allowed, std::max(scope.count, feedbackDepth)};
    const auto rankEach = [&](const std::vector<Example>& examples) {
        std::vector<Ranking> rankings;
        for (const Example& example : examples) {
            job.throwIfCancelled();
            rankings.push_back(rankWithItself(library, deeper, example, query.match, job));
        }
        return rankings;
    };
    return combineRankings(rankEach(query.like), rankEach(query.unlike), scope.count);
}

Ranking rank(Library& library, const SearchScope& scope, const Query& query, const Job& job)
{
    if (!query.like.empty()) {
        return rankByExamples(library, scope, query, job);
    }
    if (!query.colors.empty()) {
        const ColorWish wish(query.colors, scope.snapshot.palette);
        return rankByColorRow(scope, [&](ColorRow row) { return wish.satisfaction(row.shares()); });
    }
    if (!query.sketch.isNull()) {
        if (const Sketch sketch(samplePixels(normalized(query.sketch))); !sketch.isBlank()) {
            return rankByColorRow(scope, [&](ColorRow row) { return sketch.similarity(row.segment->layout(row.row)); });
        }
    }
    throw Error(QObject::tr("There is nothing to search for. Give a picture, some colors or a sketch."));
}

/// Ranks again if a segment was cut or overwritten meanwhile, since the first answer may then be wrong.
Ranking rankLibrary(Library& library, const Query& query, const Job& job)
{
    constexpr int mostAttempts = 3;
    for (int attempt = 0; attempt < mostAttempts; ++attempt) {
        const int damagedBefore = library.searchIndex().countDamagedSnapshots(job);
        const std::shared_ptr<const Snapshot> snapshot = library.snapshot(job);
        const ContentSet allowed = library.contentsPassing(query.filter, *snapshot);
        Ranking ranking = rank(library, {*snapshot, allowed, query.top}, query, job);
        if (library.searchIndex().countDamagedSnapshots(job) == damagedBefore) {
            return ranking;
        }
    }
    throw Error(QObject::tr("The search index in %1 keeps getting damaged. Check the disk, and whether another program "
                            "writes to that folder.")
                    .arg(toText(library.folder())));
}

} // namespace

std::vector<SearchResult> search(Library& library, const Query& query, const Job& job)
{
    const Ranking ranking = rankLibrary(library, query, job);

    const Storage::Connection database = library.storage().read();
    const Transaction reading(*database, Transaction::Read);
    const PhotoFilter filter = folderRules::spelled(*database, query.filter);
    std::vector<SearchResult> results;
    for (const RankedContent& match : ranking) {
        std::vector<Photo> photos = catalog::photosOf(*database, match.content, filter);
        // Among files with the same bytes, the query's own must not be the one that is cut.
        std::ranges::stable_partition(
            photos, [&](const Photo& photo) { return !query.like.empty() && photo.path == query.like.front().path; });
        const std::vector<Photo> via =
            match.via ? catalog::photosOf(*database, *match.via, filter) : std::vector<Photo>();
        for (Photo& photo : photos) {
            if (results.size() < query.top) {
                results.push_back({std::move(photo), match.score, match.relation, via.empty() ? Path() : via[0].path});
            }
        }
    }
    return results;
}

} // namespace tinct
