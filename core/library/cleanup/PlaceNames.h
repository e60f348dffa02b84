#pragma once

#include "core/base/Path.h"

/// What the names of folders and files say about their purpose. Letter case never matters.
namespace tinct {

enum class FolderPurpose : std::uint8_t {
    Organized, ///< Nothing says otherwise, so someone may have put each file there on purpose.
    Backup,    ///< A backup, a copy of another folder, or files from a recovery tool.
    Download,  ///< Where browsers and messengers leave files.
    Cache,     ///< A cache, a temporary folder, a bin or an unfinished download, which may be emptied at any time.
    Managed,   ///< Another program's library, or a tree under version control.
};

struct PurposeGuess {
    FolderPurpose purpose = FolderPurpose::Organized;

    /// False for a name that may as well be an album's, such as "Cache Creek". Such a folder is distrusted as the place
    /// of a keeper, but its files are not taken for spare ones.
    bool isCertain = true;
};

/// What a folder is for, by its own name alone.
[[nodiscard]] PurposeGuess purposeByName(const Path& name);

/// Whether an entry of this name makes its directory the top of a program's library or of a version-controlled tree.
[[nodiscard]] bool marksManagedFolder(const Path& name);

/// "Trip" for "Trip (2)", which is what a file manager calls a second "Trip". Empty for a name without such a number.
[[nodiscard]] Path withoutCopyNumber(const Path& name);

/// Whether a file is named like an unfinished download, which its program may still replace or delete.
[[nodiscard]] bool isPartialDownload(const Path& name);

/// How much a file's name is worth keeping. A name that a person gave beats one from a camera, and both beat a name
/// that a file manager made for a copy.
[[nodiscard]] int nameMerit(const Path& name);

} // namespace tinct
