#include "ui/widgets/look/Icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace tinct {
namespace {

/// SVG path data on a 16 x 16 grid.
const char* outlineOf(Glyph glyph)
{
    switch (glyph) {
    case Glyph::None:
        break;
    case Glyph::Add:
        return "M8 3v10M3 8h10";
    case Glyph::AddFolder:
        return "M8.5 13H3a1.5 1.5 0 0 1-1.5-1.5v-7A1.5 1.5 0 0 1 3 3h2.8l1.6 1.8H13a1.5 1.5 0 0 1 1.5 1.5V7.5M12.5 "
               "9.5v5M10 12h5";
    case Glyph::Back:
        return "M10 3.5L5.5 8l4.5 4.5";
    case Glyph::Bookmark:
        return "M4 2.5h8v11l-4-2.8l-4 2.8z";
    case Glyph::Brush:
        return "M13.5 2.5L7.2 8.8M6.8 9.2c-1.6-.9-3.3.2-3.3 1.9c0 .9-.4 1.5-1.3 2c2.9 1 6.3-.6 4.6-3.9z";
    case Glyph::Check:
        return "M3 8.5l3.3 3.2L13 4.5";
    case Glyph::Close:
        return "M4 4l8 8M12 4l-8 8";
    case Glyph::Compare:
        return "M1.5 4h5v8h-5zM9.5 4h5v8h-5zM4.5 8h7";
    case Glyph::Copies:
        return "M5.5 5.5h8v8h-8zM10.5 3.2v-.7h-8v8h.7";
    case Glyph::Down:
        return "M3.5 6L8 10.5L12.5 6";
    case Glyph::Drop:
        return "M8 1.8c2.4 2.8 4.5 5.2 4.5 7.8a4.5 4.5 0 0 1-9 0C3.5 7 5.6 4.6 8 1.8z";
    case Glyph::Eraser:
        return "M6 13.5L2.2 9.7l7-7l4.6 4.6l-6.2 6.2zM5.2 6.7l4.6 4.6M7.5 13.5h6";
    case Glyph::Export:
        return "M8 10V2M5 4.8L8 2l3 2.8M2.5 9v4.5h11V9";
    case Glyph::Filter:
        return "M2 4h12M4.2 8h7.6M6.5 12h3";
    case Glyph::Fit:
        return "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10";
    case Glyph::Folder:
        return "M1.5 4.5A1.5 1.5 0 0 1 3 3h2.8l1.6 1.8H13a1.5 1.5 0 0 1 1.5 1.5v5.2A1.5 1.5 0 0 1 13 13H3a1.5 1.5 0 0 "
               "1-1.5-1.5z";
    case Glyph::Forward:
        return "M6 3.5L10.5 8L6 12.5";
    case Glyph::Grid:
        return "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z";
    case Glyph::Info:
        return "M8 1.8a6.2 6.2 0 1 0 .01 0zM8 7.5v3.5M8 5.1v.1";
    case Glyph::LeftPanel:
        return "M1.5 3h13v10h-13zM6 3v10";
    case Glyph::Less:
        return "M8 1.8a6.2 6.2 0 1 0 .01 0zM5.3 8h5.4";
    case Glyph::Menu:
        return "M2.5 4h11M2.5 8h11M2.5 12h11";
    case Glyph::More:
        return "M8 1.8a6.2 6.2 0 1 0 .01 0zM5.3 8h5.4M8 5.3v5.4";
    case Glyph::Offline:
        return "M1.5 4.5A1.5 1.5 0 0 1 3 3h2.8l1.6 1.8H13a1.5 1.5 0 0 1 1.5 1.5v5.2A1.5 1.5 0 0 1 13 13H3a1.5 1.5 0 0 "
               "1-1.5-1.5zM6.3 7.2l3.4 3.4M9.7 7.2l-3.4 3.4";
    case Glyph::Open:
        return "M9.5 2.5h4v4M13.5 2.5L7.5 8.5M6.5 3.5h-4v10h10v-4";
    case Glyph::Pause:
        return "M5.5 3.5v9M10.5 3.5v9";
    case Glyph::Photo:
        return "M1.5 3h13v10h-13zM1.8 11.5l3.7-3.7l3.3 3.2l2-1.8l3.4 3M10.7 5.5a.6.6 0 1 0 .01 0z";
    case Glyph::Pipette:
        return "M8.2 4.2l3.6 3.6M9.2 5.2l2.3-2.4a1.2 1.2 0 0 1 1.7 1.7l-2.4 2.3M9 5L3.2 10.8l-.7 2.7l2.7-.7L11 7";
    case Glyph::Play:
        return "M5 3.2v9.6L12.5 8z";
    case Glyph::Refresh:
        return "M13.3 9.3A5.5 5.5 0 1 1 12.7 5.2M13.2 2v3.5H9.7";
    case Glyph::RightPanel:
        return "M1.5 3h13v10h-13zM10 3v10";
    case Glyph::Search:
        return "M7 2.3a4.7 4.7 0 1 0 .01 0zM10.5 10.5l3.3 3.3";
    case Glyph::Settings:
        return "M2 5h6M11.5 5H14M9.7 3.3a1.7 1.7 0 1 0 .01 0zM2 11h2.5M8 11h6M6.3 9.3a1.7 1.7 0 1 0 .01 0z";
    case Glyph::Tag:
        return "M2.5 2.5h5.2l6.2 6.2l-5.2 5.2l-6.2-6.2zM5.5 5.4v.1";
    case Glyph::Trash:
        return "M2.5 4.5h11M6 4.3V2.5h4v1.8M4 4.7l.6 8.8h6.8l.6-8.8M6.8 7.2V11M9.2 7.2V11";
    case Glyph::Undo:
        return "M5.5 3L2.5 6l3 3M2.8 6H10a3.5 3.5 0 0 1 0 7H7";
    case Glyph::Up:
        return "M3.5 10L8 5.5l4.5 4.5";
    case Glyph::Warning:
        return "M8 2.2l6.4 11.3H1.6zM8 6.7v3M8 11.5v.1";
    }
    return "";
}

class GlyphEngine : public QIconEngine {
public:
    GlyphEngine(Glyph glyph, QPalette::ColorRole color)
        : m_glyph(glyph)
        , m_color(color)
    {
    }

    [[nodiscard]] QIconEngine* clone() const override { return new GlyphEngine(m_glyph, m_color); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        const int side = std::min(rect.width(), rect.height());
        QRect square(0, 0, side, side);
        square.moveCenter(rect.center());
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override
    {
        const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QString svg =
            QStringLiteral("<svg viewBox='0 0 16 16'><path fill='none' stroke='%1' stroke-width='%2' "
                           "stroke-linecap='round' stroke-linejoin='round' d='%3'/></svg>")
                .arg(QGuiApplication::palette().color(group, m_color).name(),
                     QLatin1String(size.width() < 40 ? "1.25" : "0.8"), QLatin1String(outlineOf(m_glyph)));
        const QString key = svg + QString::number(size.width());
        QPixmap drawn;
        if (!size.isEmpty() && !QPixmapCache::find(key, &drawn)) {
            drawn = QPixmap(size);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            QSvgRenderer(svg.toLatin1()).render(&painter);
            painter.end();
            QPixmapCache::insert(key, drawn);
        }
        return drawn;
    }

private:
    Glyph m_glyph;
    QPalette::ColorRole m_color;
};

} // namespace

QIcon icon(Glyph glyph, QPalette::ColorRole color)
{
    return glyph == Glyph::None ? QIcon() : QIcon(new GlyphEngine(glyph, color));
}

} // namespace tinct
