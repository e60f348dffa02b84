#include "ui/search/ColorChooser.h"

#include "core/base/Error.h"
#include "ui/models/Messages.h"
#include "ui/widgets/controls/Controls.h"

#include <QColorDialog>
#include <QLineEdit>
#include <QPainter>
#include <QToolButton>

namespace tinct {
namespace {

constexpr int swatchSide = 20;
constexpr int swatchesInLine = 6;

} // namespace

ColorChooser::ColorChooser(Messages& messages, QWidget* parent)
    : QWidget(parent)
{
    auto* swatches = new QGridLayout;
    swatches->setSpacing(2);
    const auto addSwatch = [&](QAction* action) {
        QToolButton* button = makeToolButton(action);
        button->setIconSize({swatchSide, swatchSide});
        swatches->addWidget(button, swatches->count() / swatchesInLine, swatches->count() % swatchesInLine);
    };
    using enum ColorName;
    for (const ColorName name : {Red, Orange, Yellow, Green, Blue, Purple, Pink, Brown, White, Gray, Black}) {
        QAction* action = makeAction(this, Glyph::None, toText(name), {},
                                     [this, name] { emit chosen({typicalColor(name), 0, name}); });
        action->setIcon(swatchIcon(typicalColor(name)));
        addSwatch(action);
    }
    addSwatch(makeAction(this, Glyph::Pipette, tr("Pick any color…"), {}, [this] { openPicker(); }));

    auto* field = new QLineEdit;
    field->setPlaceholderText(tr("Hex code or name"));
    field->setAccessibleName(field->placeholderText());
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(field, &QLineEdit::returnPressed, this, [this, field, &messages] {
        try {
            emit chosen(parseColor(field->text().trimmed()));
            field->clear();
        } catch (const Error& error) {
            messages.inform(messageOf(error));
        }
    });
    setLayout(column({swatches, field, Stretch()}));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
}

void ColorChooser::openPicker()
{
    auto* dialog = new QColorDialog(m_lastPicked, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, [this](const QColor& color) {
        m_lastPicked = color;
        emit chosen({toRgb(color.rgb())});
    });
    dialog->open();
}

QIcon swatchIcon(Rgb color)
{
    QIcon spots;
    for (const int scale : {1, 2, 3}) {
        QPixmap spot(scale * swatchSide, scale * swatchSide);
        spot.setDevicePixelRatio(scale);
        spot.fill(Qt::transparent);
        QPainter painter(&spot);
        paintCard(painter, {0, 0, swatchSide, swatchSide}, toQRgb(color), QColor(128, 128, 128, 130), swatchSide / 2.0);
        painter.end();
        spots.addPixmap(spot);
    }
    return spots;
}

} // namespace tinct
