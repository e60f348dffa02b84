#include "ui/widgets/charts/ColorStrip.h"

#include "core/color/ColorExport.h"
#include "ui/models/JobRunner.h"
#include "ui/models/Messages.h"
#include "ui/models/PictureColors.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Dialogs.h"
#include "ui/widgets/look/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace tinct {

ColorStrip::ColorStrip(const QString& name, int height, QWidget* parent)
    : QWidget(parent)
{
    setAccessibleName(name);
    setFixedHeight(height);
    setMouseTracking(true);
    setCursor(Qt::PointingHandCursor);
}

void ColorStrip::setColors(std::vector<ColorShare> colors)
{
    m_colors = std::move(colors);
    QStringList spoken;
    for (const ColorShare& color : std::span(m_colors).first(std::min<std::size_t>(m_colors.size(), 8))) {
        spoken.append(toHex(color.color) + u' ' + percentText(color.share));
    }
    setAccessibleDescription(spoken.join(QStringLiteral(", ")));
    update();
}

void ColorStrip::paintEvent(QPaintEvent*)
{
    QImage band(qRound(width() * devicePixelRatio()), 1, QImage::Format_ARGB32_Premultiplied);
    band.fill(faded(palette().color(role::text), 0.05F));
    double end = 0;
    int x = 0;
    for (const auto [color, share] : m_colors) {
        for (end += share; x < std::min(band.width(), qRound(end * band.width())); ++x) {
            band.setPixel(x, 0, toQRgb(color));
        }
    }
    QBrush fill(band);
    fill.setTransform(QTransform::fromScale(1 / devicePixelRatio(), 1));
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect(), 4, 4);
    paintCard(painter, rect(), Qt::transparent, faded(palette().color(role::text), 0.15F), 4);
}

void ColorStrip::mouseMoveEvent(QMouseEvent* event)
{
    const ColorShare* found = colorAt(event->position().x());
    setToolTip(found ? QStringLiteral("%1 · %2").arg(colorText(found->color), percentText(found->share)) : QString());
}

void ColorStrip::mousePressEvent(QMouseEvent* event)
{
    if (const ColorShare* found = colorAt(event->position().x()); found && event->button() == Qt::LeftButton) {
        emit colorPicked(toQRgb(found->color));
    }
}

const ColorShare* ColorStrip::colorAt(double x) const
{
    for (const ColorShare& color : m_colors) {
        if (x -= color.share * width(); x < 0) {
            return &color;
        }
    }
    return nullptr;
}

void askToExportColors(QWidget* parent, JobRunner& jobs, Messages& messages, std::vector<ColorShare> colors,
                       const QString& title)
{
    askWhereToSave(parent, ColorStrip::tr("Export colors"), title,
                   {ColorStrip::tr("GIMP palette (*.gpl)"), ColorStrip::tr("Style sheet (*.css)"),
                    ColorStrip::tr("Picture (*.png)")},
                   [&jobs, &messages, colors = std::move(colors), title](const Path& file) {
                       jobs.enqueue(
                           [=](const Job&) { exportColors(colors, title, file); },
                           [&messages, file] { messages.inform(ColorStrip::tr("Saved %1").arg(toText(file))); });
                   });
}

} // namespace tinct
