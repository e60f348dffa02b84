#include "ui/duplicates/DifferenceTable.h"

#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Controls.h"

#include <QGridLayout>
#include <QScrollArea>

namespace tinct {
namespace {

constexpr int visibleLines = 8;
constexpr int topicWidth = 130;

QLabel* makeCell(const QString& text, TextStyle style)
{
    QLabel* cell = makeElidedLabel(text, style);
    cell->setToolTip(plainToolTip(text));
    return cell;
}

} // namespace

DifferenceTable::DifferenceTable(LibrarySession& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_note(makeParagraph({}, TextStyle::Body))
    , m_rows(new QGridLayout)
    , m_jobs(session.messages())
{
    m_rows->setHorizontalSpacing(metrics::margin);
    m_rows->setVerticalSpacing(2);
    m_rows->setColumnMinimumWidth(0, topicWidth);
    m_rows->setColumnStretch(1, 1);
    m_rows->setColumnStretch(2, 1);
    auto* area = new QScrollArea;
    area->setWidget(makePanel(column({m_note, m_rows, Stretch()}, metrics::gap,
                                     {metrics::margin, metrics::gap, metrics::margin, metrics::gap})));
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::TabFocus);
    area->setAccessibleName(tr("What each file has that the other lacks"));
    setLayout(column({makeDivider(), Grow{area}}, 0));
    setFixedHeight(visibleLines * (fontMetrics().height() + 2) + 2 * metrics::gap);
}

void DifferenceTable::compare(const Photo& first, const Photo& second, const QString& note)
{
    m_note->setText(note);
    m_note->setVisible(!note.isEmpty());
    const decltype(m_shown) pair{{{first.id, first.hash}, {second.id, second.hash}}};
    if (std::exchange(m_shown, pair) == pair) {
        return;
    }
    removeWidgets(*m_rows);
    m_jobs.run(
        [&library = m_session.library(), first, second](const Job& job) {
            return fileDifferences(library, first, second, job);
        },
        [this, first, second](const std::vector<FileDifference>& differences) { fill(first, second, differences); });
}

void DifferenceTable::clear()
{
    m_jobs.cancel();
    m_shown = {};
    m_note->hide();
    removeWidgets(*m_rows);
}

void DifferenceTable::fill(const Photo& first, const Photo& second, const std::vector<FileDifference>& differences)
{
    if (differences.empty()) {
        const QString text = first.hash == second.hash
                               ? tr("The two files have the same bytes.")
                               : tr("Apart from its picture, neither file has anything that the other lacks.");
        m_rows->addWidget(makeCell(text, TextStyle::Muted), 0, 0, 1, 3);
        return;
    }
    m_rows->addWidget(makeCell(tr("Only the keeper has"), TextStyle::Heading), 0, 1);
    m_rows->addWidget(makeCell(tr("Only %1 has").arg(fileNameText(second.path)), TextStyle::Heading), 0, 2);
    for (int line = 1; const auto& [topic, values] : differences) {
        m_rows->addWidget(makeCell(topic, TextStyle::Muted), line, 0);
        for (int side = 0; side < 2; ++side) {
            const QString& value = values[side];
            m_rows->addWidget(value.isEmpty() ? makeLabel(QStringLiteral("–"), TextStyle::Muted)
                                              : makeCell(value, TextStyle::Body),
                              line, side + 1);
        }
        ++line;
    }
}

} // namespace tinct
