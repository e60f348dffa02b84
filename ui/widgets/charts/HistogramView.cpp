#include "ui/widgets/charts/HistogramView.h"

#include "ui/models/PictureColors.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Controls.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace tinct {
namespace {

constexpr float smallestShare = 0.001F;

} // namespace

HistogramView::HistogramView(QWidget* parent)
    : QWidget(parent)
{
    setAccessibleName(tr("Color histogram"));
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setFixedHeight(132);
    setFont(fontFor(TextStyle::Small));
}

void HistogramView::setHistograms(const Palette& colors, const ColorHistogram& upper, const ColorHistogram& lower)
{
    m_isComparing = !lower.empty();
    m_bars.clear();
    for (const int index : perceptualOrder(colors)) {
        const Bar bar{index, toRgb(colors.colors()[index]), upper[index], m_isComparing ? lower[index] : 0};
        if (std::max(bar.upper, bar.lower) >= smallestShare) {
            m_bars.push_back(bar);
        }
    }
    m_pointed = -1;
    update();
}

void HistogramView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const QRect card = rect().adjusted(0, 0, 0, -fontMetrics().height() - 3);
    // On a middle gray, black bars and white ones both show.
    paintCard(painter, card, faded(Qt::gray, 0.2F), {}, 4);
    const QRectF plot = card - (QMargins() + 4);
    float tallest = smallestShare;
    for (const Bar& bar : m_bars) {
        tallest = std::max({tallest, bar.upper, bar.lower});
    }
    const double base = m_isComparing ? plot.center().y() : plot.bottom();
    // On a square-root scale, or one dominant color would flatten all the others.
    const auto heightOf = [&](float share) { return (base - plot.top()) * std::sqrt(share / tallest); };
    const double step = plot.width() / std::max<qsizetype>(1, std::ssize(m_bars));
    for (int i = 0; const Bar& bar : m_bars) {
        const double left = plot.left() + i * step;
        const double width = step - (step > 5 ? 1 : 0);
        if (i++ == m_pointed) {
            painter.fillRect(QRectF(left, card.top(), width, card.height()), faded(palette().color(role::text), 0.2F));
        }
        painter.fillRect(QRectF(left, base - heightOf(bar.upper), width, heightOf(bar.upper)),
                         QColor(toQRgb(bar.color)));
        painter.fillRect(QRectF(left, base + 1, width, heightOf(bar.lower)), QColor(toQRgb(bar.color)));
    }
    painter.setPen(palette().color(m_pointed < 0 ? role::muted : role::text));
    painter.drawText(rect(), Qt::AlignBottom, fontMetrics().elidedText(readout(), Qt::ElideRight, width()));
}

QString HistogramView::readout() const
{
    if (m_pointed < 0) {
        return m_isComparing ? tr("This photo above, your example below")
                             : tr("Point at a bar, or click to search for it");
    }
    const Bar& bar = m_bars[m_pointed];
    const QString own = QStringLiteral("%1 · %2").arg(colorText(bar.color), percentText(bar.upper));
    return m_isComparing ? tr("%1 · example %2").arg(own, percentText(bar.lower)) : own;
}

void HistogramView::pointAt(int bar)
{
    if (std::exchange(m_pointed, bar) != bar) {
        setAccessibleDescription(readout());
        update();
        emit colorPointedAt(bar < 0 ? -1 : m_bars[bar].index);
    }
}

void HistogramView::mouseMoveEvent(QMouseEvent* event)
{
    const auto count = static_cast<int>(m_bars.size());
    pointAt(std::min(std::max(0, qFloor((event->position().x() - 4) * count / (width() - 8))), count - 1));
}

void HistogramView::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
    if (m_pointed >= 0 && event->button() == Qt::LeftButton) {
        emit colorPicked(toQRgb(m_bars[m_pointed].color));
    }
}

void HistogramView::leaveEvent(QEvent*)
{
    pointAt(-1);
}

void HistogramView::focusOutEvent(QFocusEvent*)
{
    pointAt(-1);
}

void HistogramView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        pointAt(std::min(std::max(0, m_pointed + (event->key() == Qt::Key_Left ? -1 : 1)),
                         static_cast<int>(m_bars.size()) - 1));
    } else if (event->key() == Qt::Key_Return && m_pointed >= 0) {
        emit colorPicked(toQRgb(m_bars[m_pointed].color));
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace tinct
