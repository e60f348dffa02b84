#include "ui/viewer/Viewer.h"

#include "ui/models/Wording.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/pictures/PhotoView.h"

#include <QHideEvent>
#include <QToolButton>

namespace tinct {

Viewer::Viewer(LibrarySession& session, QWidget* parent)
    : PhotoPage(parent)
    , m_view(new PhotoView(session))
    , m_pipette(makeAction(this, Glyph::Pipette, tr("Pick a color to search for"), Qt::Key_P, {}))
{
    setAccessibleName(tr("Viewer"));
    m_pipette->setCheckable(true);
    connect(m_pipette, &QAction::toggled, this,
            [this](bool isOn) { m_view->setTool(isOn ? ImageView::Tool::Pipette : ImageView::Tool::Pan); });
    connect(m_view, &ImageView::colorPicked, this, &PhotoPage::colorPicked);

    QAction* zoomOut =
        makeAction(this, Glyph::Less, tr("Zoom out"), Qt::Key_Minus, [this] { m_view->zoomBy(1 / 1.5); });
    QAction* zoomIn = makeAction(this, Glyph::More, tr("Zoom in"), Qt::Key_Plus, [this] { m_view->zoomBy(1.5); });
    zoomIn->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    QAction* fit = makeAction(this, Glyph::Fit, tr("Fit"), Qt::Key_0, [this] { m_view->zoomToFit(); });
    QAction* actual = makeAction(this, Glyph::None, tr("100%"), Qt::Key_1, [this] { m_view->zoomToActualSize(); });
    setUp(row({makeToolButton(m_pipette), makeToolButton(zoomOut), makeToolButton(zoomIn), makeToolButton(fit),
               makeToolButton(actual, Qt::ToolButtonTextOnly)},
              2),
          row({m_view}));
}

void Viewer::setPhoto(const Photo& photo)
{
    if (std::exchange(m_file, photo.id) != photo.id) {
        m_view->setFraming({});
    }
    setTitle(fileNameText(photo.path));
    m_view->setPhoto(photo);
}

void Viewer::hideEvent(QHideEvent* event)
{
    if (!event->spontaneous()) {
        m_view->clear(); // An original can hold hundreds of megabytes.
        m_file = {};
        m_pipette->setChecked(false);
    }
}

} // namespace tinct
