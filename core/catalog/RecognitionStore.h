#pragma once

#include "core/catalog/Category.h"
#include "core/catalog/Database.h"

/// What is derived from photos and decisions in order to suggest members of categories. `vocabulary` is always the
/// fingerprint of the codebooks, and what was made with others counts as missing.
namespace tinct::catalog {

enum class FeatureKind { Summary, Words };

/// Empty if there are none.
[[nodiscard]] Bytes categoryFeatures(Database& database, ContentHash hash, FeatureKind kind, std::uint64_t vocabulary);
void saveCategoryFeatures(Database& database, ContentHash hash, FeatureKind kind, std::uint64_t vocabulary,
                          ByteView data);

struct Candidate {
    ContentId content{};
    ContentHash hash;
};

/// The contents with ids above `after` and up to `last`, the last indexed first. Absent ones count, for they may
/// return.
[[nodiscard]] std::vector<Candidate> candidatesBetween(Database& database, ContentId after, ContentId last);

/// Photos that the user has decided nothing about. Going by hash makes the sample random, yet nearly the same from
/// one day to the next.
[[nodiscard]] std::vector<ContentHash> undecidedSample(Database& database, int count);

struct ModelRecord {
    std::int64_t id = 0; ///< Differs for each model that is saved.
    ContentHash decisions;
    std::optional<ContentId> rankedUpTo; ///< All contents up to this one have been ranked with it.
    Bytes description;
};

[[nodiscard]] std::optional<ModelRecord> categoryModel(Database& database, std::uint64_t vocabulary);
[[nodiscard]] Bytes categoryClassifier(Database& database);
void saveCategoryModel(Database& database, std::uint64_t vocabulary, ContentHash decisions, ByteView description,
                       ByteView classifier);

struct Suggestion {
    ContentHash hash;
    float score = 0;
};

using SuggestionLists = std::map<CategoryId, std::vector<Suggestion>>;

/// Replaces all suggestions, unless another model has been saved meanwhile.
void saveSuggestions(Database& database, std::int64_t model, const SuggestionLists& lists,
                     std::optional<ContentId> rankedUpTo);

/// Those that await a decision, best first.
[[nodiscard]] std::vector<Suggestion> openSuggestions(Database& database, CategoryId category);

/// Those of the contents up to `last`, open or not, in no order.
[[nodiscard]] std::vector<Suggestion> suggestionsUpTo(Database& database, CategoryId category, ContentId last);

} // namespace tinct::catalog
