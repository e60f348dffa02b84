#include "ui/search/SketchEditor.h"

#include "ui/search/ColorChooser.h"
#include "ui/search/SearchController.h"
#include "ui/widgets/controls/Controls.h"

#include <QActionGroup>
#include <QMouseEvent>
#include <QPainter>
#include <QSlider>
#include <QToolButton>

namespace tinct {
namespace {

constexpr QSize sketchSize(384, 288);

bool hasPaint(const QImage& sketch)
{
    const std::span pixels(reinterpret_cast<const QRgb*>(sketch.constBits()), sketch.sizeInBytes() / sizeof(QRgb));
    return std::ranges::any_of(pixels, [](QRgb pixel) { return qAlpha(pixel) > 127; });
}

} // namespace

class SketchEditor::Canvas : public QWidget {
public:
    explicit Canvas(SearchController& search)
        : m_search(search)
    {
        setAccessibleName(SketchEditor::tr("Sketch"));
        setCursor(Qt::CrossCursor);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        follow();
        connect(&search, &SearchController::queryChanged, this, &Canvas::follow);
    }

    QColor color;
    int brushWidth = 80;
    bool isErasing = false;

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), QBrush(faded(palette().color(role::text), 0.12F), Qt::DiagCrossPattern));
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(rect(), m_sketch);
        paintCard(painter, rect(), Qt::transparent, palette().color(role::line), 0);
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        m_last = placeOf(*event) - QPointF(0.1, 0); // A line of no length would leave no dot.
        mouseMoveEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        QPainter painter(&m_sketch);
        painter.setRenderHint(QPainter::Antialiasing);
        if (isErasing || event->buttons().testFlag(Qt::RightButton)) {
            painter.setCompositionMode(QPainter::CompositionMode_Clear);
        }
        painter.setPen(QPen(color, brushWidth, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(std::exchange(m_last, placeOf(*event)), placeOf(*event));
        update();
    }

    void mouseReleaseEvent(QMouseEvent*) override
    {
        Query query = m_search.blankQuery();
        query.sketch = hasPaint(m_sketch) ? m_sketch : QImage();
        m_search.start(std::move(query));
    }

private:
    [[nodiscard]] QPointF placeOf(const QMouseEvent& event) const
    {
        return {event.position().x() * m_sketch.width() / width(), event.position().y() * m_sketch.height() / height()};
    }

    void follow()
    {
        m_sketch = m_search.query().sketch.convertToFormat(QImage::Format_ARGB32_Premultiplied);
        if (m_sketch.isNull()) {
            m_sketch = QImage(sketchSize, QImage::Format_ARGB32_Premultiplied);
            m_sketch.fill(Qt::transparent);
        }
        update();
    }

    SearchController& m_search;
    QImage m_sketch;
    QPointF m_last;
};

SketchEditor::SketchEditor(SearchController& search, Messages& messages, QWidget* parent)
    : QWidget(parent)
    , m_canvas(new Canvas(search))
    , m_brush(makeAction(this, Glyph::Brush, tr("Brush"), Qt::Key_B, {}))
    , m_eraser(makeAction(this, Glyph::Eraser, tr("Eraser"), Qt::Key_E, {}))
{
    auto* tools = new QActionGroup(this);
    for (QAction* tool : {m_brush, m_eraser}) {
        tools->addAction(tool)->setCheckable(true);
    }
    QAction* clear =
        makeAction(this, Glyph::Trash, tr("Clear the sketch"), {}, [&search] { search.start(search.blankQuery()); });
    QAction* undo = makeAction(this, Glyph::Undo, tr("Undo"), QKeySequence::Undo, [&search] {
        if (kindOf(search.query()) == SearchKind::Sketch && !search.canGo(-1)) {
            search.start(search.blankQuery());
        } else {
            search.go(-1);
        }
    });
    QSlider* size = makeSlider(tr("Brush size"), 24, 160, m_canvas->brushWidth);
    size->setFixedWidth(110);
    auto* chooser = new ColorChooser(messages);
    QHBoxLayout* all = row(
        {m_canvas, chooser,
         column(
             {row({makeToolButton(m_brush), makeToolButton(m_eraser), makeToolButton(undo), makeToolButton(clear)}, 2),
              Space{0}, makeLabel(tr("Brush size"), TextStyle::Small), size, Stretch()},
             6),
         Stretch()},
        metrics::margin);
    all->setStretch(0, 100);
    setLayout(all);
    setColor(toQRgb(typicalColor(ColorName::Blue)));

    connect(m_eraser, &QAction::toggled, this, [this](bool isOn) { m_canvas->isErasing = isOn; });
    connect(size, &QSlider::valueChanged, this, [this](int width) { m_canvas->brushWidth = width; });
    connect(chooser, &ColorChooser::chosen, this,
            [this](const ChosenColor& chosen) { setColor(toQRgb(chosen.color)); });
}

void SketchEditor::setColor(QRgb color)
{
    m_canvas->color = color;
    m_brush->setIcon(swatchIcon(toRgb(color)));
    m_brush->setChecked(true);
}

void SketchEditor::resizeEvent(QResizeEvent*)
{
    m_canvas->setMaximumWidth(height() * sketchSize.width() / sketchSize.height());
}

} // namespace tinct
