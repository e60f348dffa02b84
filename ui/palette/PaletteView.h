#pragma once

#include "ui/models/JobRunner.h"
#include "ui/widgets/LibraryView.h"

class QLabel;

namespace tinct {

class ColorStrip;
class LabChart;
class PaletteCard;
class SegmentedControl;
class SwatchChart;

/// The palette that search sees colors through, how the chosen photos use it, and learning one from the library.
class PaletteView : public LibraryView {
    Q_OBJECT

public:
    explicit PaletteView(LibrarySession& session, QWidget* parent = nullptr);

signals:
    void colorPicked(QRgb color);

protected:
    void refresh() override;

private:
    struct Findings;

    [[nodiscard]] QWidget* makeBar();
    [[nodiscard]] QWidget* makeExportButton();
    [[nodiscard]] QString scopeName() const;
    void present();
    void measure();
    void pointAt(int entry);

    std::shared_ptr<const Findings> m_findings;
    std::pair<std::uint64_t, std::int64_t> m_measured; ///< The learned palette and the photos that the errors are for.
    PaletteCard* m_builtIn;
    PaletteCard* m_learned;
    SegmentedControl* m_order;
    SwatchChart* m_swatches;
    LabChart* m_plane;
    QLabel* m_readout;
    QLabel* m_legend;
    QLabel* m_mainTitle;
    ColorStrip* m_mainColors;
    QAction* m_learn = nullptr;
    JobRunner m_jobs;
    JobRunner m_measuring;
    JobRunner m_exports;
};

} // namespace tinct
