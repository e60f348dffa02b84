#pragma once

#include "core/color/Histogram.h"

#include <QWidget>

#include <optional>

namespace tinct {

/// A histogram in the palette's own colors, and below it, upside down, another to compare with. Colors that neither
/// has much of are left out, so that the bars are wide enough to point at.
class HistogramView : public QWidget {
    Q_OBJECT

public:
    explicit HistogramView(QWidget* parent = nullptr);

    /// `lower` may be empty.
    void setHistograms(const Palette& colors, const ColorHistogram& upper, const ColorHistogram& lower = {});

    [[nodiscard]] bool isComparing() const { return m_isComparing; }

signals:
    /// An index into the palette, or -1 when the pointer has left.
    void colorPointedAt(int color);
    void colorPicked(QRgb color);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    struct Bar {
        int index;
        Rgb color;
        float upper;
        float lower;
    };

    void pointAt(int bar);
    [[nodiscard]] QString readout() const;

    std::vector<Bar> m_bars;
    bool m_isComparing = false;
    int m_pointed = -1;
};

} // namespace tinct
