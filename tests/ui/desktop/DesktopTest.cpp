#include "tests/support/library/TestLibrary.h"

#include "core/base/Installation.h"

#include <QProcess>
#include <QTest>

using namespace tinct;

/// The real program in a real X server, worked from outside by mouse and keyboard. Its title says what it shows.
class DesktopTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase();
    void cleanupTestCase();
    void helpAndVersionNeedNoDisplay();
    void addAFolderDropAPictureAndSeeWhyItMatched();

private:
    QProcess& start(const QString& program, const QStringList& arguments = {});
    QString xdotool(const QString& command);
    [[nodiscard]] QString windowCalled(const QString& title);

    test::TestLibrary m_fixture;
    QProcessEnvironment m_environment = QProcessEnvironment::systemEnvironment();
    QList<QProcess*> m_processes;
};

namespace {

constexpr int patience = 60'000;

} // namespace

QProcess& DesktopTest::start(const QString& program, const QStringList& arguments)
{
    auto* process = new QProcess(this);
    m_processes.prepend(process);
    process->setProcessEnvironment(m_environment);
    process->setProcessChannelMode(QProcess::ForwardedErrorChannel);
    process->start(program, arguments);
    if (!process->waitForStarted()) {
        qCritical("Cannot start %s. scripts/test installs what the tests need.", qPrintable(program));
    }
    return *process;
}

QString DesktopTest::xdotool(const QString& command)
{
    QProcess& process = start("xdotool", QProcess::splitCommand(command));
    process.waitForFinished(patience);
    const QString output = QString::fromUtf8(process.readAll()).trimmed();
    delete m_processes.takeFirst();
    return output;
}

QString DesktopTest::windowCalled(const QString& title)
{
    // Not with --sync, since xdotool gives up when a window closes while it looks.
    QString window;
    for (const QDeadlineTimer deadline(patience); window.isEmpty() && !deadline.hasExpired(); QTest::qWait(50)) {
        window = xdotool(QStringLiteral("search --onlyvisible --limit 1 --name \"%1\"").arg(title));
    }
    return window;
}

void DesktopTest::initTestCase()
{
    // Nothing of the user's session is in reach: not their display, settings or message bus.
    const QString home = toText(m_fixture.temp.path());
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        m_environment.insert(name, home);
    }
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_CURRENT_DESKTOP", "DESKTOP_SESSION", "SESSION_MANAGER",
                             "QT_QPA_PLATFORMTHEME", "QT_SCALE_FACTOR"}) {
        m_environment.remove(name);
    }
    m_environment.insert("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    m_environment.insert("QT_QPA_PLATFORM", "xcb");
    m_environment.insert("LC_ALL", "C.UTF-8");
}

void DesktopTest::cleanupTestCase()
{
    for (QProcess* process : std::as_const(m_processes)) {
        process->terminate();
        process->waitForFinished();
    }
}

void DesktopTest::helpAndVersionNeedNoDisplay()
{
    for (const auto& [option, expected] :
         {std::pair<QString, QString>("--help", "--library DIR"), {"--version", version()}}) {
        QProcess& tinct = start(TINCT_PROGRAM, {option});
        QVERIFY(tinct.waitForFinished(patience));
        QCOMPARE(tinct.exitCode(), 0);
        QVERIFY(QString::fromUtf8(tinct.readAll()).contains(expected));
    }
}

void DesktopTest::addAFolderDropAPictureAndSeeWhyItMatched()
{
    m_fixture.addMany("", 6);
    const Path dropped = m_fixture.add("../dropped.png", 4);
    QProcess& server =
        start("Xvfb", {"-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset"});
    QVERIFY(server.waitForReadyRead(patience));
    m_environment.insert("DISPLAY", u':' + QString::fromLatin1(server.readAll()).trimmed());
    QVERIFY(start("openbox", {"--sm-disable", "--startup", "echo ready"}).waitForReadyRead(patience));

    const QStringList library{"--library", toText(m_fixture.library.folder())};
    QProcess& tinct = start(TINCT_PROGRAM, library);
    const QString window = windowCalled("^Tinct$");
    xdotool(QStringLiteral("windowmove %1 0 0 windowactivate --sync %1 sleep 0.3 key ctrl+shift+o").arg(window));
    xdotool("windowactivate --sync " + windowCalled("^Add a folder"));
    xdotool(QStringLiteral("type \"%1\r\"").arg(toText(m_fixture.photos)));
    QCOMPARE(windowCalled("^All photos"), window);
    QTRY_COMPARE_WITH_TIMEOUT(m_fixture.library.status().photos, 6, patience);

    start(DRAG_SOURCE, {toText(resolved(dropped))});
    xdotool(QStringLiteral("mousemove --window %1 60 60 mousedown 1").arg(windowCalled("^Drag source$")));
    for (int x = 1450; x > 600; x -= 50) {
        xdotool(QStringLiteral("mousemove %1 200 sleep 0.03").arg(x));
    }
    xdotool("mouseup 1");
    QCOMPARE(windowCalled("^Like dropped"), window);

    xdotool("windowactivate --sync " + window);
    xdotool("key Home sleep 0.5 key m");
    QCOMPARE(windowCalled("^Why 4.jpg matched"), window);

    // "Open with Tinct" goes to the running window.
    QProcess& second = start(TINCT_PROGRAM, library + QStringList{toText(m_fixture / "2.jpg")});
    QVERIFY(second.waitForFinished(patience));
    QCOMPARE(windowCalled("^Like 2"), window);

    xdotool(QStringLiteral("windowactivate --sync %1 key ctrl+q").arg(window));
    QVERIFY(tinct.waitForFinished(patience));
    QCOMPARE(tinct.exitStatus(), QProcess::NormalExit);
    QCOMPARE(tinct.exitCode(), 0);
}

QTEST_GUILESS_MAIN(DesktopTest)
#include "DesktopTest.moc"
