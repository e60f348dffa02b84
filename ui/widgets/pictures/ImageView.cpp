#include "ui/widgets/pictures/ImageView.h"

#include "core/imaging/Pixels.h"
#include "ui/models/ThumbnailCache.h"
#include "ui/widgets/look/Theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace tinct {
namespace {

constexpr int smallestLevel = 128;
constexpr double mostMagnification = 16;
constexpr double mostEnlargementToFit = 3; ///< An icon that fills the screen helps nobody.
constexpr int shortestDrag = 6;

} // namespace

ImagePyramid::ImagePyramid(QImage pixels)
{
    while (!pixels.isNull()) {
        const int half = std::max(pixels.width(), pixels.height()) / 2;
        levels.push_back(readyToPaint(std::exchange(pixels, half < smallestLevel ? QImage() : shrunk(pixels, half))));
    }
}

ImageView::ImageView(QWidget* parent)
    : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ImageView::setPicture(ImagePyramid picture, QSize fullSize)
{
    m_picture = std::move(picture);
    m_fullSize = !fullSize.isEmpty() ? fullSize : hasPicture() ? m_picture.levels.front().size() : QSize(1, 1);
    update();
}

void ImageView::setTool(Tool tool)
{
    m_tool = tool;
    setFraming(m_framing);
}

void ImageView::setOverlay(Overlay overlay)
{
    m_overlay = std::move(overlay);
    update();
}

void ImageView::setRegion(const QRect& region)
{
    m_region = region;
    update();
}

void ImageView::setFraming(const Framing& framing)
{
    m_framing = limited(framing);
    setCursor(m_tool != Tool::Pan ? Qt::CrossCursor : m_framing.zoom > 1 ? Qt::OpenHandCursor : Qt::ArrowCursor);
    update();
}

void ImageView::zoomBy(double factor)
{
    zoomAround(QRectF(rect()).center(), m_framing.zoom * factor);
}

void ImageView::zoomToFit()
{
    zoomAround({}, 1);
}

void ImageView::zoomToActualSize()
{
    zoomBy(1 / magnification());
}

double ImageView::magnification() const
{
    return fitScale() * m_framing.zoom * devicePixelRatio();
}

QTransform ImageView::pictureToWidget() const
{
    const Framing shown = limited(m_framing);
    const double scale = fitScale() * shown.zoom;
    return QTransform::fromTranslate(std::round(width() / 2.0 - shown.center.x() * m_fullSize.width() * scale),
                                     std::round(height() / 2.0 - shown.center.y() * m_fullSize.height() * scale))
        .scale(scale, scale);
}

double ImageView::fitScale() const
{
    return std::min({std::max(1.0, 1.0 * width()) / m_fullSize.width(),
                     std::max(1.0, 1.0 * height()) / m_fullSize.height(), mostEnlargementToFit});
}

/// Keeps the picture's edges from coming into the view on a side where it could fill it.
ImageView::Framing ImageView::limited(Framing framing) const
{
    const double actualSize = 1 / (fitScale() * devicePixelRatio());
    framing.zoom = std::clamp(framing.zoom, std::min(1.0, actualSize), mostMagnification * actualSize);
    const auto limit = [&](double center, int view, int picture) {
        const double half = std::min(0.5, view / (2 * picture * fitScale() * framing.zoom));
        return std::clamp(center, half, 1 - half);
    };
    framing.center = {limit(framing.center.x(), width(), m_fullSize.width()),
                      limit(framing.center.y(), height(), m_fullSize.height())};
    return framing;
}

QPointF ImageView::toPicture(QPointF position) const
{
    return pictureToWidget().inverted().map(position);
}

void ImageView::zoomAround(QPointF position, double zoom)
{
    zoom = limited({.zoom = zoom}).zoom;
    const QPointF center = toPicture(position) - (position - QRectF(rect()).center()) / (fitScale() * zoom);
    setFraming({{center.x() / m_fullSize.width(), center.y() / m_fullSize.height()}, zoom});
    emit framingChanged(m_framing);
}

