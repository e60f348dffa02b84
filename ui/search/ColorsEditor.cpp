#include "ui/search/ColorsEditor.h"

#include "ui/models/Wording.h"
#include "ui/search/ColorChooser.h"
#include "ui/search/SearchController.h"
#include "ui/widgets/controls/Controls.h"

#include <QSlider>
#include <QToolButton>

namespace tinct {
namespace {

constexpr int smallestPercent = 2;

} // namespace

ColorsEditor::ColorsEditor(SearchController& search, Messages& messages, QWidget* parent)
    : QWidget(parent)
    , m_search(search)
    , m_rest(makeElidedLabel({}, TextStyle::Muted))
{
    auto* chooser = new ColorChooser(messages);
    QVBoxLayout* lines = column({}, 0);
    for (int i = 0; i < ChosenColor::mostPerSearch; ++i) {
        m_lines.push_back(makeLine(i));
        lines->addWidget(m_lines.back().widget);
    }
    lines->addSpacing(4);
    lines->addWidget(m_rest);
    lines->addStretch();
    setLayout(row({chooser, makeDivider(Qt::Vertical), Grow{lines}}, metrics::margin));
    follow();
    connect(chooser, &ColorChooser::chosen, &search, &SearchController::addColor);
    connect(&search, &SearchController::queryChanged, this, &ColorsEditor::follow);
}

ColorsEditor::Line ColorsEditor::makeLine(int index)
{
    Line line{nullptr, makeLabel(), makeLabel(), makeSlider(tr("Share of the photo"), smallestPercent, 100, 100),
              makeLabel({}, TextStyle::Muted)};
    line.name->setMinimumWidth(fontMetrics().horizontalAdvance(QStringLiteral("#000000")) + metrics::gap);
    line.percent->setMinimumWidth(fontMetrics().horizontalAdvance(percentText(1)));
    line.percent->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QToolButton* remove = makeToolButton(makeAction(this, Glyph::Close, tr("Remove this color"), {}, [this, index] {
        Query query = m_search.query();
        query.colors.erase(query.colors.begin() + index);
        m_search.start(std::move(query));
    }));
    remove->setFixedHeight(24);
    line.widget = makePanel(row({line.swatch, line.name, Grow{line.share}, line.percent, remove}));
    line.widget->setMaximumWidth(440);
    connect(line.share, &QSlider::valueChanged, this,
            [this, index](int percent) { setShare(index, static_cast<float>(percent) / 100); });
    return line;
}

/// The other colors give way when there is no room left.
void ColorsEditor::setShare(int index, float share)
{
    Query query = m_search.query();
    const float others = totalShare(query.colors) - query.colors[index].share;
    share = std::min(share, 1 - static_cast<float>(smallestPercent * (query.colors.size() - 1)) / 100);
    for (ChosenColor& color : query.colors) {
        color.share *= others > 1 - share ? (1 - share) / others : 1;
    }
    query.colors[index].share = share;
    m_search.adjust(std::move(query));
}

void ColorsEditor::follow()
{
    const std::vector<ChosenColor>& colors = m_search.query().colors;
    for (std::size_t i = 0; i < m_lines.size(); ++i) {
        const Line& line = m_lines[i];
        line.widget->setVisible(i < colors.size());
        if (i < colors.size()) {
            line.swatch->setPixmap(swatchIcon(colors[i].color).pixmap(QSize(16, 16), devicePixelRatio()));
            line.name->setText(colors[i].name ? toText(*colors[i].name) : toHex(colors[i].color));
            line.percent->setText(percentText(colors[i].share));
            const QSignalBlocker quiet(line.share);
            line.share->setValue(qRound(colors[i].share * 100));
        }
    }
    const float rest = 1 - totalShare(colors);
    m_rest->setText(colors.empty() ? tr("Choose up to five colors.")
                    : rest < 0.01F ? QString()
                                   : tr("The other %1 may be any color.").arg(percentText(rest)));
}

} // namespace tinct
