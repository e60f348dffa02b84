#pragma once

#include "ui/widgets/look/Icons.h"
#include "ui/widgets/look/Theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>

#include <functional>
#include <variant>

class QMenu;
class QPushButton;
class QSlider;
class QToolButton;

/// Ready-made controls in Tinct's look. What has no parent here gets one from the layout that it is put in.
namespace tinct {

enum class TextStyle {
    Body,
    Muted,
    Small,   ///< Muted too.
    Heading, ///< Of a group in a panel.
    Title,   ///< Of a view.
};

[[nodiscard]] QFont fontFor(TextStyle style);

/// Labels show plain text, so a file's name is safe in them.
[[nodiscard]] QLabel* makeLabel(const QString& text = {}, TextStyle style = TextStyle::Body);
[[nodiscard]] QLabel* makeParagraph(const QString& text = {}, TextStyle style = TextStyle::Muted);

/// One line that loses its middle when there is no room, and never widens its layout.
[[nodiscard]] QLabel* makeElidedLabel(const QString& text = {}, TextStyle style = TextStyle::Body);

/// Owned by `owner`, and added to it so that the shortcut works while it is shown. The tooltip names the shortcut.
QAction* makeAction(QWidget* owner, Glyph glyph, const QString& text, const QKeySequence& shortcut,
                    std::function<void()> triggered);

/// A button without a frame.
[[nodiscard]] QToolButton* makeToolButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

/// One that opens a menu.
[[nodiscard]] QToolButton* makeMenuButton(QAction* look, QMenu* menu);

enum class Emphasis { Normal, Primary };

[[nodiscard]] QPushButton* makeButton(const QString& text, std::function<void()> clicked,
                                      Emphasis emphasis = Emphasis::Normal);

/// A button that does what `action` does, and is enabled and visible with it.
[[nodiscard]] QPushButton* makeButton(QAction* action, Emphasis emphasis = Emphasis::Normal);

[[nodiscard]] QSlider* makeSlider(const QString& name, int minimum, int maximum, int value);

/// A hairline.
[[nodiscard]] QWidget* makeDivider(Qt::Orientation orientation = Qt::Horizontal);

struct Stretch {};
struct Space {
    int size = metrics::gap;
};

/// A widget or layout that takes the room that is left.
struct Grow {
    std::variant<QWidget*, QLayout*> item;
};

using LayoutItem = std::variant<QWidget*, QLayout*, Stretch, Space, Grow>;

QHBoxLayout* row(std::initializer_list<LayoutItem> items, int spacing = metrics::gap, QMargins margins = {});
QVBoxLayout* column(std::initializer_list<LayoutItem> items, int spacing = metrics::gap, QMargins margins = {});

/// Removes the widgets of a layout that holds nothing else. They are deleted later, since a click on one may be why.
void removeWidgets(QLayout& layout);

/// A widget that holds `layout` on a background, or on none.
[[nodiscard]] QWidget* makePanel(QLayout* layout, QPalette::ColorRole background = QPalette::NoRole);

/// The strip at the top of a view, with a line under it.
[[nodiscard]] QWidget* makeViewBar(std::initializer_list<LayoutItem> items);

} // namespace tinct