void ImageView::paintEvent(QPaintEvent*)
{
    if (!hasPicture()) {
        return;
    }
    const QRectF whole = pictureToWidget().mapRect(QRectF({}, m_fullSize));
    const double wanted = whole.width() * devicePixelRatio();
    const auto level = std::find_if(m_picture.levels.rbegin(), m_picture.levels.rend() - 1,
                                    [&](const QImage& image) { return image.width() >= wanted; });
    QPainter painter(this);
    if (level->hasAlphaChannel()) {
        painter.fillRect(whole, faded(palette().color(role::text), 0.07F));
    }
    // Far in, a photographer wants to see the pixels themselves.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, magnification() < 4 || level->size() != m_fullSize);
    painter.drawImage(whole, *level);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!m_region.isNull()) {
        paintRegion(painter, whole);
    }
    if (m_overlay) {
        m_overlay(painter, pictureToWidget());
    }
}

void ImageView::paintRegion(QPainter& painter, const QRectF& whole) const
{
    const QRectF region = pictureToWidget().mapRect(QRectF(m_region));
    QPainterPath outside;
    outside.addRect(whole);
    outside.addRect(region);
    painter.fillPath(outside, QColor(0, 0, 0, 140));
    painter.setPen(QPen(Qt::white, 1.5));
    painter.drawRect(region);
}

void ImageView::mousePressEvent(QMouseEvent* event)
{
    m_pressed = event->position();
    m_framingWhenPressed = limited(m_framing);
}

void ImageView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF moved = event->position() - m_pressed;
    if (!hasPicture() || !(event->buttons() & (Qt::LeftButton | Qt::MiddleButton))) {
        return;
    }
    if (m_tool == Tool::Region && event->buttons().testFlag(Qt::LeftButton)) {
        if (moved.manhattanLength() >= shortestDrag) {
            setRegion(QRectF(toPicture(m_pressed), toPicture(event->position())).normalized().toAlignedRect()
                      & QRect({}, m_fullSize));
        }
    } else if (m_isZoomable) {
        const QSizeF shown = QSizeF(m_fullSize) * fitScale() * m_framing.zoom;
        setFraming({m_framingWhenPressed.center - QPointF(moved.x() / shown.width(), moved.y() / shown.height()),
                    m_framing.zoom});
        emit framingChanged(m_framing);
    }
}

void ImageView::mouseReleaseEvent(QMouseEvent* event)
{
    if (!hasPicture() || event->button() != Qt::LeftButton) {
        return;
    }
    const bool isClick = (event->position() - m_pressed).manhattanLength() < shortestDrag;
    if (m_tool == Tool::Region) {
        setRegion(isClick ? QRect() : m_region);
        emit regionDrawn(QRect(m_region));
    } else if (m_tool == Tool::Pipette && isClick) {
        const QImage& pixels = m_picture.levels.front();
        const QPointF place = toPicture(event->position()) * pixels.width() / m_fullSize.width();
        if (const QPoint pixel(qFloor(place.x()), qFloor(place.y()));
            pixels.valid(pixel) && qAlpha(pixels.pixel(pixel)) > 0) {
            emit colorPicked(pixels.pixelColor(pixel).rgb());
        }
    }
}

void ImageView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (m_isZoomable && m_tool == Tool::Pan) {
        zoomAround(event->position(), m_framing.zoom == 1 ? std::max(2.0, 1 / magnification()) : 1);
    }
    mousePressEvent(event);
}

void ImageView::wheelEvent(QWheelEvent* event)
{
    event->setAccepted(m_isZoomable);
    if (m_isZoomable) {
        const double zoom = m_framing.zoom * std::pow(1.25, event->angleDelta().y() / 120.0);
        zoomAround(event->position(), std::max(zoom, std::min(1.0, m_framing.zoom)));
    }
}

} // namespace tinct
