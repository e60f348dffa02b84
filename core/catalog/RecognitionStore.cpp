#include "core/catalog/RecognitionStore.h"

namespace tinct::catalog {
namespace {

std::vector<Suggestion> suggestionsIn(Rows rows)
{
    std::vector<Suggestion> all;
    while (rows.next()) {
        all.push_back({rows.get<ContentHash>(0), rows.get<float>(1)});
    }
    return all;
}

} // namespace

Bytes categoryFeatures(Database& database, ContentHash hash, FeatureKind kind, std::uint64_t vocabulary)
{
    return database
        .value<Bytes>("SELECT data FROM category_features WHERE hash = ? AND kind = ? AND vocabulary = ?", hash, kind,
                      vocabulary)
        .value_or(Bytes());
}

void saveCategoryFeatures(Database& database, ContentHash hash, FeatureKind kind, std::uint64_t vocabulary,
                          ByteView data)
{
    // The photo may have been forgotten while it was being described.
    database.run(R"(
        INSERT OR REPLACE INTO category_features SELECT ?1, ?2, ?3, ?4
        WHERE EXISTS (SELECT 1 FROM content WHERE hash = ?1) OR EXISTS (SELECT 1 FROM user_example WHERE hash = ?1))",
                 hash, kind, vocabulary, data);
}

std::vector<Candidate> candidatesBetween(Database& database, ContentId after, ContentId last)
{
    std::vector<Candidate> all;
    Rows rows = database.query("SELECT id, hash FROM content WHERE id > ? AND id <= ? ORDER BY id DESC", after, last);
    while (rows.next()) {
        all.push_back({rows.get<ContentId>(0), rows.get<ContentHash>(1)});
    }
    return all;
}

std::vector<ContentHash> undecidedSample(Database& database, int count)
{
    return database.column<ContentHash>(R"(
        SELECT hash FROM content
        WHERE id NOT IN (SELECT id FROM absent_content) AND hash NOT IN (SELECT hash FROM user_decision)
        ORDER BY hash LIMIT ?)",
                                        count);
}

std::optional<ModelRecord> categoryModel(Database& database, std::uint64_t vocabulary)
{
    Rows row = database.query(
        "SELECT id, decisions, ranked_up_to, description FROM category_model WHERE vocabulary = ?", vocabulary);
    if (!row.next()) {
        return {};
    }
    return ModelRecord{row.get<std::int64_t>(0), row.get<ContentHash>(1), row.get<std::optional<ContentId>>(2),
                       row.get<Bytes>(3)};
}

Bytes categoryClassifier(Database& database)
{
    return database.value<Bytes>("SELECT classifier FROM category_model").value_or(Bytes());
}

void saveCategoryModel(Database& database, std::uint64_t vocabulary, ContentHash decisions, ByteView description,
                       ByteView classifier)
{
    database.run("DELETE FROM category_model");
    database.run("INSERT INTO category_model (vocabulary, decisions, description, classifier) VALUES (?, ?, ?, ?)",
                 vocabulary, decisions, description, classifier);
}

void saveSuggestions(Database& database, std::int64_t model, const SuggestionLists& lists,
                     std::optional<ContentId> rankedUpTo)
{
    if (database.run("UPDATE category_model SET ranked_up_to = ? WHERE id = ?", rankedUpTo, model) == 0) {
        return;
    }
    database.run("DELETE FROM suggestion");
    for (const auto& [category, suggestions] : lists) {
        for (const auto& [hash, score] : suggestions) {
            database.run("INSERT INTO suggestion SELECT id, ?2, ?3 FROM user_category WHERE id = ?1", category, hash,
                         score);
        }
    }
}

std::vector<Suggestion> openSuggestions(Database& database, CategoryId category)
{
    return suggestionsIn(database.query(
        "SELECT hash, score FROM open_suggestion WHERE category_id = ? ORDER BY score DESC, hash", category));
}

std::vector<Suggestion> suggestionsUpTo(Database& database, CategoryId category, ContentId last)
{
    return suggestionsIn(
        database.query("SELECT hash, score FROM suggestion JOIN content USING (hash) WHERE category_id = ? AND id <= ?",
                       category, last));
}

} // namespace tinct::catalog
