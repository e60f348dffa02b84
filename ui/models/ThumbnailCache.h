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
    static constexpr qsizetype mostBytes = 96 << 20;

    ThumbnailCache(Library& library, Messages& messages);

    /// For painting with a long side of `side` device pixels. If it is not here yet, returns another size or null, and
    /// loads it. What was asked for last is loaded first.
    [[nodiscard]] QImage find(ContentId content, int side);

    /// Looks again for the thumbnails that were missing.
    void retryMissing();

signals:
    void arrived();

private:
    /// A content id, and how often its stored thumbnail is halved.
    using Key = std::pair<std::uint32_t, int>;

    void loadSome();

    Library& m_library;
    QCache<Key, QImage> m_images{mostBytes};
    std::vector<Key> m_missing;
    std::deque<Key> m_wanted;
    std::vector<Key> m_loading;
    JobRunner m_jobs;
};

/// The same picture in the format that QPainter draws fastest.
[[nodiscard]] QImage readyToPaint(const QImage& pixels);

} // namespace tinct
