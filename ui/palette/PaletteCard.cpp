#include "ui/palette/PaletteCard.h"

#include "ui/models/PictureColors.h"
#include "ui/widgets/charts/ColorStrip.h"
#include "ui/widgets/controls/Controls.h"

#include <QPainter>
#include <QPushButton>

namespace tinct {

PaletteCard::PaletteCard(const QString& title, QWidget* parent)
    : QWidget(parent)
    , m_facts(makeElidedLabel({}, TextStyle::Small))
    , m_strip(new ColorStrip(title, 16))
    , m_use(makeButton({}, [this] { emit useRequested(); }))
{
    setAccessibleName(title);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_facts->setToolTip(tr("The mean difference between a pixel of your photos and its palette color. Lower fits "
                           "better, and 2 is just noticeable."));
    setLayout(column({row({Grow{column({makeElidedLabel(title, TextStyle::Heading), m_facts}, 0)}, m_use}), m_strip},
                     metrics::gap, QMargins() + 12));
    connect(m_strip, &ColorStrip::colorPicked, this, &PaletteCard::colorPicked);
    setColors(nullptr, false);
}

void PaletteCard::setColors(const Palette* colors, bool isInUse)
{
    m_size = colors ? colors->size() : 0;
    m_isInUse = isInUse;
    std::vector<ColorShare> shares;
    for (const int index : colors ? perceptualOrder(*colors) : std::vector<int>()) {
        shares.push_back({toRgb(colors->colors()[index]), 1.0F / static_cast<float>(m_size)});
    }
    m_strip->setColors(std::move(shares));
    m_use->setText(isInUse ? tr("In use") : tr("Use"));
    m_use->setEnabled(colors && !isInUse);
    describe();
    update();
}

void PaletteCard::setError(float error)
{
    m_error = error;
    describe();
}

void PaletteCard::describe()
{
    const QString size = tr("%L1 colors").arg(m_size);
    m_facts->setText(m_size == 0    ? tr("None has been learned yet")
                     : m_error == 0 ? size
                                    : tr("%1 · mean error ΔE %L2").arg(size).arg(m_error, 0, 'f', 1));
}

void PaletteCard::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintCard(painter, rect(), palette().color(role::chrome), palette().color(m_isInUse ? role::accent : role::line));
}

} // namespace tinct
