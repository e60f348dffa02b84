#pragma once

#include "core/library/categories/CategoryLearning.h"
#include "ui/models/JobRunner.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace tinct {

class ConfusionMatrix;
class LibrarySession;

/// The cross-validated accuracy of each method, and the confusion matrix of the chosen one.
class AccuracyPage : public QWidget {
    Q_OBJECT

public:
    explicit AccuracyPage(LibrarySession& session, QWidget* parent = nullptr);

    void setLearned(const categories::LearningState& state);

signals:
    void methodChosen(tinct::Method method);

private:
    void compare();
    void fillMethods();
    void showChosen();
    [[nodiscard]] std::optional<Method> methodInUse() const;

    /// The comparison if there is one, and else what was learned.
    [[nodiscard]] const categories::Assessment& shown() const;

    LibrarySession& m_session;
    categories::Assessment m_learned;
    categories::Assessment m_compared;
    QTreeWidget* m_methods;
    QLabel* m_settings;
    ConfusionMatrix* m_confusion;
    QAction* m_compare;
    QAction* m_use;
    JobRunner m_jobs;
};

} // namespace tinct
