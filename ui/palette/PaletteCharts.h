#pragma once

#include "core/color/Lab.h"

#include <QWidget>

namespace tinct {

/// A color of the palette, and how it serves the library.
struct PaletteEntry {
    Lab lab;
    float share = 0;
    float idf = 0;
};

/// A picture of a palette in which each color can be pointed at and clicked.
class PaletteChart : public QWidget {
    Q_OBJECT

public:
    void setEntries(std::vector<PaletteEntry> entries);
    [[nodiscard]] const std::vector<PaletteEntry>& entries() const { return m_entries; }

    /// -1 for none.
    void setMarked(int entry);

    /// Where an entry is drawn.
    [[nodiscard]] virtual QRectF placeOf(int entry) const = 0;

signals:
    void pointedAt(int entry);
    void colorPicked(QRgb color);

protected:
    explicit PaletteChart(const QString& name);

    void paintMark(QPainter& painter, qreal radius) const;

    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    [[nodiscard]] int entryAt(QPointF position) const;

    std::vector<PaletteEntry> m_entries;
    int m_marked = -1;
};

/// The colors as swatches, in reading order.
class SwatchChart : public PaletteChart {
    Q_OBJECT

public:
    SwatchChart();

    [[nodiscard]] static int columnsFor(std::size_t count);

    [[nodiscard]] QRectF placeOf(int entry) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// The colors on the a*b* plane of CIE-Lab, each as large as its use.
class LabChart : public PaletteChart {
    Q_OBJECT

public:
    LabChart();

    /// Another palette, drawn as small rings.
    void setOther(std::vector<Lab> colors);

    [[nodiscard]] QRectF placeOf(int entry) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QPointF pointOf(float a, float b) const;

    std::vector<Lab> m_other;
};

} // namespace tinct
