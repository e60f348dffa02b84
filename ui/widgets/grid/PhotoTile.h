#pragma once

#include <QImage>
#include <QPalette>

namespace tinct {

/// One cell of a grid, as it is painted.
struct PhotoTile {
    static constexpr int padding = 6;

    QImage picture;
    QSize shape{4, 3}; ///< Of the full photo, for the placeholder.
    QString name;
    QString note;
    QString badge;
    int captionHeight = 0;
    bool isSelected = false;
    bool hasFocus = false;
    bool isDimmed = false;
};

void paintTile(QPainter& painter, const QRect& cell, const PhotoTile& tile, const QPalette& palette);

void paintHeading(QPainter& painter, const QRect& rect, const QString& title, const QString& detail,
                  const QPalette& palette);

/// A short label that is legible on any picture, with its top left corner at `corner`.
void paintBadge(QPainter& painter, QPoint corner, const QString& text);

/// The largest rectangle of that shape in the middle of `box`.
[[nodiscard]] QRect fitted(QSize shape, const QRect& box);

} // namespace tinct
