#include "ui/palette/PaletteCharts.h"

#include "ui/widgets/controls/Controls.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>
#include <numeric>

namespace tinct {
namespace {

constexpr float labReach = 110; ///< sRGB lies within this distance along a* and b*.

QColor colorOf(const PaletteEntry& entry)
{
    return toQRgb(toRgb(entry.lab));
}

} // namespace

PaletteChart::PaletteChart(const QString& name)
{
    setAccessibleName(name);
    setMouseTracking(true);
    setMinimumSize(160, 160);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void PaletteChart::setEntries(std::vector<PaletteEntry> entries)
{
    m_entries = std::move(entries);
    setMarked(-1);
}

void PaletteChart::setMarked(int entry)
{
    m_marked = entry;
    setCursor(entry < 0 ? Qt::ArrowCursor : Qt::PointingHandCursor);
    update();
}

void PaletteChart::paintMark(QPainter& painter, qreal radius) const
{
    if (m_marked >= 0) {
        const QRectF place = placeOf(m_marked);
        paintCard(painter, place + (QMarginsF() + 3), palette().color(role::canvas), palette().color(role::text),
                  radius);
        paintCard(painter, place, colorOf(m_entries[m_marked]), {}, radius);
    }
}

void PaletteChart::mouseMoveEvent(QMouseEvent* event)
{
    if (const int entry = entryAt(event->position()); entry != m_marked) {
        emit pointedAt(entry);
    }
}

void PaletteChart::mousePressEvent(QMouseEvent* event)
{
    if (const int entry = entryAt(event->position()); entry >= 0 && event->button() == Qt::LeftButton) {
        emit colorPicked(colorOf(m_entries[entry]).rgb());
    }
}

void PaletteChart::leaveEvent(QEvent*)
{
    emit pointedAt(-1);
}

int PaletteChart::entryAt(QPointF position) const
{
    int nearest = -1;
    double least = std::numeric_limits<double>::max();
    for (int entry = 0; entry < std::ssize(m_entries); ++entry) {
        const QRectF place = placeOf(entry) + (QMarginsF() + 3);
        if (const double distance = QLineF(position, place.center()).length();
            place.contains(position) && distance < least) {
            nearest = entry;
            least = distance;
        }
    }
    return nearest;
}

SwatchChart::SwatchChart()
    : PaletteChart(tr("Swatches"))
{
}

int SwatchChart::columnsFor(std::size_t count)
{
    return qCeil(std::sqrt(count));
}

QRectF SwatchChart::placeOf(int entry) const
{
    const auto count = static_cast<double>(entries().size());
    const int columns = columnsFor(entries().size());
    const double across = (width() + 2.0) / columns;
    const double down = (height() + 2.0) / std::ceil(count / columns);
    const auto [line, column] = std::div(entry, columns);
    return {QPointF(qRound(column * across), qRound(line * down)),
            QPointF(qRound((column + 1) * across) - 2, qRound((line + 1) * down) - 2)};
}

void SwatchChart::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    for (int entry = 0; entry < std::ssize(entries()); ++entry) {
        paintCard(painter, placeOf(entry), colorOf(entries()[entry]), {}, 2);
    }
    paintMark(painter, 2);
}

LabChart::LabChart()
    : PaletteChart(tr("The a*b* plane"))
{
    setFont(fontFor(TextStyle::Small));
}

void LabChart::setOther(std::vector<Lab> colors)
{
    m_other = std::move(colors);
    update();
}

QPointF LabChart::pointOf(float a, float b) const
{
    return QRectF(rect()).center() + QPointF(a, -b) * std::min(width(), height()) / (2 * labReach);
}

QRectF LabChart::placeOf(int entry) const
{
    const PaletteEntry& color = entries()[entry];
    const double radius = std::min(2.5 + 45 * std::sqrt(color.share), 14.0);
    return QRectF(pointOf(color.lab.a, color.lab.b), QSizeF(0, 0)) + (QMarginsF() + radius);
}

void LabChart::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintCard(painter, rect(), palette().color(role::chrome));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(role::line));
    painter.drawLine(QLineF(0, height() / 2.0, width(), height() / 2.0));
    painter.drawLine(QLineF(width() / 2.0, 0, width() / 2.0, height()));
    for (const float chroma : {25.0F, 50.0F, 75.0F, 100.0F}) {
        painter.drawEllipse(QRectF(pointOf(-chroma, chroma), pointOf(chroma, -chroma)));
    }
    painter.setPen(palette().color(role::muted));
    const QRect labels = rect() - (QMargins() + 6);
    const QRect above = labels.adjusted(0, 0, 0, -height() / 2 + 4);
    const QRect right = labels.adjusted(width() / 2, 0, 0, 0);
    painter.drawText(above, Qt::AlignLeft | Qt::AlignBottom, tr("−a* green"));
    painter.drawText(above, Qt::AlignRight | Qt::AlignBottom, tr("+a* red"));
    painter.drawText(right, Qt::AlignTop, tr("+b* yellow"));
    painter.drawText(right, Qt::AlignBottom, tr("−b* blue"));

    std::vector<int> largestFirst(entries().size());
    std::iota(largestFirst.begin(), largestFirst.end(), 0);
    std::ranges::sort(largestFirst, std::greater(), [this](int entry) { return entries()[entry].share; });
    painter.setPen(QPen(QColor(128, 128, 128, 110), 0.75));
    for (const int entry : largestFirst) {
        painter.setBrush(colorOf(entries()[entry]));
        painter.drawEllipse(placeOf(entry));
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(faded(palette().color(role::text), 0.6F));
    for (const Lab color : m_other) {
        painter.drawEllipse(pointOf(color.a, color.b), 2, 2);
    }
    paintMark(painter, 20);
}

} // namespace tinct
