#pragma once

#include <QCache>
#include <QImage>
#include <QPalette>
#include <QStaticText>

namespace tinct {

/// One cell of a grid, as it is painted.
struct PhotoTile {
    static constexpr int padding = 6;

    QImage picture;
    QSize shape{4, 3}; ///< Of the full photo.
    QString name;
    QString note;
    int captionHeight = 0;
    bool isSelected = false;
    bool hasFocus = false;
    bool isOffline = false;
};

/// Paints tiles, and keeps their texts laid out, since that would else take most of a frame's time.
class TilePainter {
public:
    void paint(QPainter& painter, const QRect& cell, const PhotoTile& tile, const QPalette& palette);

    /// Where a photo of that shape goes in a cell.
    [[nodiscard]] static QRect frameIn(const QRect& cell, QSize shape, int captionHeight);

private:
    void paintCaption(QPainter& painter, const QRect& rect, const PhotoTile& tile, const QPalette& palette);
    [[nodiscard]] QStaticText line(const QPainter& painter, const QString& text, int width);

    QCache<std::pair<QString, int>, QStaticText> m_lines{2000}; ///< A few screens of them, by their room.
};

void paintHeading(QPainter& painter, const QRect& rect, const QString& title, const QString& detail,
                  const QPalette& palette);

/// A short label that is legible on any picture, with its top left corner at `corner`.
void paintBadge(QPainter& painter, QPoint corner, const QString& text);

/// The largest rectangle of that shape in the middle of `box`.
[[nodiscard]] QRect fitted(QSize shape, const QRect& box);

} // namespace tinct
