#include "ui/widgets/controls/SegmentedControl.h"

#include "ui/widgets/controls/Controls.h"

#include <QPainter>
#include <QToolButton>

namespace tinct {

SegmentedControl::SegmentedControl(const QString& name, const QStringList& choices, QWidget* parent)
    : QWidget(parent)
{
    setAccessibleName(name);
    setLayout(row({}, 2, {2, 2, 2, 2}));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    for (const QString& choice : choices) {
        addChoice(choice);
    }
}

QAction* SegmentedControl::addChoice(const QString& text)
{
    const auto index = static_cast<int>(actions().size());
    QAction* action = makeAction(this, Glyph::None, text, {}, [this, index] {
        setCurrent(index);
        emit chosen(index);
    });
    action->setCheckable(true);
    action->setChecked(index == 0);
    QToolButton* button = makeToolButton(action, Qt::ToolButtonTextOnly);
    button->setFixedHeight(std::max(metrics::controlHeight - 4, fontMetrics().height() + 4));
    layout()->addWidget(button);
    return action;
}

int SegmentedControl::current() const
{
    const QList<QAction*> all = actions();
    const auto found = std::ranges::find_if(all, &QAction::isChecked);
    return found == all.end() ? -1 : static_cast<int>(found - all.begin());
}

void SegmentedControl::setCurrent(int index)
{
    for (int i = 0; QAction * action : actions()) {
        action->setChecked(i++ == index);
    }
}

void SegmentedControl::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintCard(painter, rect(), palette().color(role::canvas), palette().color(role::line), metrics::radius + 2);
}

} // namespace tinct
