#include "ui/models/ThumbnailCache.h"

#include "core/base/Parallel.h"
#include "core/imaging/Pixels.h"
#include "core/library/Library.h"

#include <QGuiApplication>
#include <QScreen>

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t mostWanted = 1024;     ///< Over two screens of the smallest thumbnails.
constexpr std::size_t batchForEachCore = 12; ///< About 5 ms of work, after which what is wanted may have changed.

/// A grid, which may span all screens, asks for twice what it shows, and would load in circles if that did not fit.
qsizetype mostBytes()
{
    qsizetype bytes = 0;
    for (const QScreen* screen : QGuiApplication::screens()) {
        const QSize pixels = screen->size() * screen->devicePixelRatio();
        bytes += 2 * qsizetype{sizeof(QRgb)} * pixels.width() * pixels.height();
    }
    return std::max<qsizetype>(bytes, 48 << 20);
}

} // namespace

ThumbnailCache::ThumbnailCache(Library& library, Messages& messages)
    : m_library(library)
    , m_jobs(messages)
{
}

QImage ThumbnailCache::find(ContentId content, QSize size)
{
    const Request request{content, size};
    const Thumbnail* known = m_thumbnails.object(content);
    if ((!known || known->askedSize != size) && std::ranges::count(m_loading, request) == 0) {
        if (const auto earlier = std::ranges::find(m_wanted, content, &Request::content); earlier != m_wanted.end()) {
            m_wanted.erase(earlier);
        } else if (m_wanted.empty()) { // The rest of this paint joins the first batch.
            QMetaObject::invokeMethod(this, &ThumbnailCache::loadSome, Qt::QueuedConnection);
        }
        m_wanted.push_front(request);
        m_wanted.resize(std::min(m_wanted.size(), mostWanted));
    }
    return known ? known->image : QImage();
}

void ThumbnailCache::retryMissing()
{
    for (const ContentId content : std::exchange(m_missing, {})) {
        m_thumbnails.remove(content);
    }
    emit arrived();
}

void ThumbnailCache::loadSome()
{
    if (!m_loading.empty() || m_wanted.empty()) {
        return;
    }
    while (!m_wanted.empty() && m_loading.size() < batchForEachCore * coreCount()) {
        m_loading.push_back(m_wanted.front());
        m_wanted.pop_front();
    }
    const auto load = [&library = m_library, requests = m_loading](const Job&) {
        std::vector<QImage> images(requests.size());
        parallelFor(requests.size(), [&](std::size_t i) {
            const QImage stored = library.thumbnail(requests[i].content);
            images[i] = readyToPaint(resized(stored, requests[i].size.boundedTo(stored.size())));
        });
        return images;
    };
    const auto store = [this](const std::vector<QImage>& images) {
        m_thumbnails.setMaxCost(mostBytes());
        for (std::size_t i = 0; const auto [content, size] : m_loading) {
            const QImage& image = images[i++];
            m_thumbnails.insert(content, new Thumbnail{image, size}, image.sizeInBytes() + 256);
            if (image.isNull()) {
                m_missing.push_back(content);
            }
        }
        m_loading.clear();
        loadSome();
        emit arrived();
    };
    // The session says what is wrong with the library; a message for each batch would bury that.
    m_jobs.enqueue(load, store, [this, store](const QString&) { store(std::vector<QImage>(m_loading.size())); });
}

QImage readyToPaint(QImage pixels)
{
    pixels.convertTo(pixels.hasAlphaChannel() ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    return pixels;
}

} // namespace tinct
