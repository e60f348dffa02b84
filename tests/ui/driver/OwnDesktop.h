#pragma once

#include "core/base/Path.h"

#include <QProcess>

namespace tinct::test {

/// Runs programs with nothing of the user's session in reach: not their display, settings or message bus. The programs
/// end with it. What cannot be started, or does not come about within a minute, throws.
class OwnDesktop {
public:
    /// `home` is an existing folder that only its owner can enter.
    explicit OwnDesktop(const Path& home);
    ~OwnDesktop();

    /// An X server and a window manager, for the programs that are started from now on.
    void startDisplay();

    /// A session bus for the same, on which nothing starts by itself. Returns its address.
    QString startBus();

    QProcess& start(const QString& program, const QStringList& arguments = {});

    /// Returns what it printed.
    QString xdotool(const QString& command) const;

    /// Waits for a visible window whose title matches a regular expression, and returns its id.
    QString windowCalled(const QString& title) const;

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();

private:
    [[nodiscard]] std::unique_ptr<QProcess> launch(const QString& program, const QStringList& arguments) const;

    Path m_home;
    std::vector<std::unique_ptr<QProcess>> m_processes;
};

} // namespace tinct::test
