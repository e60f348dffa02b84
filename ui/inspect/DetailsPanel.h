#pragma once

#include "ui/models/JobRunner.h"

#include <QScrollArea>

class QLabel;

namespace tinct {

class ColorStrip;
class EmptyState;
class HistogramView;
class ImageView;
class LibrarySession;
class ScoreBreakdown;
class SegmentedControl;
struct Match;
struct Photo;

/// The selected photo: its colors, why it matched, and its file.
class DetailsPanel : public QScrollArea {
    Q_OBJECT

public:
    /// The two actions become its buttons.
    DetailsPanel(LibrarySession& session, QAction* findSimilar, QAction* explain, QWidget* parent = nullptr);
    ~DetailsPanel() override;

    /// `match` is null unless a search by example found the photo.
    void setPhoto(const Photo& photo, const Match* match);
    void clear();

signals:
    void colorPicked(QRgb color);

private:
    struct Findings;

    void present();
    void showPreview(int litColor);
    void showHistogram();

    LibrarySession& m_session;
    std::shared_ptr<const Findings> m_findings;
    EmptyState* m_emptyState;
    ImageView* m_preview;
    QLabel* m_name;
    QLabel* m_facts;
    QLabel* m_folder;
    QLabel* m_warning;
    ColorStrip* m_mainColors;
    SegmentedControl* m_weighting;
    HistogramView* m_histogram;
    QAction* m_redraw;
    QWidget* m_why;
    QLabel* m_verdict;
    ScoreBreakdown* m_breakdown;
    JobRunner m_jobs;
    JobRunner m_exports;
};

} // namespace tinct
