#include "ui/models/LibrarySession.h"

#include "core/library/indexing/BackgroundIndexer.h"
#include "ui/models/ThumbnailCache.h"

namespace tinct {
namespace {

using namespace std::chrono_literals;

constexpr auto pollInterval = 100ms;

/// A refresh costs about a microsecond a photo, so this holds refreshing to a few percent of one core.
std::chrono::microseconds refreshInterval(std::int64_t photos)
{
    return (photos < 100 ? 200ms : 1s) + photos * 25us;
}

} // namespace

LibrarySession::LibrarySession(Library& library)
    : m_library(library)
    , m_indexer(std::make_unique<BackgroundIndexer>(library))
    , m_thumbnails(std::make_unique<ThumbnailCache>(library, m_messages))
{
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
            return LibraryOverview{library.status(), library.directories(), library.cameras(), revision, true};
        },
        [this](LibraryOverview loaded) {
            m_overview = std::move(loaded);
            m_thumbnails->retryMissing();
            emit changed();
        },
        [this](const QString& message) {
            m_overview = {.revision = m_indexer->state().revision, .isLoaded = true, .failure = message};
            emit changed();
        });
}

void LibrarySession::timerEvent(QTimerEvent*)
{
    for (const QString& error : m_indexer->takeErrors()) {
        m_messages.warn(error);
    }
    const BackgroundIndexer::State state = m_indexer->state();
    const bool isDue = state.phase != BackgroundIndexer::Phase::Working
                    || std::chrono::milliseconds(m_sinceRefresh.elapsed()) > refreshInterval(m_overview.status.photos);
    if (state.revision != m_overview.revision && isDue && !m_jobs.isBusy()) {
        refresh();
    }
    emit polled();
}

} // namespace tinct
