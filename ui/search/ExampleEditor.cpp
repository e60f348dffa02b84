#include "ui/search/ExampleEditor.h"

#include "ui/models/Wording.h"
#include "ui/search/SearchController.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/grid/PhotoTile.h"
#include "ui/widgets/pictures/ImageView.h"

#include <QPainter>
#include <QSlider>
#include <QToolButton>

namespace tinct {
namespace {

constexpr int balanceSteps = 20;
constexpr int chipSide = 40;

QString nameOf(const Example& example)
{
    return example.path.empty() ? ExampleEditor::tr("Pasted picture") : fileNameText(example.path);
}

QIcon chipFor(const Example& example, bool isLike, qreal scale)
{
    QPixmap chip(QSize(chipSide, chipSide) * scale);
    chip.setDevicePixelRatio(scale);
    chip.fill(Qt::transparent);
    QPainter painter(&chip);
    const QImage middle = example.pixels.copy(fitted({1, 1}, example.pixels.rect()));
    painter.drawImage(QRect(0, 0, chipSide, chipSide),
                      middle.scaled(chip.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    paintBadge(painter, {1, 1}, isLike ? QStringLiteral("+") : QStringLiteral("−"));
    painter.end();
    return chip;
}

} // namespace

ExampleEditor::ExampleEditor(SearchController& search, QWidget* parent)
    : QWidget(parent)
    , m_search(search)
    , m_picture(new ImageView)
    , m_name(makeElidedLabel({}, TextStyle::Title))
    , m_hint(makeElidedLabel({}, TextStyle::Muted))
    , m_wholePicture(makeAction(this, Glyph::Fit, tr("Whole picture"), {}, [this] { m_search.setRegion({}); }))
    , m_balance(makeSlider(tr("From same colors to same subject"), 0, balanceSteps, balanceSteps / 2))
    , m_others(row({}, 0))
{
    m_picture->setAccessibleName(tr("Example"));
    m_picture->setTool(ImageView::Tool::Region);
    m_picture->setZoomable(false);
    m_balance->setFixedWidth(150);
    m_balance->setPageStep(2);
    QToolButton* whole = makeToolButton(m_wholePicture, Qt::ToolButtonTextBesideIcon);
    connect(m_wholePicture, &QAction::enabledChanged, whole, &QWidget::setVisible);

    QWidget* others = makePanel(row({m_others, Stretch()}));
    others->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // Many examples must not widen the window.
    QHBoxLayout* title = row({m_name, whole, Stretch()});
    title->addStrut(metrics::controlHeight);
    setLayout(
        row({m_picture,
             Grow{column({title, m_hint, Stretch(), others,
                          row({makeLabel(tr("Same colors")), m_balance, makeLabel(tr("Same subject")), Stretch()})},
                         2)}},
            metrics::margin));

    connect(&search, &SearchController::queryChanged, this, &ExampleEditor::follow);
    connect(m_picture, &ImageView::regionDrawn, &search, &SearchController::setRegion);
    connect(m_balance, &QSlider::valueChanged, this, [this](int value) {
        Query query = m_search.query();
        query.match.subjectWeight = static_cast<float>(value) / balanceSteps;
        m_search.adjust(std::move(query));
    });
}

void ExampleEditor::resizeEvent(QResizeEvent*)
{
    fitPicture();
}

void ExampleEditor::follow()
{
    const Query& query = m_search.query();
    if (query.like.empty()) {
        return;
    }
    const Example& example = query.like.front();
    m_name->setText(nameOf(example));
    m_hint->setText(example.region.isNull() ? tr("Drag on the picture to search for a part of it.")
                                            : tr("Searching for the marked part."));
    m_picture->setRegion(example.region);
    m_wholePicture->setEnabled(!example.region.isNull());
    m_balance->setEnabled(query.match.method == SearchMethod::Best);
    const QSignalBlocker quiet(m_balance);
    m_balance->setValue(qRound(query.match.subjectWeight * balanceSteps));

    QList<qint64> shown;
    for (const std::vector<Example>* examples : {&query.like, &query.unlike}) {
        for (const Example& one : *examples) {
            shown.append(one.whole.cacheKey());
        }
    }
    if (std::exchange(m_shown, shown) != shown) {
        m_picture->setPicture(ImagePyramid(example.whole), example.size);
        fitPicture();
        showOtherExamples();
    }
}

void ExampleEditor::showOtherExamples()
{
    removeWidgets(*m_others);
    for (const auto list : {&Query::like, &Query::unlike}) {
        const bool isLike = list == &Query::like;
        const std::vector<Example>& examples = m_search.query().*list;
        for (int i = isLike ? 1 : 0; i < std::ssize(examples); ++i) {
            auto* chip = new QToolButton;
            chip->setAutoRaise(true);
            chip->setIconSize({chipSide, chipSide});
            chip->setIcon(chipFor(examples[i], isLike, devicePixelRatio()));
            chip->setAccessibleName(
                (isLike ? tr("More like %1. Click to remove.") : tr("Less like %1. Click to remove."))
                    .arg(nameOf(examples[i])));
            chip->setToolTip(plainToolTip(chip->accessibleName()));
            connect(chip, &QToolButton::clicked, this, [this, list, i] {
                Query query = m_search.query();
                (query.*list).erase((query.*list).begin() + i);
                m_search.start(std::move(query));
            });
            m_others->addWidget(chip);
        }
    }
}

/// The picture takes all the height, which the user can change to draw a region more exactly.
void ExampleEditor::fitPicture()
{
    if (!m_search.query().like.empty()) {
        const QSize shape = m_search.query().like.front().size;
        m_picture->setMaximumWidth(
            std::max(chipSide, shape.scaled(width() / 2, height(), Qt::KeepAspectRatio).width()));
        static_cast<QBoxLayout*>(layout())->setStretch(0, 100);
    }
}

} // namespace tinct
