#include "ui/browse/PhotosView.h"

#include "core/library/indexing/BackgroundIndexer.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/EmptyState.h"
#include "ui/widgets/grid/PhotoGrid.h"

#include <QComboBox>

namespace tinct {
namespace {

constexpr std::size_t firstPage = 1000;

} // namespace

PhotosView::PhotosView(LibrarySession& session, QAction* addFolder, QWidget* parent)
    : LibraryView(session, parent)
    , m_addFolder(addFolder)
    , m_clearFilters(makeAction(this, Glyph::None, tr("Show all photos"), {}, [&session] { session.setFilter({}); }))
    , m_title(makeElidedLabel({}, TextStyle::Title))
    , m_count(makeLabel({}, TextStyle::Muted))
    , m_order(new QComboBox)
    , m_grid(new PhotoGrid(session))
    , m_jobs(session.messages())
{
    m_order->setAccessibleName(tr("Sort order"));
    m_order->addItems({tr("Newest first"), tr("Oldest first"), tr("By name"), tr("By color")}); // As in PhotoOrder.
    setLayout(column({makeViewBar({m_title, m_count, Stretch(), m_order}), Grow{m_grid}}, 0));
    connect(m_order, &QComboBox::currentIndexChanged, this, &PhotosView::refresh);
    connect(&session, &LibrarySession::polled, this, &PhotosView::explainEmptiness);
    connect(&session, &LibrarySession::polled, this, [this] {
        if (!m_isCounted && isListing()) { // Most lists are here before this is.
            m_count->setText(tr("Listing…"));
        }
    });
}

QString PhotosView::title() const
{
    return session().filter().folder.empty() ? tr("All photos") : fileNameText(session().filter().folder);
}

PhotoOrder PhotosView::order() const
{
    return PhotoOrder{m_order->currentIndex()};
}

void PhotosView::setOrder(PhotoOrder order)
{
    m_order->setCurrentIndex(std::clamp(static_cast<int>(order), 0, m_order->count() - 1));
}

void PhotosView::refresh()
{
    m_title->setText(title());
    const std::pair wanted(session().filter(), order());
    if (std::exchange(m_listed, wanted) == wanted) {
        listAll();
        return;
    }
    m_isCounted = false;
    m_jobs.run([&library = session().library(),
                wanted](const Job& job) { return library.list(wanted.first, wanted.second, firstPage, job); },
               [this](std::vector<FileId> files) {
                   m_grid->startOver();
                   if (files.size() < firstPage) {
                       presentAll(std::move(files));
                       return;
                   }
                   m_grid->photos().setFiles(std::move(files));
                   if (session().overview().isLoaded && !m_jobs.isBusy()) { // Else a refresh is on its way.
                       listAll();
                   }
               });
}

void PhotosView::listAll()
{
    m_jobs.runNext(
        [&library = session().library(), wanted = *m_listed](const Job& job) {
            return library.list(wanted.first, wanted.second, std::numeric_limits<std::size_t>::max(), job);
        },
        [this](std::vector<FileId> files) { presentAll(std::move(files)); });
}

void PhotosView::presentAll(std::vector<FileId> files)
{
    m_isCounted = true;
    m_count->setText(photoCountText(std::ssize(files)));
    m_grid->photos().setFiles(std::move(files));
}

void PhotosView::explainEmptiness()
{
    if (m_grid->photos().rowCount() > 0 || m_jobs.isBusy() || !session().overview().isLoaded) {
        return;
    }
    EmptyState& empty = m_grid->emptyState();
    if (session().overview().status.photos > 0) {
        empty.setContent(Glyph::Filter, tr("No photos here"), tr("None in this folder passes the filters."),
                         {m_clearFilters});
    } else if (const auto state = session().indexer().state(); state.phase == BackgroundIndexer::Phase::Working) {
        empty.setContent(Glyph::Search, tr("Looking for photos…"),
                         tr("They appear here as they are read, and can be searched at once."));
    } else {
        empty.setContent(Glyph::Folder, tr("No photos yet"),
                         tr("None has been found in your folders so far. Add one that has some."), {m_addFolder});
    }
}

} // namespace tinct
