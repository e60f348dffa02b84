#include "ui/categories/WordsPage.h"

#include "core/library/categories/CategoryInspection.h"
#include "ui/categories/JobLabel.h"
#include "ui/categories/PictureList.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/EmptyState.h"

namespace tinct {
namespace {

constexpr int wordsShown = 12;
constexpr int montageSide = 280;

} // namespace

WordsPage::WordsPage(LibrarySession& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_montages(new PictureList(tr("Portmanteau words"), montageSide))
    , m_problem(new EmptyState)
    , m_jobs(session.messages())
{
    m_montages->setSelectionMode(QAbstractItemView::NoSelection);
    m_problem->cover(m_montages->viewport());
    QLabel* legend = makeParagraph(tr("A Portmanteau word gathers patches whose color and shape say the same about the "
                                      "categories. These words speak most for this one."));
    setLayout(column({legend, Grow{m_montages}, makeJobLabel(m_jobs)}, metrics::gap, QMargins() + metrics::margin));
}

void WordsPage::showCategory(const Category& category)
{
    if (category.id == m_category.id && category.members == m_category.members) {
        return;
    }
    m_category = category;
    m_montages->clear();
    m_problem->hide();
    m_jobs.run([&library = m_session.library(), category](
                   const Job& job) { return categories::portmanteauMontages(library, category.id, wordsShown, job); },
               [this](const std::vector<categories::WordMontage>& montages) {
                   for (const auto& [word, probability, patches] : montages) {
                       m_montages->add(patches,
                                       tr("Word %1 · %2 this category").arg(word).arg(percentText(probability)));
                   }
               },
               [this](const QString& problem) {
                   m_problem->setContent(Glyph::Info, tr("No words yet"), problem);
                   m_problem->show();
               });
}

} // namespace tinct
