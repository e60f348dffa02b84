#include "core/catalog/ThumbnailStore.h"

#include "core/catalog/LibraryFiles.h"
#include "core/catalog/Schema.h"
#include "core/catalog/Storage.h"

namespace tinct {
namespace {

/// Recovery reads the whole file. Beyond this size that would hold up a search, so it is left to the next indexing run.
constexpr std::uint64_t largestToRecoverFrom = 256U << 20U;

} // namespace

ThumbnailStore::ThumbnailStore(Storage& storage)
    : m_storage(storage)
    , m_path(storage.folder() / catalog::thumbnailsName)
{
}

Bytes ThumbnailStore::get(ContentId content)
{
    const std::optional<catalog::Checksums> checksums = catalog::checksumsOf(*m_storage.read(), content);
    if (!checksums) {
        return {};
    }
    if (Bytes bytes = find(*checksums); !bytes.empty() || checksums->isKnownDamaged) {
        return bytes;
    }
    m_storage.noteDamage(content);
    try {
        const auto file = open(Database::Mode::Existing);
        return file->size() <= largestToRecoverFrom ? file->recover(content, checksums->thumbnail) : Bytes();
    } catch (const Error&) {
        return {};
    }
}

Bytes ThumbnailStore::find(const catalog::Checksums& checksums)
{
    try {
        return open(Database::Mode::Existing)->find(checksums.content, checksums.thumbnail);
    } catch (const Error&) {
        return {};
    }
}

void ThumbnailStore::put(Database& catalog, Thumbnails thumbnails)
{
    for (const auto& [content, bytes] : thumbnails) {
        catalog::recordChecksums(catalog, content, bytes);
    }
    change([&](ThumbnailFile& file) { file.put(thumbnails); });
}

void ThumbnailStore::remove(std::span<const ContentId> contents)
{
    change([&](ThumbnailFile& file) { file.remove(contents); });
}

void ThumbnailStore::removeAfter(ContentId last)
{
    change([&](ThumbnailFile& file) {
        if (const std::vector<ContentId> strays = file.contentsAfter(last); !strays.empty()) {
            file.remove(strays);
        }
    });
}

Pool<ThumbnailFile>::Lease ThumbnailStore::open(Database::Mode mode)
{
    bool isNew = false;
    const auto connect = [&] {
        isNew = true;
        const FileDescriptor turn = catalog::waitForTurnToOpen(m_storage.folder());
        return std::make_unique<ThumbnailFile>(m_path, mode);
    };
    auto file = m_connections.borrow(connect);
    while (!isNew && file->hasMoved()) { // A salvage has replaced it, perhaps in another process.
        std::unique_ptr<ThumbnailFile>(file.release()).reset();
        file = m_connections.borrow(connect);
    }
    return file;
}

void ThumbnailStore::change(const std::function<void(ThumbnailFile&)>& work)
{
    try {
        work(*open(Database::Mode::Create));
    } catch (const Error&) { // If damage was not the cause, the second attempt fails in the same way.
        salvageIfDamaged({});
        work(*open(Database::Mode::Create));
    }
}

void ThumbnailStore::salvageIfDamaged(const Job& job)
{
    const auto file = open(Database::Mode::Create);
    if (file->isSound(job)) {
        return;
    }
    const catalog::DraftFolder draft(m_storage.folder());
    const auto recover = [&](const catalog::Checksums& checksums) {
        return file->recover(checksums.content, checksums.thumbnail, job);
    };
    const Path salvaged = draft.path() / catalog::thumbnailsName;
    const std::vector<catalog::Checksums> contents = catalog::allChecksums(*m_storage.read());
    for (const ContentId lost : ThumbnailFile(salvaged, Database::Mode::Create).fill(contents, recover, job)) {
        m_storage.noteDamage(lost);
    }
    catalog::syncToDisk(salvaged);
    const FileDescriptor turn = catalog::waitForTurnToOpen(m_storage.folder());
    catalog::moveDatabase(salvaged, m_path);
}

} // namespace tinct
