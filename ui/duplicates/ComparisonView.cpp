#include "ui/duplicates/ComparisonView.h"

#include "core/library/duplicates/PairDifference.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/grid/PhotoTile.h"
#include "ui/widgets/pictures/PhotoView.h"

#include <cmath>

namespace tinct {
namespace {

/// Of the whole picture, in the view's pixels.
double areaIn(const ImageView& view, const Photo& photo)
{
    return view.pictureToWidget().determinant() * photo.info.size.width() * photo.info.size.height();
}

/// Shows the same place at the same scale in `to`, as far as its picture reaches.
void follow(const ImageView& from, const Photo& fromPhoto, ImageView& to, const Photo& toPhoto,
            const QTransform& placement)
{
    if (from.framing().zoom <= 1) {
        to.setFraming({});
        return;
    }
    const double growth = std::sqrt(areaIn(from, fromPhoto) / areaIn(to, toPhoto) / std::abs(placement.determinant()));
    to.setFraming({placement.map(from.framing().center), std::max(1.0, to.framing().zoom * growth)});
}

QString detailsOf(const Photo& photo)
{
    QStringList details{dimensionsText(photo.info.size), bytesText(photo.bytes), photo.info.format};
    if (photo.info.captured.isValid()) {
        details << dateTimeText(photo.info.captured);
    }
    return details.join(QStringLiteral(" · "));
}

} // namespace

ComparisonView::ComparisonView(LibrarySession& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_first(makePane())
    , m_second(makePane())
    , m_difference(new ImageView(this))
    , m_alignments(session.messages())
    , m_differences(session.messages())
{
    const auto panelOf = [](const Pane& pane, QLayout* picture) {
        QWidget* panel = makePanel(column({Grow{picture}, Space{4}, pane.title, pane.details, pane.path}, 2));
        panel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored); // So that long names do not skew the halves.
        return panel;
    };
    m_layout =
        row({Grow{panelOf(m_first, row({m_first.view}))}, Grow{panelOf(m_second, row({m_second.view, m_difference}))}},
            metrics::margin, QMargins() + metrics::margin);
    setLayout(m_layout);
    m_difference->setAccessibleName(tr("Difference"));
    m_difference->setOverlay([](QPainter& painter, const QTransform& pictureToWidget) {
        const QPoint corner = pictureToWidget.map(QPoint());
        paintBadge(painter, QPoint(std::max(corner.x(), 0), std::max(corner.y(), 0)) + QPoint(8, 8),
                   tr("What differs glows"));
    });
    m_difference->hide();

    connect(m_first.view, &ImageView::framingChanged, this, &ComparisonView::followLeader);
    connect(m_second.view, &ImageView::framingChanged, this, [this] {
        if (m_second.photo) {
            follow(*m_second.view, *m_second.photo, *m_first.view, *m_first.photo, m_placement.inverted());
        }
    });
    connect(m_difference, &ImageView::framingChanged, m_first.view, &ImageView::setFraming);
}

ComparisonView::Pane ComparisonView::makePane()
{
    return {new PhotoView(m_session), makeElidedLabel({}, TextStyle::Heading), makeElidedLabel({}, TextStyle::Small),
            makeElidedLabel({}, TextStyle::Small)};
}

void ComparisonView::compare(const Side& first, const Side& second)
{
    const auto shows = [](const Pane& pane, const Side& side) {
        return pane.photo && pane.photo->hash == side.photo.hash;
    };
    const bool isSamePair = shows(m_first, first) && shows(m_second, second);
    if (!shows(m_first, first)) {
        m_first.view->setFraming({});
    }
    for (const auto& [pane, side] : {std::pair(&m_first, &first), std::pair(&m_second, &second)}) {
        pane->photo = side->photo;
        pane->view->setPhoto(side->photo);
        pane->title->setText(side->title);
        pane->details->setText(detailsOf(side->photo));
        pane->path->setText(toText(side->photo.path));
        pane->path->setToolTip(plainToolTip(toText(side->photo.path)));
    }
    if (isSamePair) {
        return;
    }
    arrange();
    m_placement = {};
    followLeader();
    m_alignments.run([&library = m_session.library(), from = first.photo.content,
                      to = second.photo.content](const Job&) { return placementOf(library, from, to); },
                     [this](const QTransform& placement) {
                         m_placement = placement;
                         followLeader();
                     });
    loadDifference();
}

void ComparisonView::clear()
{
    m_alignments.cancel();
    for (Pane* pane : {&m_first, &m_second}) {
        pane->photo.reset();
        pane->view->clear();
    }
    loadDifference();
}

void ComparisonView::setShowsDifference(bool shows)
{
    m_second.view->setVisible(!shows);
    m_difference->setVisible(shows);
    followLeader();
    loadDifference();
}

ImageView& ComparisonView::leader() const
{
    return *m_first.view;
}

void ComparisonView::pan(QPointF step)
{
    const ImageView::Framing framing = leader().framing();
    leader().setFraming({framing.center + step / framing.zoom, framing.zoom});
    followLeader();
}

void ComparisonView::followLeader()
{
    if (m_first.photo) {
        follow(*m_first.view, *m_first.photo, *m_second.view, *m_second.photo, m_placement);
        m_difference->setFraming(m_first.view->framing());
    }
}

void ComparisonView::loadDifference()
{
    m_differences.cancel();
    m_difference->setPicture({});
    if (m_difference->isHidden() || !m_first.photo) {
        return;
    }
    m_differences.run([&library = m_session.library(), first = *m_first.photo, second = *m_second.photo](
                          const Job& job) { return ImagePyramid(differenceBetween(library, first, second, job)); },
                      [this](ImagePyramid picture) {
                          m_difference->setPicture(std::move(picture), m_first.photo->info.size);
                          followLeader();
                      });
}

void ComparisonView::resizeEvent(QResizeEvent*)
{
    arrange();
}

/// Side by side, unless one above the other shows them much larger.
void ComparisonView::arrange()
{
    const QSize shape = m_first.photo ? m_first.photo->info.size : QSize(1, 1);
    const int caption = 4 * fontMetrics().height();
    const int beside = shape.scaled(width() / 2, height() - caption, Qt::KeepAspectRatio).width();
    const int above = shape.scaled(width(), height() / 2 - caption, Qt::KeepAspectRatio).width();
    m_layout->setDirection(above > 1.2 * beside ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

} // namespace tinct
