#pragma once

#include "ui/widgets/look/Icons.h"

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace tinct {

/// What a view shows in place of its content: why there is none, and what to do next.
class EmptyState : public QWidget {
    Q_OBJECT

public:
    explicit EmptyState(QWidget* parent = nullptr);

    /// Each action becomes a button, and the first is the prominent one.
    void setContent(const QIcon& picture, const QString& title, const QString& text,
                    const QList<QAction*>& actions = {});
    void setContent(Glyph glyph, const QString& title, const QString& text, const QList<QAction*>& actions = {});

    [[nodiscard]] QString title() const;

    /// Makes this a child that hides all of `content` while it is shown, which at first it is not.
    void cover(QWidget* content);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_picture;
    QWidget* m_pictureSpace;
    QLabel* m_title;
    QLabel* m_text;
    QBoxLayout* m_buttons;
    QList<QAction*> m_actions;
};

} // namespace tinct
