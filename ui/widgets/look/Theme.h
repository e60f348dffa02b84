#pragma once

#include <QPalette>

namespace tinct {

enum class Theme { Light, Dark };

/// Sets the application's style, font and palette. Widgets take every color from their palette, by the roles below.
void applyTheme(Theme theme);

namespace role {
constexpr auto chrome = QPalette::Window;        ///< Bars and panels.
constexpr auto canvas = QPalette::Base;          ///< Behind photos.
constexpr auto raised = QPalette::AlternateBase; ///< Cards, and whatever is hovered or chosen.
constexpr auto line = QPalette::Mid;
constexpr auto text = QPalette::WindowText;
constexpr auto muted = QPalette::PlaceholderText;
constexpr auto accent = QPalette::Highlight;
constexpr auto onAccent = QPalette::HighlightedText;
constexpr auto warning = QPalette::BrightText;
} // namespace role

/// In device-independent pixels.
namespace metrics {
constexpr int gap = 8;     ///< Between controls.
constexpr int margin = 16; ///< Around a panel's content, and between its groups.
constexpr int radius = 6;
constexpr int controlHeight = 28;
constexpr int iconSide = 16;
} // namespace metrics

/// A filled shape with round corners and, unless `outline` is invalid, a hairline inside its edge.
void paintCard(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& outline = {},
               qreal radius = metrics::radius);

[[nodiscard]] QColor faded(QColor color, float opacity);

} // namespace tinct
