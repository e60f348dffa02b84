#pragma once

#include "ui/models/JobRunner.h"
#include "ui/widgets/pictures/PhotoPage.h"

namespace tinct {

class ColorStrip;
class HistogramView;
class LibrarySession;
class MatchCanvas;
class ScoreBreakdown;
struct Match;

/// Why a result matched: the places and colors that it shares with the example, and the parts of its score.
class MatchView : public PhotoPage {
    Q_OBJECT

public:
    explicit MatchView(LibrarySession& session, QWidget* parent = nullptr);

    void setMatch(const Match& match);

private:
    struct Findings;

    void present(const Match& match, Findings findings);

    LibrarySession& m_session;
    MatchCanvas* m_canvas;
    QLabel* m_verdict;
    QLabel* m_evidence;
    ScoreBreakdown* m_breakdown;
    QLabel* m_sharedTitle;
    ColorStrip* m_shared;
    HistogramView* m_histogram;
    JobRunner m_jobs;
};

} // namespace tinct
