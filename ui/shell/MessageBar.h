#pragma once

#include "ui/models/Messages.h"

#include <QWidget>

class QLabel;

namespace tinct {

/// Shows messages one at a time, the newest first, without taking the focus. It is hidden while there are none.
class MessageBar : public QWidget {
    Q_OBJECT

public:
    explicit MessageBar(Messages& messages, QWidget* parent = nullptr);

    [[nodiscard]] QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Message {
        QString text;
        Messages::Kind kind;
    };

    void add(const QString& text, Messages::Kind kind);
    void dismiss(const QString& text);
    void showNewest();

    std::vector<Message> m_messages;
    QLabel* m_text;
    QLabel* m_more;
};

} // namespace tinct
