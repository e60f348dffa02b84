#include "ui/categories/AccuracyPage.h"

#include "ui/categories/ConfusionMatrix.h"
#include "ui/categories/JobLabel.h"
#include "ui/models/LibrarySession.h"
#include "ui/widgets/controls/Controls.h"

#include <QAction>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

namespace tinct {

AccuracyPage::AccuracyPage(LibrarySession& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_methods(new QTreeWidget)
    , m_settings(makeParagraph({}, TextStyle::Small))
    , m_confusion(new ConfusionMatrix)
    , m_compare(makeAction(this, Glyph::None, tr("Compare all methods"), {}, [this] { compare(); }))
    , m_use(makeAction(this, Glyph::None, tr("Use this method"), {},
                       [this] { emit methodChosen(shown().evaluations[m_methods->currentIndex().row()].method); }))
    , m_jobs(session.messages())
{
    m_methods->setAccessibleName(tr("Methods"));
    m_methods->setFrameShape(QFrame::NoFrame);
    m_methods->setRootIsDecorated(false);
    m_methods->setColumnCount(2);
    m_methods->setHeaderHidden(true);
    m_methods->header()->setStretchLastSection(false);
    m_methods->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_methods->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(m_methods, &QTreeWidget::currentItemChanged, this, &AccuracyPage::showChosen);
    connect(&m_jobs, &JobRunner::busyChanged, m_compare, &QAction::setDisabled);

    QWidget* methods = makePanel(
        column({makeLabel(tr("Accuracy"), TextStyle::Heading),
                makeParagraph(tr("Cross-validated: each example is judged without being learned from.")),
                Grow{m_methods}, m_settings, makeJobLabel(m_jobs), makeButton(m_compare), makeButton(m_use)}));
    methods->setFixedWidth(240);
    QLayout* confusion = column({makeLabel(tr("Confusion matrix"), TextStyle::Heading),
                                 makeParagraph(tr("Each row counts what a category's photos were taken for. “(none)” "
                                                  "includes photos that you have not reviewed yet.")),
                                 Grow{m_confusion}});
    setLayout(row({methods, Grow{confusion}}, 2 * metrics::margin, QMargins() + metrics::margin));
    fillMethods();
}

void AccuracyPage::setLearned(const categories::LearningState& state)
{
    const categories::Assessment learned = state.learned.value_or(categories::Assessment());
    if (learned == m_learned) {
        return;
    }
    m_learned = learned;
    // The comparison holds as long as it agrees with what was learned since, which means that the examples are the
    // same.
    if (m_learned.evaluations.empty() || m_learned.names != m_compared.names
        || std::ranges::count(m_compared.evaluations, m_learned.evaluations.front()) == 0) {
        m_compared = {};
    }
    fillMethods();
}

void AccuracyPage::compare()
{
    m_jobs.run([&library = m_session.library()](const Job& job) { return categories::compareMethods(library, job); },
               [this](categories::Assessment compared) {
                   m_compared = std::move(compared);
                   fillMethods();
               });
}

void AccuracyPage::fillMethods()
{
    const QSignalBlocker quiet(m_methods);
    m_methods->clear();
    for (const Evaluation& evaluation : shown().evaluations) {
        const bool isInUse = evaluation.method == methodInUse();
        const QString title = titleOf(evaluation.method);
        auto* item = new QTreeWidgetItem(m_methods, {isInUse ? tr("%1 (in use)").arg(title) : title,
                                                     tr("%L1%").arg(100 * evaluation.accuracy(), 0, 'f', 1)});
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        if (isInUse) {
            m_methods->setCurrentItem(item);
        }
    }
    showChosen();
}

void AccuracyPage::showChosen()
{
    const int row = m_methods->currentIndex().row();
    const Evaluation chosen = row >= 0 ? shown().evaluations[row] : Evaluation();
    m_confusion->setEvaluation(row >= 0 ? shown().names : QStringList(), chosen);
    m_settings->setText(row >= 0 ? chosen.settings : tr("Nothing has been learned yet."));
    m_use->setEnabled(row >= 0 && chosen.method != methodInUse());
}

std::optional<Method> AccuracyPage::methodInUse() const
{
    return m_learned.evaluations.empty() ? std::nullopt : std::optional(m_learned.evaluations.front().method);
}

const categories::Assessment& AccuracyPage::shown() const
{
    return m_compared.evaluations.empty() ? m_learned : m_compared;
}

} // namespace tinct
