#pragma once

#include "core/color/ChosenColors.h"

#include <QWidget>

namespace tinct {

class Messages;

/// The ways to name a color: a swatch for each basic name, a picker, and a field for a hex code or a name.
class ColorChooser : public QWidget {
    Q_OBJECT

public:
    explicit ColorChooser(Messages& messages, QWidget* parent = nullptr);

signals:
    void chosen(const tinct::ChosenColor& color);

private:
    void openPicker();

    QColor m_lastPicked{Qt::darkCyan};
};

/// A round spot of a color, for a button or a label.
[[nodiscard]] QIcon swatchIcon(Rgb color);

} // namespace tinct
