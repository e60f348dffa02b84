#include "ui/widgets/look/Theme.h"

#include "ui/widgets/look/FlatStyle.h"

#include <QApplication>
#include <QPainter>
#include <QToolTip>

namespace tinct {
namespace {

/// The grays are neutral, so that they do not tint the photos. Text has a contrast of at least 4.5 to 1 (WCAG AA).
struct Colors {
    QRgb chrome, canvas, raised, control, line, text, muted, disabled, accent, onAccent, warning;
};

constexpr Colors light{0xf4f4f4, 0xfcfcfc, 0xe4e4e4, 0xffffff, 0xd8d8d8, 0x1c1c1c,
                       0x646464, 0xa8a8a8, 0x2563d0, 0xffffff, 0xa84400};
constexpr Colors dark{0x232323, 0x181818, 0x363636, 0x303030, 0x3c3c3c, 0xe8e8e8,
                      0xa0a0a0, 0x666666, 0x7aabff, 0x101010, 0xf2b05c};

QPalette paletteOf(const Colors& colors)
{
    QPalette palette{QColor(colors.control), QColor(colors.chrome)};
    const auto set = [&](QRgb color, std::initializer_list<QPalette::ColorRole> roles) {
        for (const QPalette::ColorRole one : roles) {
            palette.setColor(one, QColor(color));
        }
    };
    set(colors.canvas, {role::canvas});
    set(colors.raised, {role::raised});
    set(colors.control, {QPalette::ToolTipBase});
    set(colors.line, {role::line, QPalette::Dark});
    set(colors.muted, {role::muted});
    set(colors.accent, {role::accent, QPalette::Link});
    set(colors.onAccent, {role::onAccent});
    set(colors.warning, {role::warning});
    for (const auto one : {role::text, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(one, QColor(colors.text));
        palette.setColor(QPalette::Disabled, one, QColor(colors.disabled));
    }
    return palette;
}

} // namespace

void applyTheme(Theme theme)
{
    if (!dynamic_cast<FlatStyle*>(QApplication::style())) {
        QApplication::setStyle(new FlatStyle);
        QFont font = QApplication::font();
        font.setFamilies({QStringLiteral("Inter"), font.family()});
        font.setPointSizeF(std::max(font.pointSizeF(), 9.75));
        QApplication::setFont(font);
    }
    QApplication::setPalette(paletteOf(theme == Theme::Dark ? dark : light));
    QToolTip::setPalette(QApplication::palette());
}

void paintCard(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& outline, qreal radius)
{
    const qreal inset = outline.isValid() ? 0.5 : 0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline.isValid() ? QPen(outline) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter.restore();
}

QColor faded(QColor color, float opacity)
{
    color.setAlphaF(opacity);
    return color;
}

} // namespace tinct
