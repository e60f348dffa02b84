#pragma once

#include "core/recognition/Evaluation.h"

#include <QTableWidget>

namespace tinct {

/// What each category's examples were taken for, shaded by their share of the row.
class ConfusionMatrix : public QTableWidget {
    Q_OBJECT

public:
    explicit ConfusionMatrix(QWidget* parent = nullptr);

    void setEvaluation(const QStringList& names, const Evaluation& evaluation);
};

} // namespace tinct
