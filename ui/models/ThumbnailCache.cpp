#include "ui/models/ThumbnailCache.h"

#include "core/imaging/Pixels.h"
#include "core/imaging/Thumbnail.h"
#include "core/library/Library.h"

#include <algorithm>

namespace tinct {
namespace {

/// QPainter's smoothing is good down to half the size, so each halving is kept as an image of its own.
constexpr int halvings = 3;
constexpr std::size_t mostWanted = 1024; ///< Over two screens of the smallest thumbnails.
constexpr std::size_t batchSize = 16;

} // namespace

ThumbnailCache::ThumbnailCache(Library& library, Messages& messages)
    : m_library(library)
    , m_jobs(messages)
{
}

QImage ThumbnailCache::find(ContentId content, int side)
{
    Key key{static_cast<std::uint32_t>(content), 0};
    while (key.second + 1 < halvings && thumbnailSide >> (key.second + 1) >= side) {
        ++key.second;
    }
    if (const QImage* image = m_images.object(key)) {
        return *image;
    }

    if (std::ranges::count(m_loading, key) == 0) {
        std::erase(m_wanted, key);
        m_wanted.push_front(key);
        m_wanted.resize(std::min(m_wanted.size(), mostWanted));
        loadSome();
    }
    for (int halved = 0; halved < halvings; ++halved) {
        if (const QImage* image = m_images.object({key.first, halved})) {
            return *image;
        }
    }
    return {};
}

void ThumbnailCache::retryMissing()
{
    for (const Key& key : std::exchange(m_missing, {})) {
        m_images.remove(key);
    }
    emit arrived();
}

void ThumbnailCache::loadSome()
{
    if (!m_loading.empty() || m_wanted.empty()) {
        return;
    }
    while (!m_wanted.empty() && m_loading.size() < batchSize) {
        m_loading.push_back(m_wanted.front());
        m_wanted.pop_front();
    }
    const auto load = [&library = m_library, keys = m_loading](const Job&) {
        std::vector<QImage> images;
        for (const auto& [content, halved] : keys) {
            const QImage stored = library.thumbnail(ContentId{content});
            images.push_back(stored.isNull() ? stored : readyToPaint(shrunk(stored, thumbnailSide >> halved)));
        }
        return images;
    };
    const auto store = [this](const std::vector<QImage>& images) {
        for (std::size_t i = 0; i < images.size(); ++i) {
            m_images.insert(m_loading[i], new QImage(images[i]), images[i].sizeInBytes() + 256);
            if (images[i].isNull()) {
                m_missing.push_back(m_loading[i]);
            }
        }
        m_loading.clear();
        loadSome();
        emit arrived();
    };
    // The session says what is wrong with the library; a message for each batch would bury that.
    m_jobs.enqueue(load, store, [this, store](const QString&) { store(std::vector<QImage>(m_loading.size())); });
}

QImage readyToPaint(const QImage& pixels)
{
    return pixels.convertToFormat(pixels.hasAlphaChannel() ? QImage::Format_ARGB32_Premultiplied
                                                           : QImage::Format_RGB32);
}

} // namespace tinct
