#include "ui/widgets/grid/PhotoTile.h"

#include "ui/widgets/controls/Controls.h"

#include <QPainter>

namespace tinct {
namespace {

void paintCaption(QPainter& painter, const QRect& rect, const PhotoTile& tile, const QPalette& palette)
{
    painter.setFont(fontFor(TextStyle::Small));
    const QFontMetrics font = painter.fontMetrics();
    const QString note = font.elidedText(tile.note, Qt::ElideRight, rect.width());
    const int noteWidth = note.isEmpty() ? 0 : font.horizontalAdvance(note) + metrics::gap;
    const QString name = font.elidedText(tile.name, Qt::ElideMiddle, rect.width() - noteWidth);
    const int inset = std::max(0, (rect.width() - font.horizontalAdvance(name) - noteWidth) / 2);
    const QRect line = rect.adjusted(inset, 0, -inset, 0);
    painter.setPen(palette.color(tile.isSelected ? role::text : role::muted));
    painter.drawText(line, Qt::AlignLeft | Qt::AlignBottom | Qt::TextSingleLine | Qt::TextDontClip, name);
    painter.setPen(palette.color(role::text));
    painter.drawText(line, Qt::AlignRight | Qt::AlignBottom | Qt::TextSingleLine, note);
}

} // namespace

void paintTile(QPainter& painter, const QRect& cell, const PhotoTile& tile, const QPalette& palette)
{
    if (tile.isSelected || tile.hasFocus) {
        paintCard(painter, cell.adjusted(1, 1, -1, -1), faded(palette.color(role::accent), tile.isSelected ? 0.16F : 0),
                  palette.color(role::accent));
    }
    const QRect inner = cell - QMargins(PhotoTile::padding, PhotoTile::padding, PhotoTile::padding, PhotoTile::padding);
    const QRect box = inner.adjusted(0, 0, 0, -tile.captionHeight);
    const QRect frame = fitted(tile.picture.isNull() ? tile.shape : tile.picture.size(), box);

    if (tile.picture.isNull() || tile.picture.hasAlphaChannel()) {
        painter.fillRect(frame, faded(palette.color(role::text), 0.07F));
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setOpacity(tile.isDimmed ? 0.35 : 1);
    painter.drawImage(frame, tile.picture);
    painter.setOpacity(1);

    if (!tile.badge.isEmpty()) {
        paintBadge(painter, frame.topLeft() + QPoint(4, 4), tile.badge);
    }
    if (tile.captionHeight > 0) {
        paintCaption(painter, inner.adjusted(0, box.height(), 0, 0), tile, palette);
    }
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
    const QRect pill(corner, painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(12, 4));
    paintCard(painter, pill, QColor(0, 0, 0, 175), {}, 4);
    painter.setPen(Qt::white);
    painter.drawText(pill, Qt::AlignCenter | Qt::TextSingleLine, text);
}

QRect fitted(QSize shape, const QRect& box)
{
    const QSize size = shape.scaled(box.size(), Qt::KeepAspectRatio).expandedTo({1, 1});
    return {box.topLeft() + QPoint(box.width() - size.width(), box.height() - size.height()) / 2, size};
}

} // namespace tinct
