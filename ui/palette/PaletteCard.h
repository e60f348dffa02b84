#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace tinct {

class ColorStrip;
class Palette;

/// One of the palettes that a library can use: its colors, how well it fits, and the button that switches to it.
class PaletteCard : public QWidget {
    Q_OBJECT

public:
    explicit PaletteCard(const QString& title, QWidget* parent = nullptr);

    /// `colors` is null for a palette that has not been learned yet.
    void setColors(const Palette* colors, bool isInUse);

    /// The mean ΔE between the library's pixels and their palette colors.
    void setError(float error);

signals:
    void useRequested();
    void colorPicked(QRgb color);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void describe();

    QLabel* m_facts;
    ColorStrip* m_strip;
    QPushButton* m_use;
    int m_size = 0;
    float m_error = 0;
    bool m_isInUse = false;
};

} // namespace tinct
