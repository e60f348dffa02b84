#include "ui/widgets/charts/ScoreBreakdown.h"

#include "core/library/searching/Explanation.h"
#include "ui/widgets/look/Theme.h"

#include <QPainter>

namespace tinct {
namespace {

QString pointsText(float part)
{
    const int points = qRound(100 * part);
    return (points < 0 ? QStringLiteral("−%L1") : QStringLiteral("+%L1")).arg(std::abs(points));
}

} // namespace

ScoreBreakdown::ScoreBreakdown(QWidget* parent)
    : QWidget(parent)
{
    setAccessibleName(tr("Parts of the score"));
    setToolTip(
        tr("Color: how alike the colors are.\nFeatures: small details that look the same.\nGeometry: those "
           "details being in the same arrangement.\nOther: being the same file, or like other matches or examples."));
    setFixedHeight(4 * (fontMetrics().height() + 4));
}

void ScoreBreakdown::setExplanation(const Explanation& explanation)
{
    m_parts = {{tr("Color"), explanation.color},
               {tr("Features"), explanation.features},
               {tr("Geometry"), explanation.geometry}};
    if (qRound(100 * explanation.others) != 0) {
        m_parts.emplace_back(tr("Other"), explanation.others);
    }
    QStringList spoken;
    for (const auto& [name, part] : m_parts) {
        spoken.append(name + u' ' + pointsText(part));
    }
    setAccessibleDescription(spoken.join(QStringLiteral(", ")));
    update();
}

void ScoreBreakdown::paintEvent(QPaintEvent*)
{
    int nameWidth = 0;
    for (const auto& [name, part] : m_parts) {
        nameWidth = std::max(nameWidth, fontMetrics().horizontalAdvance(name) + metrics::margin);
    }
    const int pointsWidth = fontMetrics().horizontalAdvance(pointsText(1)) + metrics::gap;
    QPainter painter(this);
    QRectF line(0, 0, width(), height() / 4.0);
    for (const auto& [name, part] : m_parts) {
        painter.setPen(palette().color(role::muted));
        painter.drawText(line, Qt::AlignVCenter, name);
        painter.setPen(palette().color(role::text));
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, pointsText(part));
        QRectF track(nameWidth, line.center().y() - 2, width() - nameWidth - pointsWidth, 4);
        paintCard(painter, track, faded(palette().color(role::text), 0.12F), {}, 2);
        track.setWidth(track.width() * std::clamp(part, 0.0F, 1.0F));
        paintCard(painter, track, palette().color(role::accent), {}, 2);
        line.translate(0, line.height());
    }
}

} // namespace tinct
