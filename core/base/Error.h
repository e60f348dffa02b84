#pragma once

#include <QObject>
#include <QString>

#include <stdexcept>

namespace tinct {

/// A failure to show to the user as it is: it names the file, the cause and, where there is one, the remedy.
/// Code outside a QObject words it with QObject::tr().
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message)
        : std::runtime_error(message.toStdString())
    {
    }
};

[[nodiscard]] inline QString messageOf(const std::exception& error)
{
    return dynamic_cast<const std::bad_alloc*>(&error) ? QObject::tr("There is not enough free memory.")
                                                       : QString::fromUtf8(error.what());
}

} // namespace tinct
