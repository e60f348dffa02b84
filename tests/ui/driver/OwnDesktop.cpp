#include "tests/ui/driver/OwnDesktop.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "tests/ui/driver/WindowDriver.h"

namespace tinct::test {
namespace {

constexpr int patience = 60'000;

QString firstLineOf(QProcess& process)
{
    if (!process.waitForReadyRead(patience)) {
        throw Error(process.program() + " did not come up");
    }
    return QString::fromUtf8(process.readLine()).trimmed();
}

} // namespace

OwnDesktop::OwnDesktop(const Path& home)
    : m_home(home)
{
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        environment.insert(name, toText(home));
    }
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_CURRENT_DESKTOP", "DESKTOP_SESSION", "SESSION_MANAGER",
                             "QT_QPA_PLATFORMTHEME", "QT_SCALE_FACTOR"}) {
        environment.remove(name);
    }
    environment.insert("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    environment.insert("QT_QPA_PLATFORM", "xcb");
    environment.insert("LC_ALL", "C.UTF-8");
}

OwnDesktop::~OwnDesktop()
{
    for (; !m_processes.empty(); m_processes.pop_back()) {
        m_processes.back()->terminate();
        m_processes.back()->waitForFinished();
    }
}

void OwnDesktop::startDisplay()
{
    QProcess& server =
        start("Xvfb", {"-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset"});
    environment.insert("DISPLAY", u':' + firstLineOf(server));
    firstLineOf(start("openbox", {"--sm-disable", "--startup", "echo ready"}));
}

QString OwnDesktop::startBus()
{
    // The usual configuration would start the machine's own file manager and portal on demand.
    const Path configuration = m_home / "bus.conf";
    writeFile(configuration, bytesOf("<busconfig><listen>unix:dir=" + m_home.native() + R"(</listen>
        <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
        </busconfig>)"));
    const QString address =
        firstLineOf(start("dbus-daemon", {"--nofork", "--print-address", "--config-file", toText(configuration)}));
    environment.insert("DBUS_SESSION_BUS_ADDRESS", address);
    return address;
}

QProcess& OwnDesktop::start(const QString& program, const QStringList& arguments)
{
    return *m_processes.emplace_back(launch(program, arguments));
}

QString OwnDesktop::xdotool(const QString& command) const
{
    const std::unique_ptr<QProcess> process = launch("xdotool", QProcess::splitCommand(command));
    process->waitForFinished(patience);
    return QString::fromUtf8(process->readAll()).trimmed();
}

QString OwnDesktop::windowCalled(const QString& title) const
{
    // Not with --sync, since xdotool gives up when a window closes while it looks.
    QString window;
    WindowDriver::waitUntil(title, [&] {
        window = xdotool(QStringLiteral("search --onlyvisible --limit 1 --name \"%1\"").arg(title));
        return !window.isEmpty();
    });
    return window;
}

std::unique_ptr<QProcess> OwnDesktop::launch(const QString& program, const QStringList& arguments) const
{
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(environment);
    process->setProcessChannelMode(QProcess::ForwardedErrorChannel);
    process->start(program, arguments);
    if (!process->waitForStarted()) {
        throw Error("Cannot start " + program + ". scripts/test installs what the tests need.");
    }
    return process;
}

} // namespace tinct::test
