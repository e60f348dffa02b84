#include "core/catalog/Decisions.h"

namespace tinct::catalog {

DecisionId addDecision(Database& database, std::span<const Distinction> distinctions)
{
    const auto decision = *database.value<DecisionId>("SELECT coalesce(max(decision), 0) + 1 FROM user_distinction");
    for (const auto& [hash, side, files] : distinctions) {
        database.run("INSERT INTO user_distinction VALUES (?, ?, ?, ?)", decision, hash, side, files);
    }
    return decision;
}

int removeDecisions(Database& database, std::optional<DecisionId> decision)
{
    return database.run("DELETE FROM user_distinction WHERE ?1 IS NULL OR decision = ?1", decision);
}

std::map<ContentHash, Distinctions> distinctions(Database& database)
{
    std::map<ContentHash, Distinctions> all;
    for (Rows rows = database.query("SELECT hash, decision, side, files FROM user_distinction"); rows.next();) {
        Distinctions& known = all[rows.get<ContentHash>(0)];
        known.sides[rows.get<DecisionId>(1)] = rows.get<int>(2);
        known.files = std::max(known.files, rows.get<std::size_t>(3));
    }
    return all;
}

} // namespace tinct::catalog
