#include "ui/widgets/controls/EmptyState.h"

#include "ui/widgets/controls/Controls.h"

#include <QPainter>
#include <QPushButton>

namespace tinct {

EmptyState::EmptyState(QWidget* parent)
    : QWidget(parent)
    , m_pictureSpace(new QWidget)
    , m_title(makeParagraph({}, TextStyle::Title))
    , m_text(makeParagraph())
    , m_buttons(row({}))
{
    setBackgroundRole(role::canvas);
    setAutoFillBackground(true);
    m_title->setAlignment(Qt::AlignCenter);
    m_text->setAlignment(Qt::AlignCenter);
    QWidget* content = makePanel(column({Stretch(), m_pictureSpace, Space{4}, m_title, m_text, Space(),
                                         row({Stretch(), m_buttons, Stretch()}), Stretch(), Space{32}}));
    content->setMaximumWidth(420);
    QHBoxLayout* centered = row({Stretch(), content, Stretch()}, 0, {metrics::margin, 0, metrics::margin, 0});
    centered->setStretchFactor(content, 100);
    setLayout(centered);
}

void EmptyState::setContent(const QIcon& picture, const QString& title, const QString& text,
                            const QList<QAction*>& actions)
{
    m_picture = picture;
    m_pictureSpace->setFixedHeight(88);
    m_title->setText(title);
    m_text->setText(text);
    setAccessibleName(title);
    if (actions != m_actions) {
        m_actions = actions;
        removeWidgets(*m_buttons);
        for (QAction* action : actions) {
            m_buttons->addWidget(makeButton(action, action == actions.front() ? Emphasis::Primary : Emphasis::Normal));
        }
    }
    update();
}

void EmptyState::setContent(Glyph glyph, const QString& title, const QString& text, const QList<QAction*>& actions)
{
    setContent(icon(glyph, role::muted), title, text, actions);
    m_pictureSpace->setFixedHeight(48);
}

QString EmptyState::title() const
{
    return m_title->text();
}

void EmptyState::cover(QWidget* content)
{
    content->setLayout(row({this}));
    hide();
}

void EmptyState::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    m_picture.paint(&painter, QRect(m_pictureSpace->mapTo(this, QPoint()), m_pictureSpace->size()));
}

} // namespace tinct
