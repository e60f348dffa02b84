#pragma once

#include <QObject>

namespace tinct {

/// Carries news from anywhere in the window to the bar that shows it. Text is plain, never markup.
class Messages : public QObject {
    Q_OBJECT

public:
    enum class Kind {
        Notice, ///< Goes away by itself.
        Error,  ///< Stays until it is dismissed.
    };

    void inform(const QString& text) { emit posted(text, Kind::Notice); }
    void warn(const QString& text) { emit posted(text, Kind::Error); }

signals:
    void posted(const QString& text, tinct::Messages::Kind kind);
};

} // namespace tinct
