#include "ui/models/LibrarySession.h"

#include "core/library/indexing/BackgroundIndexer.h"
#include "core/library/safekeeping/Housekeeping.h"
#include "core/library/safekeeping/Repair.h"
#include "core/library/searching/SearchWarmer.h"
#include "ui/models/ThumbnailCache.h"

#include <QTimerEvent>

#include <malloc.h>

namespace tinct {
namespace {

using namespace std::chrono_literals;

constexpr auto pollInterval = 100ms;

/// With what the views read again, a refresh costs up to a microsecond a photo. So this holds refreshing to a few
/// percent of one core while the indexer works, and to a third when changes keep coming from elsewhere.
std::chrono::microseconds refreshInterval(std::int64_t photos, bool isIndexing)
{
    return isIndexing ? (photos < 100 ? 200ms : 1s) + photos * 25us : photos * 3us;
}

/// glibc raises both limits as large blocks are freed, until each of the window's many threads keeps up to 64 MB that
/// it is done with. Setting them holds them still.
void returnLargeBlocksToTheSystem()
{
    ::mallopt(M_MMAP_THRESHOLD, 2 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 4 << 20);
}

} // namespace

LibrarySession::LibrarySession(Library& library)
    : m_library(library)
    , m_housekeeper(std::make_unique<Housekeeper>(library))
    , m_indexer(std::make_unique<BackgroundIndexer>(library))
    , m_warmer(std::make_unique<SearchWarmer>(library))
    , m_thumbnails(std::make_unique<ThumbnailCache>(library, m_messages))
{
    returnLargeBlocksToTheSystem();
    startTimer(pollInterval);
    refresh();
}

LibrarySession::~LibrarySession() = default;

void LibrarySession::setFilter(const PhotoFilter& filter)
{
    if (filter != m_filter) {
        m_filter = filter;
        emit filterChanged();
    }
}

void LibrarySession::refresh()
{
    m_sinceRefresh.start();
    m_jobs.runNext(
        [&library = m_library](const Job&) {
            const std::int64_t revision = library.revision();
            return freedInBackground(
                LibraryOverview{library.status(), library.directories(), library.cameras(), revision, true});
        },
        [this](std::shared_ptr<const LibraryOverview> loaded) {
            m_overview = std::move(loaded);
            m_thumbnails->retryMissing();
            emit changed();
        },
        [this](const QString& message) {
            m_overview = std::make_shared<LibraryOverview>(
                LibraryOverview{.revision = m_indexer->state().revision, .isLoaded = true, .failure = message});
            emit changed();
        });
}

void LibrarySession::timerEvent(QTimerEvent* event)
{
    if (m_housekeeper->isLibraryReplaced()) {
        killTimer(event->timerId());
        emit replaced();
        return;
    }
    if (const QString error = m_housekeeper->takeError(); !error.isEmpty()) {
        m_messages.warn(error);
    }
    for (const QString& error : m_indexer->takeErrors()) {
        m_messages.warn(error);
    }
    const BackgroundIndexer::State state = m_indexer->state();
    if (state.phase == BackgroundIndexer::Phase::Idle && hasMetDamage(m_library)) {
        m_indexer->rescan();
    }
    const bool isDue = std::chrono::milliseconds(m_sinceRefresh.elapsed())
                    >= refreshInterval(m_overview->status.photos, state.phase == BackgroundIndexer::Phase::Working);
    if (state.revision != m_overview->revision && isDue && !m_jobs.isBusy()) {
        refresh();
    }
    emit polled();
}

} // namespace tinct
