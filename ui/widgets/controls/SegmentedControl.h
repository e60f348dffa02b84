#pragma once

#include <QWidget>

namespace tinct {

/// A row of words of which one is chosen.
class SegmentedControl : public QWidget {
    Q_OBJECT

public:
    explicit SegmentedControl(const QString& name, const QStringList& choices = {}, QWidget* parent = nullptr);

    /// Returns the action that chooses it, which can be given a shortcut.
    QAction* addChoice(const QString& text);

    /// -1 if none is chosen.
    [[nodiscard]] int current() const;

    /// Does not emit chosen().
    void setCurrent(int index);

signals:
    void chosen(int index);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace tinct
