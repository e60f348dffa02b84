#pragma once

#include "core/library/Library.h"
#include "ui/models/JobRunner.h"
#include "ui/models/Messages.h"

#include <QElapsedTimer>

namespace tinct {

class BackgroundIndexer;
class Housekeeper;
class SearchWarmer;
class ThumbnailCache;

/// What the window shows of the library as a whole.
struct LibraryOverview {
    LibraryStatus status;
    std::vector<DirectorySummary> directories;
    QStringList cameras;
    std::int64_t revision = 0; ///< Of the library, from just before the rest was read.
    bool isLoaded = false;
    QString failure; ///< Why the library cannot be opened, if it cannot.
};

/// An open library as all views share it. It keeps the library up to date, and must outlive the views.
class LibrarySession : public QObject {
    Q_OBJECT

public:
    explicit LibrarySession(Library& library);
    ~LibrarySession() override;

    /// For use inside jobs only, since every call may block.
    [[nodiscard]] Library& library() const { return m_library; }

    [[nodiscard]] BackgroundIndexer& indexer() const { return *m_indexer; }
    [[nodiscard]] ThumbnailCache& thumbnails() const { return *m_thumbnails; }
    [[nodiscard]] Messages& messages() { return m_messages; }
    [[nodiscard]] const LibraryOverview& overview() const { return *m_overview; }

    /// The same for a job to keep.
    [[nodiscard]] std::shared_ptr<const LibraryOverview> sharedOverview() const { return m_overview; }

    /// The folder and filters that the user has chosen.
    [[nodiscard]] const PhotoFilter& filter() const { return m_filter; }
    void setFilter(const PhotoFilter& filter);

    /// Reads the overview again and emits changed(), without waiting for the revision to be noticed.
    void refresh();

signals:
    /// The library has changed, by this process or another. While it is being indexed this comes every second or so,
    /// and more rarely the larger it is.
    void changed();
    void filterChanged();

    /// A backup has been restored, by this process or another. The library refuses all calls from now on, so it and
    /// this session must be made anew.
    void replaced();

    /// A few times a second, for whoever shows the indexer's state.
    void polled();

protected:
    void timerEvent(QTimerEvent* event) override;

private:
    Library& m_library;
    Messages m_messages;
    std::unique_ptr<Housekeeper> m_housekeeper; ///< It outlives all that write, and tidies up after them.
    std::unique_ptr<BackgroundIndexer> m_indexer;
    std::unique_ptr<SearchWarmer> m_warmer;
    std::unique_ptr<ThumbnailCache> m_thumbnails;
    std::shared_ptr<const LibraryOverview> m_overview = std::make_shared<LibraryOverview>();
    PhotoFilter m_filter;
    QElapsedTimer m_sinceRefresh;
    JobRunner m_jobs{m_messages};
};

} // namespace tinct
