#include "ui/widgets/pictures/PhotoPage.h"

#include "ui/widgets/controls/Controls.h"

#include <QToolButton>

namespace tinct {

PhotoPage::PhotoPage(QWidget* parent)
    : QWidget(parent)
    , m_title(makeElidedLabel({}, TextStyle::Heading))
    , m_place(makeLabel({}, TextStyle::Muted))
    , m_previous(makeAction(this, Glyph::Back, tr("Previous photo"), Qt::Key_Left, [this] { emit stepRequested(-1); }))
    , m_next(makeAction(this, Glyph::Forward, tr("Next photo"), Qt::Key_Right, [this] { emit stepRequested(1); }))
{
    setBackgroundRole(role::canvas);
    setAutoFillBackground(true);
    setFocusPolicy(Qt::StrongFocus);
}

void PhotoPage::setUp(QLayout* tools, QLayout* content)
{
    QAction* close = makeAction(this, Glyph::Grid, tr("Back"), Qt::Key_Escape, [this] { emit closeRequested(); });
    setLayout(column({makeViewBar({makeToolButton(close, Qt::ToolButtonTextBesideIcon), Grow{m_title}, tools, Space(),
                                   makeToolButton(m_previous), m_place, makeToolButton(m_next)}),
                      Grow{content}},
                     0));
}

void PhotoPage::setPlace(int position, int count)
{
    m_place->setText(tr("%L1 of %L2").arg(position + 1).arg(count));
    m_previous->setEnabled(position > 0);
    m_next->setEnabled(position + 1 < count);
}

void PhotoPage::setTitle(const QString& title)
{
    m_title->setText(title);
}

} // namespace tinct
