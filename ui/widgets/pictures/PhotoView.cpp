#include "ui/widgets/pictures/PhotoView.h"

#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/grid/PhotoTile.h"

#include <QPainter>

namespace tinct {
namespace {

/// Covers a 100-megapixel photo, and holds a view to about 500 MB.
constexpr int longestSide = 12'000;

} // namespace

PhotoView::PhotoView(LibrarySession& session, QWidget* parent)
    : ImageView(parent)
    , m_session(session)
    , m_jobs(session.messages())
{
}

void PhotoView::setPhoto(const Photo& photo)
{
    if (m_photo && m_photo->id == photo.id && m_photo->content == photo.content && m_photo->online == photo.online) {
        return;
    }
    m_photo = photo;
    m_sideAsked = longestSide; // Until the thumbnail is here, the picture on show is the last photo's.
    m_sideShown = 0;
    m_isUnreadable = false;
    setAccessibleName(fileNameText(photo.path));
    m_jobs.run([&library = m_session.library(),
                content = photo.content](const Job&) { return ImagePyramid(library.thumbnail(content)); },
               [this](ImagePyramid thumbnail) {
                   m_sideAsked = 0;
                   setPicture(std::move(thumbnail), m_photo->info.size);
               });
}

void PhotoView::clear()
{
    m_jobs.cancel();
    m_photo.reset();
    m_sideShown = 0;
    m_isUnreadable = false;
    setPicture({});
}

void PhotoView::paintEvent(QPaintEvent* event)
{
    readEnough();
    ImageView::paintEvent(event);
    if (m_isUnreadable) {
        QPainter painter(this);
        paintBadge(painter, {8, 8}, tr("Preview only: the original cannot be read"));
    }
}

void PhotoView::readEnough()
{
    if (!m_photo || m_isUnreadable) {
        return;
    }
    const int full = std::min(std::max(m_photo->info.size.width(), m_photo->info.size.height()), longestSide);
    const int needed =
        std::min(full, qCeil(std::max(m_photo->info.size.width(), m_photo->info.size.height()) * magnification()));
    if (needed <= m_sideAsked) {
        return;
    }
    // Whoever zooms in will zoom further, and a window that is being resized should not cause a read for each pixel.
    const int side = m_sideAsked = framing().zoom > 1 ? full : std::min(full, needed * 5 / 4);
    m_jobs.run(
        [&library = m_session.library(), path = m_photo->path, side](const Job& job) {
            return ImagePyramid(library.readFile(path, {side, std::min(2 * side, longestSide)}, job).picture.pixels);
        },
        [this, side](ImagePyramid picture) {
            m_sideShown = side;
            setPicture(std::move(picture), m_photo->info.size);
        },
        [this](const QString& reason) {
            m_isUnreadable = true;
            setAccessibleDescription(reason);
            update();
        });
}

} // namespace tinct
