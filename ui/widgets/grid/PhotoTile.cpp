#include "ui/widgets/grid/PhotoTile.h"

#include "ui/widgets/controls/Controls.h"

#include <QPainter>

namespace tinct {
namespace {

constexpr QMargins tilePadding(PhotoTile::padding, PhotoTile::padding, PhotoTile::padding, PhotoTile::padding);

QStaticText laidOut(const QPainter& painter, const QString& text)
{
    QStaticText line(text);
    line.setTextFormat(Qt::PlainText);
    line.prepare(painter.combinedTransform(), painter.font());
    return line;
}

void paintPill(QPainter& painter, QPoint corner, const QStaticText& text)
{
    constexpr QMargins inset(6, 2, 6, 2);
    const QRect inner(corner + QPoint(inset.left(), inset.top()), text.size().toSize());
    paintCard(painter, inner + inset, QColor(0, 0, 0, 175), {}, 4);
    painter.setPen(Qt::white);
    painter.drawStaticText(inner.topLeft(), text);
}

} // namespace

void TilePainter::paint(QPainter& painter, const QRect& cell, const PhotoTile& tile, const QPalette& palette)
{
    if (tile.isSelected || tile.hasFocus) {
        paintCard(painter, cell.adjusted(1, 1, -1, -1), faded(palette.color(role::accent), tile.isSelected ? 0.16F : 0),
                  palette.color(role::accent));
    }
    const QRect frame = frameIn(cell, tile.shape, tile.captionHeight);
    if (tile.picture.isNull() || tile.picture.hasAlphaChannel()) {
        painter.fillRect(frame, faded(palette.color(role::text), 0.07F));
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(frame, tile.picture);
    painter.setFont(fontFor(TextStyle::Small));
    if (tile.isOffline) {
        paintPill(painter, frame.topLeft() + QPoint(4, 4), line(painter, QObject::tr("Offline"), cell.width()));
    }
    if (tile.captionHeight > 0) {
        paintCaption(painter, cell - tilePadding, tile, palette);
    }
}

QRect TilePainter::frameIn(const QRect& cell, QSize shape, int captionHeight)
{
    return fitted(shape, (cell - tilePadding).adjusted(0, 0, 0, -captionHeight));
}

/// In the middle of the bottom of `rect`.
void TilePainter::paintCaption(QPainter& painter, const QRect& rect, const PhotoTile& tile, const QPalette& palette)
{
    const QStaticText note = line(painter, tile.note, rect.width());
    const int noteWidth = tile.note.isEmpty() ? 0 : qCeil(note.size().width()) + metrics::gap;
    const QStaticText name = line(painter, tile.name, rect.width() - noteWidth);
    const int nameWidth = qCeil(name.size().width());
    const QPoint start(rect.left() + std::max(0, (rect.width() - nameWidth - noteWidth) / 2),
                       rect.bottom() + 1 - painter.fontMetrics().height());
    painter.setPen(palette.color(tile.isSelected ? role::text : role::muted));
    painter.drawStaticText(start, name);
    painter.setPen(palette.color(role::text));
    painter.drawStaticText(start + QPoint(nameWidth + metrics::gap, 0), note);
}

QStaticText TilePainter::line(const QPainter& painter, const QString& text, int width)
{
    const std::pair key(text, width);
    if (!m_lines.contains(key)) {
        m_lines.insert(
            key, new QStaticText(laidOut(painter, painter.fontMetrics().elidedText(text, Qt::ElideMiddle, width))));
    }
    return *m_lines.object(key);
}

void paintHeading(QPainter& painter, const QRect& rect, const QString& title, const QString& detail,
                  const QPalette& palette)
{
    QRect rest = rect.adjusted(PhotoTile::padding, 0, -PhotoTile::padding, 0);
    for (const auto& [text, style] : {std::pair(title, TextStyle::Heading), std::pair(detail, TextStyle::Muted)}) {
        painter.setFont(fontFor(style));
        painter.setPen(palette.color(style == TextStyle::Muted ? role::muted : role::text));
        const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideRight, rest.width());
        painter.drawText(rest, Qt::AlignVCenter | Qt::TextSingleLine, shown);
        rest.setLeft(rest.left() + painter.fontMetrics().horizontalAdvance(shown) + metrics::gap);
    }
    if (rest.width() > metrics::gap) { // A rule shows how far the section reaches.
        painter.fillRect(rest.left(), rest.center().y() + 1, rest.width(), 1, palette.color(role::line));
    }
}

void paintBadge(QPainter& painter, QPoint corner, const QString& text)
{
    painter.setFont(fontFor(TextStyle::Small));
    paintPill(painter, corner, laidOut(painter, text));
}

QRect fitted(QSize shape, const QRect& box)
{
    const QSize size = shape.scaled(box.size(), Qt::KeepAspectRatio).expandedTo({1, 1});
    return {box.topLeft() + QPoint(box.width() - size.width(), box.height() - size.height()) / 2, size};
}

} // namespace tinct
