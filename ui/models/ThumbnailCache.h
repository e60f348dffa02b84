#pragma once

#include "core/base/Ids.h"
#include "ui/models/JobRunner.h"

#include <QCache>
#include <QImage>

namespace tinct {

class Library;

/// Thumbnails ready to paint, in bounded memory.
class ThumbnailCache : public QObject {
    Q_OBJECT

public:
    ThumbnailCache(Library& library, Messages& messages);

    /// For painting in `size` device pixels, which then needs no scaling unless it is larger than thumbnails are
    /// stored. If it is not here yet, returns another size or null, and loads it. What was asked for last is loaded
    /// first.
    [[nodiscard]] QImage find(ContentId content, QSize size);

    /// Looks again for the thumbnails that were missing.
    void retryMissing();

signals:
    void arrived();

private:
    struct Request {
        ContentId content{};
        QSize size;

        friend bool operator==(const Request&, const Request&) = default;
    };

    struct Thumbnail {
        QImage image;
        QSize askedSize;
    };

    void loadSome();

    Library& m_library;
    QCache<ContentId, Thumbnail> m_thumbnails;
    std::vector<ContentId> m_missing;
    std::deque<Request> m_wanted;
    std::vector<Request> m_loading;
    JobRunner m_jobs;
};

/// The same picture in the format that QPainter draws fastest.
[[nodiscard]] QImage readyToPaint(QImage pixels);

} // namespace tinct
