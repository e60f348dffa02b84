#pragma once

#include <QImage>
#include <QWidget>

#include <functional>

namespace tinct {

/// A picture and its halvings, which paint quickly and smoothly at any zoom. Make a large one inside a job.
struct ImagePyramid {
    ImagePyramid() = default;

    /// Takes pixels as core gives them.
    explicit ImagePyramid(QImage pixels);

    std::vector<QImage> levels; ///< Largest first.
};

/// Shows a picture to fit, with zoom by the wheel or a double click, and pan by dragging. All positions are in pixels
/// of the full picture, however reduced the pixels at hand are.
class ImageView : public QWidget {
    Q_OBJECT

public:
    /// What the left button does.
    enum class Tool { Pan, Region, Pipette };

    /// What is in view, in terms that carry over to a copy of another size.
    struct Framing {
        QPointF center{0.5, 0.5}; ///< As shares of the width and height.
        double zoom = 1;          ///< 1 shows all of the picture.
    };

    /// Paints over the picture, in the widget's coordinates.
    using Overlay = std::function<void(QPainter&, const QTransform& pictureToWidget)>;

    explicit ImageView(QWidget* parent = nullptr);

    /// Keeps the framing. `fullSize` is that of `picture` if it is not given.
    void setPicture(ImagePyramid picture, QSize fullSize = {});
    [[nodiscard]] bool hasPicture() const { return !m_picture.levels.empty(); }

    void setTool(Tool tool);
    void setOverlay(Overlay overlay);

    /// Dims what is outside. Null for none.
    void setRegion(const QRect& region);

    /// With false, the picture always fits, and the wheel is left to the parent.
    void setZoomable(bool zoomable) { m_isZoomable = zoomable; }

    [[nodiscard]] Framing framing() const { return m_framing; }

    /// Does not emit framingChanged(), so two views can follow each other.
    void setFraming(const Framing& framing);

    void zoomBy(double factor);
    void zoomToFit();
    void zoomToActualSize();

    /// Device pixels for each pixel of the full picture.
    [[nodiscard]] double magnification() const;
    [[nodiscard]] QTransform pictureToWidget() const;

signals:
    void framingChanged(const tinct::ImageView::Framing& framing);

    /// Null after a click without a drag.
    void regionDrawn(const QRect& region);
    void colorPicked(QRgb color);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    [[nodiscard]] double fitScale() const;
    [[nodiscard]] Framing limited(Framing framing) const;
    [[nodiscard]] QPointF toPicture(QPointF position) const;
    void zoomAround(QPointF position, double zoom);
    void paintRegion(QPainter& painter, const QRectF& whole) const;

    ImagePyramid m_picture;
    QSize m_fullSize{1, 1};
    Framing m_framing;
    Tool m_tool = Tool::Pan;
    Overlay m_overlay;
    QRect m_region;
    bool m_isZoomable = true;
    QPointF m_pressed;
    Framing m_framingWhenPressed;
};

} // namespace tinct
