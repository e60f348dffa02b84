#include "core/library/cleanup/Choices.h"

#include "core/catalog/Choices.h"
#include "core/catalog/Folders.h"
#include "core/catalog/Storage.h"
#include "core/library/FolderRules.h"

#include <algorithm>
#include <ranges>

namespace tinct {
namespace {

/// The members that a choice about a file which is no longer at its path may be about. A move on one disk keeps a
/// file's identity. Failing that, a choice to keep a file goes to each twin of that name, and a mark for the trash
/// lapses.
bool mayBeAbout(const FileChoice& saved, const Photo& photo, bool isIdentityFound)
{
    const bool keeps = saved.choice.kind == Choice::Kind::Stay || saved.choice.kind == Choice::Kind::Keeper;
    return isIdentityFound ? photo.identity == saved.identity : keeps && photo.path.filename() == saved.path.filename();
}

void restoreChoicesOfTwins(std::span<GroupMember> twins, const std::multimap<ContentHash, FileChoice>& saved)
{
    const auto [first, last] = saved.equal_range(twins.front().photo.hash);
    if (first == last) {
        return;
    }
    std::map<Path, const FileChoice*> unmatched;
    for (const auto& [hash, file] : std::ranges::subrange(first, last)) {
        unmatched.emplace(file.path, &file);
    }
    std::vector<GroupMember*> unchosen;
    for (GroupMember& member : twins) {
        if (const auto found = unmatched.extract(member.photo.path)) {
            member.choice = found.mapped()->choice;
        } else {
            unchosen.push_back(&member);
        }
    }
    for (const auto& [path, file] : unmatched) {
        const auto identityOf = [](const GroupMember& member) { return member.photo.identity; };
        const bool isFound = file->identity != 0 && std::ranges::count(twins, file->identity, identityOf) > 0;
        for (GroupMember* member : unchosen) {
            if (mayBeAbout(*file, member->photo, isFound)) {
                member->choice = isFound ? file->choice : Choice{Choice::Kind::Stay};
            }
        }
    }
}

} // namespace

std::vector<CleanupRule> cleanupRules(Library& library)
{
    return catalog::cleanupRules(*library.storage().read());
}

void addCleanupRule(Library& library, const CleanupRule& rule)
{
    const Path folder = folderRules::spelling(*library.storage().read(), rule.folder);
    if (!catalog::directoryAt(*library.storage().read(), folder)) {
        folderRules::checkAddable(*library.storage().read(), folder);
    }
    library.storage().change([&](Database& database) { catalog::addCleanupRule(database, {folder, rule.kind}); });
}

int removeCleanupRules(Library& library, const Path& folder, std::optional<CleanupRule::Kind> kind)
{
    int count = 0;
    if (library.storage().exists()) {
        library.storage().change([&](Database& database) {
            count = catalog::removeCleanupRules(database, folderRules::spelling(database, folder), kind);
        });
    }
    return count;
}

std::vector<FileChoice> changeChoices(PhotoGroup& group, const std::function<void(PhotoGroup&)>& change)
{
    std::vector<Choice> before(group.members.size());
    std::ranges::transform(group.members, before.begin(), &GroupMember::choice);
    change(group);
    std::vector<FileChoice> changes;
    for (std::size_t index = 0; const GroupMember& member : group.members) {
        if (member.choice != before[index++]) {
            changes.push_back({member.photo.hash, member.photo.path, member.photo.identity, member.choice});
        }
    }
    return changes;
}

void saveChoices(Library& library, ReviewKind review, std::span<const FileChoice> choices)
{
    // This is no Storage::change(), since nothing that is shown elsewhere depends on it.
    const Storage::Connection database = library.storage().write();
    Transaction transaction(*database);
    for (const FileChoice& choice : choices) {
        catalog::saveChoice(*database, review, choice);
    }
    transaction.commit();
}

void restoreChoices(PhotoGroup& group, const std::multimap<ContentHash, FileChoice>& saved)
{
    for (std::span<GroupMember> rest = group.members; !rest.empty();) {
        const auto isOther = [&](const GroupMember& member) { return member.photo.hash != rest[0].photo.hash; };
        const std::span<GroupMember> twins(rest.begin(), std::ranges::find_if(rest, isOther));
        restoreChoicesOfTwins(twins, saved);
        rest = rest.subspan(twins.size());
    }
}

} // namespace tinct
