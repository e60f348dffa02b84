#pragma once

#include "core/catalog/Choice.h"
#include "core/library/cleanup/Companions.h"

#include <memory>
#include <mutex>

namespace tinct {

/// What a directory means for a cleanup. All files in it share one, which is how a cleanup treats a folder as a whole.
struct Place {
    /// How many of the folders on the way to it have each FolderPurpose. What lies above both of two places counts for
    /// both, so comparing these compares only the parts in which their paths differ. Less is the better place.
    struct Signs {
        int unsafe = 0; ///< Caches and managed folders, whose files are never the keepers of files outside.
        int downloads = 0;
        int backups = 0;

        friend auto operator<=>(const Signs&, const Signs&) = default;
    };

    Path directory;         ///< With links resolved, as are the paths below.
    std::uint64_t disk = 0; ///< The same for places on one file system.
    bool isReadable = true;
    Signs signs;

    // The innermost folder of each kind that holds it, or an empty path.
    Path spareFolder;   ///< A backup, a download folder or a cache.
    Path unsafeFolder;  ///< A cache or a managed folder.
    Path managedFolder; ///< Another program's library, or a tree under version control.
    Path keptFolder;    ///< Has the rule "Keep from this folder".

    bool isProtected = false; ///< It is under the rule "Never remove from this folder".

    std::map<std::string, Companions> companions; ///< By the name of the photo.

    [[nodiscard]] const Companions& companionsOf(const Path& photo) const;
};

/// Whether files in `first` make better keepers than those in `second`. It is one order over all places, and does not
/// depend on any file, so of two folders it is always the same one that stays whole.
[[nodiscard]] bool isBetterPlace(const Place& first, const Place& second);

/// Looks at directories on the disk, each of them once. Any thread may use it.
class Places {
public:
    explicit Places(std::vector<CleanupRule> rules);

    [[nodiscard]] std::shared_ptr<const Place> at(const Path& directory);

    /// For a directory that is offline. It touches no disk, since a share that is away may take minutes to answer.
    [[nodiscard]] std::shared_ptr<const Place> offline(const Path& directory);

private:
    struct Folder;

    [[nodiscard]] std::shared_ptr<const Folder> folderAt(const Path& path);
    [[nodiscard]] Place assess(const Path& directory);
    void applyRules(Place& place, const Path& directory) const;

    std::vector<CleanupRule> m_rules;
    std::mutex m_mutex;
    std::map<std::string, std::shared_ptr<const Folder>> m_folders;
    std::map<std::string, std::shared_ptr<const Place>> m_places;
};

} // namespace tinct
