#pragma once

#include "core/base/Job.h"
#include "core/catalog/Photo.h"
#include "core/imaging/Decode.h"
#include "core/index/ContentSet.h"
#include "core/library/workers/PictureFile.h"

#include <limits>
#include <memory>

namespace tinct {

class SearchIndex;
class Storage;
struct IndexOptions;
struct IndexReport;
struct InventoriedFile;
struct Snapshot;
struct WorkerOptions;

struct FolderStatus {
    Path path;
    bool online = true;
};

struct LibraryStatus {
    std::int64_t photos = 0;
    std::int64_t offline = 0; ///< Of those photos. They can still be searched and seen as thumbnails.
    std::vector<FolderStatus> folders;
    std::vector<Path> excluded;
    std::vector<Problem> skipped;
    std::vector<Problem> flagged; ///< Indexed, though only a part could be read.
    std::vector<MissingPhotos> missing;
    std::vector<DirectorySummary> withVideos;
};

/// A person's indexed photos, as both programs use them. Searching is in Search.h, and palettes are in Palettes.h.
///
/// Any thread may call anything at any time, but every call may block, so the GUI thread calls nothing except the
/// constructor. Failures are thrown as Error. Other processes may use the same library meanwhile.
class Library {
public:
    /// Touches nothing: the folder is created when it is first written to.
    explicit Library(const Path& folder);
    Library(const Path& folder, const WorkerOptions& workers);
    ~Library();

    [[nodiscard]] const Path& folder() const;

    /// Differs after any change to what is shown or found, by this process or another.
    [[nodiscard]] std::int64_t revision();

    [[nodiscard]] LibraryStatus status();

    [[nodiscard]] std::vector<FolderStatus> folders();

    [[nodiscard]] std::vector<MissingPhotos> missingPhotos();

    /// Every directory at or below the folders, parents first.
    [[nodiscard]] std::vector<DirectorySummary> directories();

    [[nodiscard]] QStringList cameras();

    /// The first few thousand by date come at once, however large the library is.
    [[nodiscard]] std::vector<FileId> list(const PhotoFilter& filter, PhotoOrder order,
                                           std::size_t limit = std::numeric_limits<std::size_t>::max(),
                                           const Job& job = {});

    /// In the same order, without those that have left the library.
    [[nodiscard]] std::vector<Photo> photos(std::span<const FileId> files);

    /// The files that hold a content, by path.
    [[nodiscard]] std::vector<Photo> photosOf(ContentId content);

    [[nodiscard]] std::optional<Photo> photoAt(const Path& path);

    /// Null if it has been lost, until the next indexing run makes it again.
    [[nodiscard]] QImage thumbnail(ContentId content);

    /// Decodes any file, whether or not it is in the library. This and the three below do so in a worker process, so
    /// that a bad file cannot take the caller down.
    [[nodiscard]] PictureFile readFile(const Path& path, const DecodeOptions& options, const Job& job = {});

    /// The same for a file found in a folder: nothing if it is neither a picture nor named like one, and the hash alone
    /// unless `needsPixels` says otherwise. The file is read once.
    [[nodiscard]] std::optional<PictureFile> readIfPicture(const Path& path, const DecodeOptions& options,
                                                           const std::function<bool(ContentHash)>& needsPixels,
                                                           const Job& job = {});

    /// Decodes the bytes of a picture that was pasted or dropped.
    [[nodiscard]] PictureFile readData(ByteView data, const DecodeOptions& options, const Job& job = {});

    /// Lists what any file holds besides its pixels.
    [[nodiscard]] InventoriedFile readInventory(const Path& path, const Job& job = {});

    /// Starts the worker that the next readFile() would have to wait for.
    void prepareToRead();

    /// Adds these folders if they are new, and rescans them. This and the seven below wait while someone else is doing
    /// one of them.
    IndexReport index(std::span<const Path> folders, const IndexOptions& options, const Job& job = {});

    /// Its photos come with the next rescan.
    void addFolder(const Path& folder, const Job& job = {});

    /// Brings the library's folders that are at or below these paths up to date. With none, brings all up to date.
    IndexReport rescan(std::span<const Path> within, const IndexOptions& options, const Job& job = {});

    /// Removes a folder and all that is stored of its photos.
    void forget(const Path& folder, const Job& job = {});

    /// Points a folder, or all of the folders below `from`, at a new place. The next rescan decodes nothing again.
    void relocate(const Path& from, const Path& to, const Job& job = {});

    /// Removes a subfolder's photos, and keeps them out.
    void exclude(const Path& subfolder, const Job& job = {});

    /// Undoes exclude(), from the next rescan on.
    void include(const Path& subfolder, const Job& job = {});

    /// Removes all that is kept of the missing photos at or below a folder, and returns how many they were.
    std::int64_t removeMissing(const Path& folder, const Job& job = {});

    /// Has the next rescan try a skipped file again, or all of them.
    void retrySkipped(const Path& file = {});

    [[nodiscard]] std::shared_ptr<const Snapshot> snapshot(const Job& job = {});

    /// The live contents of `snapshot` that some file passing the filter holds.
    [[nodiscard]] ContentSet contentsPassing(const PhotoFilter& filter, const Snapshot& snapshot);

    /// For the rest of core/library.
    [[nodiscard]] Storage& storage();
    [[nodiscard]] SearchIndex& searchIndex();

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace tinct
