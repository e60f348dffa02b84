#include "ui/match/MatchCanvas.h"

#include "ui/widgets/controls/Controls.h"

#include <QPainter>
#include <QPainterPath>

namespace tinct {
namespace {

/// With a dark edge, so that it shows on any picture.
void paintStroke(QPainter& painter, const QPainterPath& path, const QColor& color, qreal width)
{
    painter.strokePath(path, QPen(QColor(0, 0, 0, 110), width + 1.5));
    painter.strokePath(path, QPen(color, width));
}

} // namespace

MatchCanvas::MatchCanvas(QWidget* parent)
    : QWidget(parent)
    , m_example(new ImageView)
    , m_result(new ImageView)
{
    m_example->setAccessibleName(tr("Your example"));
    m_result->setAccessibleName(tr("The result"));
    for (ImageView* view : {m_example, m_result}) {
        view->setOverlay([this, view](QPainter& painter, const QTransform&) { paintMarks(painter, *view); });
        connect(view, &ImageView::framingChanged, this, qOverload<>(&QWidget::update));
    }
    setLayout(row({m_example, m_result}, 0));
}

void MatchCanvas::setExplanation(Explanation explanation, QSize exampleSize, QSize resultSize)
{
    m_explanation = std::move(explanation);
    m_exampleSize = exampleSize;
    m_resultSize = resultSize;
    update();
}

void MatchCanvas::setLayers(const Layers& layers)
{
    m_layers = layers;
    update();
}

/// Each view paints all the marks in the canvas's coordinates and shows its part, so lines run on from one to the
/// other.
void MatchCanvas::paintMarks(QPainter& painter, const ImageView& view) const
{
    const auto fromUnitSquare = [](const ImageView& side, QSize size) {
        return QTransform::fromScale(size.width(), size.height()) * side.pictureToWidget()
             * QTransform::fromTranslate(side.x(), side.y());
    };
    const QTransform left = fromUnitSquare(*m_example, m_exampleSize);
    const QTransform right = fromUnitSquare(*m_result, m_resultSize);
    const bool isResult = &view == m_result;
    painter.translate(-view.pos());

    QPainterPath circle;
    circle.addEllipse(QPointF(), 1, 1);
    const std::vector<MatchedEllipses>& matches = m_explanation.matches;
    for (const MatchedEllipses& match : std::span(matches).first(std::min(matches.size(), mostDrawn))) {
        const QPointF place = match.inExample.map(QPointF());
        // The hue follows the place in the example, so that a pair can be told without following its line.
        const QColor color = QColor::fromHsvF(static_cast<float>(std::clamp(0.85 * place.y(), 0.0, 1.0)), 0.65F, 1);
        const QLineF line(left.map(place), (match.inResult * right).map(QPointF()));
        if (m_layers.lines && m_example->geometry().contains(line.p1().toPoint())
            && m_result->geometry().contains(line.p2().toPoint())) {
            painter.setPen(QPen(faded(color, 0.6F), 1));
            painter.drawLine(line);
        }
        if (m_layers.ellipses) {
            paintStroke(painter, (isResult ? match.inResult * right : match.inExample * left).map(circle), color, 1.25);
        }
    }
    if (m_layers.outline && isResult && !m_explanation.outline.isEmpty()) {
        QPainterPath outline;
        outline.addPolygon(right.map(m_explanation.outline));
        outline.closeSubpath();
        paintStroke(painter, outline, QColor(255, 214, 0), 2.5);
    }
}

} // namespace tinct
