#include "ui/shell/MessageBar.h"

#include "ui/widgets/controls/Controls.h"

#include <QAccessible>
#include <QPainter>
#include <QTimer>
#include <QToolButton>

namespace tinct {

MessageBar::MessageBar(Messages& messages, QWidget* parent)
    : QWidget(parent)
    , m_text(makeParagraph({}, TextStyle::Body))
    , m_more(makeLabel({}, TextStyle::Small))
{
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // A long path must not widen the window.
    QAction* close = makeAction(this, Glyph::Close, tr("Dismiss"), {}, [this] { dismiss(text()); });
    setLayout(row({Space{metrics::iconSide + metrics::gap}, Grow{m_text}, m_more, makeToolButton(close)}, metrics::gap,
                  {metrics::margin, 5, metrics::gap, 4}));
    connect(&messages, &Messages::posted, this, &MessageBar::add);
    hide();
}

QString MessageBar::text() const
{
    return m_messages.empty() ? QString() : m_messages.back().text;
}

void MessageBar::add(const QString& text, Messages::Kind kind)
{
    std::erase_if(m_messages,
                  [&](const Message& old) { return old.text == text || old.kind == Messages::Kind::Notice; });
    m_messages.push_back({text, kind});
    if (kind == Messages::Kind::Notice) {
        QTimer::singleShot(std::chrono::seconds(6), this, [this, text] { dismiss(text); });
    }
    showNewest();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void MessageBar::dismiss(const QString& text)
{
    std::erase_if(m_messages, [&](const Message& message) { return message.text == text; });
    showNewest();
}

void MessageBar::showNewest()
{
    m_text->setText(text());
    m_more->setText(m_messages.size() > 1 ? tr("%L1 more").arg(m_messages.size() - 1) : QString());
    setAccessibleName(text());
    setVisible(!m_messages.empty());
    update();
}

void MessageBar::paintEvent(QPaintEvent*)
{
    const bool isError = !m_messages.empty() && m_messages.back().kind == Messages::Kind::Error;
    const QPalette::ColorRole tone = isError ? role::warning : role::accent;
    QPainter painter(this);
    painter.fillRect(rect(), palette().color(role::chrome));
    painter.fillRect(rect(), faded(palette().color(tone), 0.12F));
    painter.fillRect(0, 0, width(), 1, palette().color(role::line));
    icon(isError ? Glyph::Warning : Glyph::Info, tone)
        .paint(&painter, {metrics::margin, 0, metrics::iconSide, height()});
}

} // namespace tinct
