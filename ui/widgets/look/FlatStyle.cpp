#include "ui/widgets/look/FlatStyle.h"

#include "ui/widgets/look/Icons.h"
#include "ui/widgets/look/Theme.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QStyleOption>

namespace tinct {
namespace {

bool has(const QStyleOption& option, QStyle::State state)
{
    return (option.state & state) == state;
}

bool isHovered(const QStyleOption& option)
{
    return has(option, QStyle::State_MouseOver | QStyle::State_Enabled);
}

bool showsFocus(const QStyleOption& option)
{
    return has(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

bool isPrimary(const QStyleOption& option)
{
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(&option);
    return button && button->features.testFlag(QStyleOptionButton::DefaultButton) && has(option, QStyle::State_Enabled);
}

void paintGlyph(QPainter& painter, Glyph glyph, QPoint center)
{
    icon(glyph, role::muted).paint(&painter, QRect(center - QPoint(6, 6), QSize(14, 14)));
}

void paintButton(QPainter& painter, const QStyleOption& option)
{
    const QPalette& palette = option.palette;
    const bool isDown = has(option, QStyle::State_Sunken) || has(option, QStyle::State_On);
    if (isPrimary(option)) {
        paintCard(painter, option.rect,
                  palette.color(role::accent)
                      .darker(isDown              ? 120
                              : isHovered(option) ? 108
                                                  : 100),
                  showsFocus(option) ? palette.color(role::text) : QColor());
        return;
    }
    paintCard(painter, option.rect, palette.color(isDown || isHovered(option) ? role::raised : QPalette::Button),
              palette.color(showsFocus(option) ? role::accent : role::line));
}

void paintToolButton(QPainter& painter, const QStyleOption& option)
{
    const bool isDown = has(option, QStyle::State_Sunken) || has(option, QStyle::State_On);
    const float shade = isDown ? 0.11F : isHovered(option) ? 0.06F : 0;
    paintCard(painter, option.rect, faded(option.palette.color(QPalette::Active, role::text), shade));
}

/// Fusion sets the two too close together.
void paintIconAndText(QPainter& painter, const QStyleOptionToolButton& option)
{
    QRect rest = option.rect.adjusted(5, 0, 0, 0);
    if (!option.icon.isNull()) {
        option.icon.paint(&painter, {rest.topLeft(), QSize(option.iconSize.width(), rest.height())}, Qt::AlignCenter,
                          has(option, QStyle::State_Enabled) ? QIcon::Normal : QIcon::Disabled);
        rest.setLeft(rest.left() + option.iconSize.width() + 6);
    }
    painter.setFont(option.font);
    painter.setPen(option.palette.color(QPalette::ButtonText));
    painter.drawText(rest, Qt::AlignVCenter | Qt::TextHideMnemonic, option.text);
}

void paintField(QPainter& painter, const QStyleOption& option)
{
    paintCard(painter, option.rect, option.palette.color(role::canvas),
              option.palette.color(has(option, QStyle::State_HasFocus) ? role::accent : role::line));
}

void paintScrollBar(QPainter& painter, const QStyleOptionSlider& option, const QRect& handle, const QWidget* widget)
{
    // A scroll bar is in a container in its scroll area, whose background it continues.
    const auto* area =
        widget && widget->parent() ? qobject_cast<QAbstractScrollArea*>(widget->parent()->parent()) : nullptr;
    const QWidget* viewport = area ? area->viewport() : nullptr;
    painter.fillRect(option.rect, viewport ? viewport->palette().color(viewport->backgroundRole())
                                           : option.palette.color(role::chrome));
    if (option.maximum > option.minimum) {
        paintCard(painter, handle.adjusted(3, 3, -3, -3),
                  faded(option.palette.color(role::text), isHovered(option) ? 0.45F : 0.22F), {}, 3);
    }
}

void paintSlider(QPainter& painter, const QStyleOptionSlider& option, const QRectF& handle)
{
    const QPalette& palette = option.palette;
    const QPointF center(handle.center().x(), QRectF(option.rect).center().y());
    paintCard(painter, QRectF(option.rect.left() + 2, center.y() - 1.5, option.rect.width() - 4, 3),
              faded(palette.color(role::text), 0.2F), {}, 1.5);
    const bool isActive = isHovered(option) || showsFocus(option);
    paintCard(painter, QRectF(center - QPointF(6, 6), QSizeF(12, 12)),
              palette.color(isActive ? role::accent : role::text), {}, 6);
}

void paintProgress(QPainter& painter, const QStyleOptionProgressBar& option)
{
    QRectF track(option.rect.left(), QRectF(option.rect).center().y() - 2, option.rect.width(), 4);
    paintCard(painter, track, faded(option.palette.color(role::text), 0.15F), {}, 2);
    if (option.maximum > option.minimum) {
        track.setWidth(track.width() * std::max(0, option.progress - option.minimum)
                       / (option.maximum - option.minimum));
        paintCard(painter, track, option.palette.color(role::accent), {}, 2);
    }
}

} // namespace

FlatStyle::FlatStyle()
    : QProxyStyle(QStringLiteral("fusion"))
{
}

void FlatStyle::polish(QWidget* widget)
{
    QProxyStyle::polish(widget);
    if (auto* view = qobject_cast<QAbstractItemView*>(widget)) {
        view->viewport()->setAttribute(Qt::WA_Hover);
    }
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    switch (element) {
    case PE_PanelButtonCommand:
        return paintButton(*painter, *option);
    case PE_PanelButtonTool:
        return paintToolButton(*painter, *option);
    case PE_PanelLineEdit:
        if (frame && frame->lineWidth > 0) {
            paintField(*painter, *option);
        }
        return;
    case PE_FrameFocusRect:
        if (has(*option, State_KeyboardFocusChange) && widget && widget->inherits("QToolButton")) {
            paintCard(*painter, widget->rect(), Qt::transparent, option->palette.color(role::accent));
        } else if (widget && (widget->inherits("QCheckBox") || widget->inherits("QRadioButton"))) {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
        return;
    case PE_IndicatorBranch:
        if (has(*option, State_Children)) {
            paintGlyph(*painter, has(*option, State_Open) ? Glyph::Down : Glyph::Forward, option->rect.center());
        }
        return;
    case PE_PanelItemViewRow:
    case PE_FrameStatusBarItem:
        return;
    case PE_PanelItemViewItem:
        if (has(*option, State_Selected) || isHovered(*option)) {
            const auto* item = qstyleoption_cast<const QStyleOptionViewItem*>(option);
            const bool isWholeRow = !item || item->viewItemPosition == QStyleOptionViewItem::OnlyOne
                                 || item->viewItemPosition == QStyleOptionViewItem::Invalid;
            paintCard(*painter, option->rect,
                      faded(option->palette.color(role::text), has(*option, State_Selected) ? 0.11F : 0.05F),
                      showsFocus(*option) && isWholeRow ? option->palette.color(role::accent) : QColor(),
                      isWholeRow ? metrics::radius : 0);
        }
        return;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    const QPalette& palette = option->palette;
    const auto* item = qstyleoption_cast<const QStyleOptionViewItem*>(option);
    const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option);
    const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
    if (element == CE_PushButtonLabel && isPrimary(*option)) {
        QStyleOptionButton button = *qstyleoption_cast<const QStyleOptionButton*>(option);
        button.palette.setColor(QPalette::ButtonText, palette.color(role::onAccent));
        QProxyStyle::drawControl(element, &button, painter, widget);
    } else if (element == CE_ItemViewItem && item) {
        QStyleOptionViewItem quiet = *item; // A chosen row is shaded, and its text stays as it was.
        quiet.palette.setColor(role::onAccent, palette.color(QPalette::Text));
        QProxyStyle::drawControl(element, &quiet, painter, widget);
    } else if (element == CE_ToolButtonLabel && tool && tool->toolButtonStyle == Qt::ToolButtonTextBesideIcon) {
        paintIconAndText(*painter, *tool);
    } else if (element == CE_Splitter) {
        painter->fillRect(option->rect, palette.color(role::line));
    } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(option->rect, palette.color(role::canvas));
        painter->fillRect(option->rect.adjusted(0, option->rect.height() - 1, 0, 0), palette.color(role::line));
    } else if (element == CE_ProgressBar && bar) {
        paintProgress(*painter, *bar);
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const
{
    const auto* slider = qstyleoption_cast<const QStyleOptionSlider*>(option);
    const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    if (control == CC_ScrollBar && slider) {
        paintScrollBar(*painter, *slider, part(SC_ScrollBarSlider), widget);
    } else if (control == CC_Slider && slider && slider->orientation == Qt::Horizontal) {
        paintSlider(*painter, *slider, part(SC_SliderHandle));
    } else if (control == CC_ComboBox) {
        paintButton(*painter, *option);
        paintGlyph(*painter, Glyph::Down, part(SC_ComboBoxArrow).center() - QPoint(3, 0));
    } else if (control == CC_SpinBox) {
        paintField(*painter, *option);
        if (!part(SC_SpinBoxUp).isEmpty()) {
            paintGlyph(*painter, Glyph::Up, part(SC_SpinBoxUp).center());
            paintGlyph(*painter, Glyph::Down, part(SC_SpinBoxDown).center());
        }
    } else if (control == CC_ToolButton && tool) {
        QStyleOptionToolButton plain = *tool;
        plain.features.setFlag(QStyleOptionToolButton::HasMenu, false); // Without the arrow in the corner.
        QProxyStyle::drawComplexControl(control, &plain, painter, widget);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const
{
    if (const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option); bar && control == CC_ScrollBar) {
        if (part == SC_ScrollBarAddLine || part == SC_ScrollBarSubLine) {
            return {};
        }
        QStyleOptionSlider longer = *bar; // By the room that the arrows would take, which is then cut off again.
        const int arrow = pixelMetric(PM_ScrollBarExtent, option, widget);
        const QPoint shift = bar->orientation == Qt::Horizontal ? QPoint(arrow, 0) : QPoint(0, arrow);
        longer.rect.setBottomRight(bar->rect.bottomRight() + 2 * shift);
        return QProxyStyle::subControlRect(control, &longer, part, widget).translated(-shift);
    }
    const QRect rect = QProxyStyle::subControlRect(control, option, part, widget);
    return control == CC_ComboBox && part == SC_ComboBoxEditField ? rect.adjusted(6, 0, 0, 0) : rect;
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const
{
    const QRect rect = QProxyStyle::subElementRect(element, option, widget);
    return element == SE_LineEditContents ? rect.adjusted(4, 0, -2, 0) : rect;
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const
{
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    const auto padded = [&](int width) {
        return QSize(std::max(size.width() + width, metrics::controlHeight),
                     std::max(size.height(), metrics::controlHeight));
    };
    const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
    const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
    switch (type) {
    case CT_PushButton:
    case CT_ComboBox:
        return padded(14);
    case CT_ToolButton:
        return padded(tool && tool->toolButtonStyle != Qt::ToolButtonIconOnly ? 6 : 0);
    case CT_LineEdit:
    case CT_SpinBox:
    case CT_ItemViewItem:
    case CT_HeaderSection:
        return padded(6);
    case CT_MenuItem:
        return item && item->menuItemType == QStyleOptionMenuItem::Separator ? size : padded(8);
    default:
        return size;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent:
        return 12;
    case PM_ScrollBarSliderMin:
        return 36;
    case PM_ListViewIconSize:
        return metrics::iconSide;
    case PM_SplitterWidth:
        return 1;
    case PM_MenuHMargin:
    case PM_MenuVMargin:
        return 4;
    case PM_TreeViewIndentation:
        return 14;
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
        return metrics::gap;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const
{
    switch (hint) {
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_ComboBox_Popup:
    case SH_ItemView_ActivateItemOnSingleClick:
        return 0;
    case SH_Slider_AbsoluteSetButtons:
        return Qt::LeftButton;
    default:
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
}

} // namespace tinct
