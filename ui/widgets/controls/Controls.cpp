#include "ui/widgets/controls/Controls.h"

#include <QApplication>
#include <QPainter>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

namespace tinct {
namespace {

class ElidedLabel : public QLabel {
public:
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, fontMetrics().height()}; }
    [[nodiscard]] QSize sizeHint() const override
    {
        return {fontMetrics().horizontalAdvance(text()) + 2, fontMetrics().height()};
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter(this).drawText(rect(), static_cast<int>(alignment()) | Qt::TextSingleLine,
                                fontMetrics().elidedText(text(), Qt::ElideMiddle, width()));
    }
};

QLabel* styled(QLabel* label, const QString& text, TextStyle style)
{
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setFont(fontFor(style));
    label->setForegroundRole(style == TextStyle::Muted || style == TextStyle::Small ? role::muted : role::text);
    return label;
}

template <typename Box>
Box* filled(std::initializer_list<LayoutItem> items, int spacing, QMargins margins)
{
    struct Adder {
        Box* box;
        int stretch = 0;

        void operator()(QWidget* widget) const { box->addWidget(widget, stretch); }
        void operator()(QLayout* layout) const { box->addLayout(layout, stretch); }
        void operator()(Stretch) const { box->addStretch(1); }
        void operator()(Space space) const { box->addSpacing(space.size); }
        void operator()(const Grow& grow) const { std::visit(Adder{box, 1}, grow.item); }
    };
    auto* box = new Box;
    box->setSpacing(spacing);
    box->setContentsMargins(margins);
    for (const LayoutItem& item : items) {
        std::visit(Adder{box}, item);
    }
    return box;
}

} // namespace

QFont fontFor(TextStyle style)
{
    QFont font = QApplication::font();
    if (style == TextStyle::Small || style == TextStyle::Title) {
        font.setPointSizeF(font.pointSizeF() * (style == TextStyle::Title ? 1.25 : 0.9));
    }
    if (style == TextStyle::Heading || style == TextStyle::Title) {
        font.setWeight(QFont::DemiBold);
    }
    return font;
}

QLabel* makeLabel(const QString& text, TextStyle style)
{
    return styled(new QLabel, text, style);
}

QLabel* makeParagraph(const QString& text, TextStyle style)
{
    QLabel* label = makeLabel(text, style);
    label->setWordWrap(true);
    return label;
}

QLabel* makeElidedLabel(const QString& text, TextStyle style)
{
    return styled(new ElidedLabel, text, style);
}

QAction* makeAction(QWidget* owner, Glyph glyph, const QString& text, const QKeySequence& shortcut,
                    std::function<void()> triggered)
{
    auto* action = new QAction(icon(glyph), text, owner);
    if (!shortcut.isEmpty()) {
        action->setShortcut(shortcut);
        action->setShortcutVisibleInContextMenu(true);
        action->setToolTip(
            QStringLiteral("%1 (%2)").arg(action->toolTip(), shortcut.toString(QKeySequence::NativeText)));
    }
    if (triggered) {
        QObject::connect(action, &QAction::triggered, owner, std::move(triggered));
    }
    owner->addAction(action);
    return action;
}

QToolButton* makeToolButton(QAction* action, Qt::ToolButtonStyle style)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setToolButtonStyle(style);
    button->setIconSize({metrics::iconSide, metrics::iconSide});
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QToolButton* makeMenuButton(QAction* look, QMenu* menu)
{
    QToolButton* button = makeToolButton(look);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QPushButton* makeButton(const QString& text, std::function<void()> clicked, Emphasis emphasis)
{
    auto* button = new QPushButton(text);
    button->setDefault(emphasis == Emphasis::Primary);
    QObject::connect(button, &QPushButton::clicked, button, std::move(clicked));
    return button;
}

QPushButton* makeButton(QAction* action, Emphasis emphasis)
{
    QPushButton* button = makeButton(action->text(), [action] { action->trigger(); }, emphasis);
    const auto follow = [button, action] {
        button->setText(action->text());
        button->setToolTip(action->toolTip());
        button->setEnabled(action->isEnabled());
        if (button->parentWidget() || !action->isVisible()) { // Without a parent, it would open as a window.
            button->setVisible(action->isVisible());
        }
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    return button;
}

QSlider* makeSlider(const QString& name, int minimum, int maximum, int value)
{
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(name);
    slider->setToolTip(name);
    slider->setRange(minimum, maximum);
    slider->setValue(value);
    return slider;
}

QWidget* makeDivider(Qt::Orientation orientation)
{
    QWidget* line = makePanel(row({}), role::line);
    orientation == Qt::Horizontal ? line->setFixedHeight(1) : line->setFixedWidth(1);
    return line;
}

QHBoxLayout* row(std::initializer_list<LayoutItem> items, int spacing, QMargins margins)
{
    return filled<QHBoxLayout>(items, spacing, margins);
}

QVBoxLayout* column(std::initializer_list<LayoutItem> items, int spacing, QMargins margins)
{
    return filled<QVBoxLayout>(items, spacing, margins);
}

void removeWidgets(QLayout& layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

QWidget* makePanel(QLayout* layout, QPalette::ColorRole background)
{
    auto* panel = new QWidget;
    panel->setLayout(layout);
    if (background != QPalette::NoRole) {
        panel->setBackgroundRole(background);
        panel->setAutoFillBackground(true);
    }
    return panel;
}

QWidget* makeViewBar(std::initializer_list<LayoutItem> items)
{
    QHBoxLayout* content = row(items, metrics::gap, {metrics::margin, metrics::gap, metrics::margin, metrics::gap});
    content->addStrut(metrics::controlHeight);
    QWidget* bar = makePanel(column({content, makeDivider()}, 0), role::canvas);
    bar->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    return bar;
}

} // namespace tinct
