#include "ui/shell/StatusBar.h"

#include "core/library/indexing/BackgroundIndexer.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Controls.h"

#include <QProgressBar>
#include <QToolButton>

namespace tinct {
namespace {

constexpr int progressSteps = 1000;

/// A routine scan that finds nothing is over before this many polls, and is not shown.
constexpr int pollsBeforeShowing = 3;

} // namespace

StatusBar::StatusBar(LibrarySession& session, QAction* showSkipped, QWidget* trailing, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_progress(new QProgressBar)
    , m_text(makeElidedLabel({}, TextStyle::Small))
    , m_selected(makeLabel({}, TextStyle::Small))
    , m_skipped(makeToolButton(showSkipped, Qt::ToolButtonTextBesideIcon))
{
    BackgroundIndexer& indexer = session.indexer();
    m_pause = makeToolButton(makeAction(this, Glyph::Pause, tr("Pause"), {}, [&indexer] { indexer.setPaused(true); }));
    m_resume = makeToolButton(makeAction(this, Glyph::Play, tr("Resume"), {}, [&indexer] {
        indexer.state().phase == BackgroundIndexer::Phase::Stopped ? indexer.rescan() : indexer.setPaused(false);
    }));
    m_stop = makeToolButton(makeAction(this, Glyph::Close, tr("Stop"), {}, [&indexer] { indexer.cancel(); }));
    m_text->setAccessibleName(tr("Status"));
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setFixedWidth(140);
    m_progress->setRange(0, progressSteps);
    m_skipped->setFont(fontFor(TextStyle::Small));

    // The buttons come before the text, whose length keeps changing.
    QHBoxLayout* content =
        row({m_progress, row({m_pause, m_resume, m_stop}, 0), Grow{m_text}, m_selected, m_skipped, trailing},
            metrics::gap, {metrics::margin, 1, metrics::margin, 1});
    content->addStrut(metrics::controlHeight);
    setLayout(column({makeDivider(), content}, 0));
    followIndexer();
    followLibrary();
    connect(&session, &LibrarySession::polled, this, &StatusBar::followIndexer);
    connect(&session, &LibrarySession::changed, this, &StatusBar::followLibrary);
}

void StatusBar::setSelectedCount(std::size_t count)
{
    m_selected->setText(count > 1 ? tr("%L1 selected").arg(count) : QString());
}

void StatusBar::followIndexer()
{
    using enum BackgroundIndexer::Phase;
    const auto [phase, progress, revision] = m_session.indexer().state();
    m_workingPolls = phase == Working ? m_workingPolls + 1 : 0;
    const bool isWorking = phase == Working && (m_workingPolls > pollsBeforeShowing || progress.total > 0);

    const LibraryStatus& status = m_session.overview().status;
    QString text = status.folders.empty() ? QString() : photoCountText(status.photos);
    if (isWorking) {
        text = progress.activity.isEmpty() ? tr("Checking the folders…") : m_meter.describe(progress);
    } else if (phase == Paused) {
        text = tr("Paused at %L1 of %L2").arg(progress.done).arg(progress.total);
    } else if (phase == Stopped) {
        text = tr("Indexing is stopped, so new and changed photos are not noticed");
    } else if (status.offline > 0) {
        text = tr("%1 · %L2 offline").arg(text).arg(status.offline);
    }
    m_text->setText(text);
    m_progress->setValue(progress.total > 0 ? static_cast<int>(progress.done * progressSteps / progress.total) : 0);
    m_progress->setVisible(isWorking || phase == Paused);
    m_pause->setVisible(isWorking);
    m_resume->setVisible(phase == Paused || phase == Stopped);
    m_stop->setVisible(isWorking || phase == Paused);
}

void StatusBar::followLibrary()
{
    const LibraryStatus& status = m_session.overview().status;
    QStringList counts;
    if (!status.skipped.empty()) {
        counts.append(tr("%L1 skipped").arg(status.skipped.size()));
    }
    if (!status.flagged.empty()) {
        counts.append(tr("%L1 partly read").arg(status.flagged.size()));
    }
    if (!status.withVideos.empty()) {
        std::int64_t videos = 0;
        for (const DirectorySummary& directory : status.withVideos) {
            videos += directory.videos;
        }
        counts.append(tr("%1 not searched").arg(videoCountText(videos)));
    }
    m_skipped->defaultAction()->setIconText(counts.join(QStringLiteral(", ")));
    m_skipped->setVisible(!counts.empty());
}

} // namespace tinct
