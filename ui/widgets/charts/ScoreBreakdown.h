#pragma once

#include <QWidget>

namespace tinct {

struct Explanation;

/// What color, features and geometry each added to a score, as bars.
class ScoreBreakdown : public QWidget {
    Q_OBJECT

public:
    explicit ScoreBreakdown(QWidget* parent = nullptr);

    void setExplanation(const Explanation& explanation);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<std::pair<QString, float>> m_parts;
};

} // namespace tinct
