#pragma once

#include "core/color/MainColors.h"

#include <QWidget>

namespace tinct {

class JobRunner;
class Messages;

/// Colors side by side, each as wide as its share. What the shares leave of 1 stays empty.
class ColorStrip : public QWidget {
    Q_OBJECT

public:
    explicit ColorStrip(const QString& name, int height = 28, QWidget* parent = nullptr);

    void setColors(std::vector<ColorShare> colors);
    [[nodiscard]] const std::vector<ColorShare>& colors() const { return m_colors; }

signals:
    void colorPicked(QRgb color);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] const ColorShare* colorAt(double x) const;

    std::vector<ColorShare> m_colors;
};

/// Asks where to save the colors, and writes them in the background.
void askToExportColors(QWidget* parent, JobRunner& jobs, Messages& messages, std::vector<ColorShare> colors,
                       const QString& title);

} // namespace tinct
