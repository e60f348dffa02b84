#pragma once

#include "core/library/searching/Explanation.h"
#include "ui/widgets/pictures/ImageView.h"

namespace tinct {

/// The example and a result side by side, with the places where they match.
class MatchCanvas : public QWidget {
    Q_OBJECT

public:
    struct Layers {
        bool ellipses = true;
        bool lines = true;
        bool outline = true;
    };

    /// More would hide the pictures.
    static constexpr std::size_t mostDrawn = 40;

    explicit MatchCanvas(QWidget* parent = nullptr);

    [[nodiscard]] ImageView& example() const { return *m_example; }
    [[nodiscard]] ImageView& result() const { return *m_result; }

    /// The sizes are those of the full pictures.
    void setExplanation(Explanation explanation, QSize exampleSize, QSize resultSize);
    [[nodiscard]] const Explanation& explanation() const { return m_explanation; }

    void setLayers(const Layers& layers);

private:
    void paintMarks(QPainter& painter, const ImageView& view) const;

    ImageView* m_example;
    ImageView* m_result;
    Explanation m_explanation;
    QSize m_exampleSize;
    QSize m_resultSize;
    Layers m_layers;
};

} // namespace tinct
