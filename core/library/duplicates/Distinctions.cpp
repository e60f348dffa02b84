#include "core/library/duplicates/Distinctions.h"

#include "core/catalog/Decisions.h"
#include "core/catalog/Storage.h"

namespace tinct {
namespace {

DecisionId decide(Library& library, const std::map<ContentHash, catalog::Distinction>& byHash)
{
    std::vector<catalog::Distinction> distinctions;
    for (const auto& [hash, distinction] : byHash) {
        distinctions.push_back(distinction);
    }
    DecisionId decision{};
    library.storage().change([&](Database& database) { decision = catalog::addDecision(database, distinctions); });
    return decision;
}

} // namespace

DecisionId markDistinct(Library& library, std::span<const Photo> photos)
{
    std::map<ContentHash, catalog::Distinction> byHash;
    for (const Photo& photo : photos) {
        const catalog::Distinction first{photo.hash, static_cast<int>(byHash.size())};
        ++byHash.try_emplace(photo.hash, first).first->second.files;
    }
    return decide(library, byHash);
}

DecisionId markDistinct(Library& library, const Photo& photo, std::span<const Photo> others)
{
    std::map<ContentHash, catalog::Distinction> byHash{{photo.hash, {photo.hash, 0, 1}}};
    for (const Photo& other : others) {
        if (other.hash == photo.hash) {
            ++byHash[photo.hash].files;
        }
        byHash.try_emplace(other.hash, catalog::Distinction{other.hash, 1});
    }
    return decide(library, byHash);
}

int forgetDistinctions(Library& library, std::optional<DecisionId> decision)
{
    int count = 0;
    if (library.storage().exists()) {
        library.storage().change([&](Database& database) { count = catalog::removeDecisions(database, decision); });
    }
    return count;
}

} // namespace tinct
