#include "ui/categories/AttentionPage.h"

#include "core/base/Error.h"
#include "core/library/categories/CategoryInspection.h"
#include "ui/categories/JobLabel.h"
#include "ui/models/LibrarySession.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/Dialogs.h"
#include "ui/widgets/controls/EmptyState.h"
#include "ui/widgets/pictures/ImageView.h"

#include <QPushButton>

namespace tinct {
namespace {

QImage pixelsOf(Library& library, const Path& path, ContentHash hash, const Job& job)
{
    try {
        return library.readFile(path, {.atLeast = 800, .atMost = 1600}, job).picture.pixels;
    } catch (const Error&) {
        const QImage thumbnail = categories::thumbnail(library, hash);
        return thumbnail.isNull() ? throw : thumbnail;
    }
}

} // namespace

AttentionPage::AttentionPage(LibrarySession& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_picture(new ImageView)
    , m_map(new ImageView)
    , m_problem(new EmptyState)
    , m_jobs(session.messages())
{
    QPushButton* choose = makeButton(tr("Choose a picture…"), [this] {
        askForFile(this, tr("Choose a picture"), [this](const Path& path) { showPicture(path); });
    });
    QLabel* legend = makeParagraph(tr("Color attention: the picture is clear where its colors speak for this category, "
                                      "and gray elsewhere. Drop any picture here to see its map."));
    QWidget* pictures = makePanel(row({Grow{m_picture}, Grow{m_map}}));
    setLayout(column({row({Grow{legend}, choose}), Grow{pictures}, Grow{m_problem}, makeJobLabel(m_jobs)}, metrics::gap,
                     QMargins() + metrics::margin));
    m_problem->hide();
    connect(m_picture, &ImageView::framingChanged, m_map, &ImageView::setFraming);
    connect(m_map, &ImageView::framingChanged, m_picture, &ImageView::setFraming);
}

void AttentionPage::showCategory(const Category& category)
{
    if (category.id != m_category.id || category.members != m_category.members) {
        m_category = category;
        draw();
    }
}

void AttentionPage::showPicture(const Path& path, ContentHash hash)
{
    m_path = path;
    m_hash = hash;
    m_picture->zoomToFit();
    draw();
}

void AttentionPage::draw()
{
    using Pictures = std::pair<ImagePyramid, ImagePyramid>;
    const auto present = [this](Pictures pictures, const QString& problem) {
        m_picture->setPicture(std::move(pictures.first));
        m_map->setPicture(std::move(pictures.second));
        m_picture->parentWidget()->setVisible(problem.isEmpty());
        m_problem->setContent(Glyph::Info, tr("No attention map yet"), problem);
        m_problem->setVisible(!problem.isEmpty());
    };
    m_jobs.run(
        [&library = m_session.library(), category = m_category, path = m_path, hash = m_hash](const Job& job) {
            categories::Entry shown{hash, path};
            if (path.empty()) {
                const auto members = categories::entries(library, category.id, Decision::Member);
                shown = members.empty() ? throw Error(categories::tooFewExamples(category)) : members.front();
            }
            const QImage pixels = pixelsOf(library, shown.path, shown.hash, job);
            return Pictures(pixels, categories::attentionOver(library, category.id, pixels, job));
        },
        [present](Pictures pictures) { present(std::move(pictures), {}); },
        [present](const QString& problem) { present({}, problem); });
}

} // namespace tinct
