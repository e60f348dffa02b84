#include "core/base/Installation.h"
#include "tests/support/library/TestLibrary.h"
#include "tests/ui/driver/OwnDesktop.h"

#include <QTest>

using namespace tinct;

/// The real program in a real X server, worked from outside by mouse and keyboard. Its title says what it shows.
class DesktopTest : public QObject {
    Q_OBJECT

private slots:
    void helpAndVersionNeedNoDisplay();
    void addAFolderDropAPictureAndSeeWhyItMatched();
};

namespace {

constexpr int patience = 60'000;

} // namespace

void DesktopTest::helpAndVersionNeedNoDisplay()
{
    const test::TempFolder home;
    test::OwnDesktop desktop(home.path());
    for (const auto& [option, expected] :
         {std::pair<QString, QString>("--help", "--library DIR"), {"--version", version()}}) {
        QProcess& tinct = desktop.start(TINCT_PROGRAM, {option});
        QVERIFY(tinct.waitForFinished(patience));
        QCOMPARE(tinct.exitCode(), 0);
        QVERIFY(QString::fromUtf8(tinct.readAll()).contains(expected));
    }
}

void DesktopTest::addAFolderDropAPictureAndSeeWhyItMatched()
{
    test::TestLibrary t;
    t.addMany("", 6);
    const Path dropped = t.add("../dropped.png", 4);
    test::OwnDesktop desktop(t.temp.path());
    desktop.startDisplay();

    const QStringList library{"--library", toText(t.library.folder())};
    QProcess& tinct = desktop.start(TINCT_PROGRAM, library);
    const QString window = desktop.windowCalled("^Tinct$");
    desktop.xdotool(
        QStringLiteral("windowmove %1 0 0 windowactivate --sync %1 sleep 0.3 key ctrl+shift+o").arg(window));
    desktop.xdotool("windowactivate --sync " + desktop.windowCalled("^Add a folder"));
    desktop.xdotool(QStringLiteral("type \"%1\r\"").arg(toText(t.photos)));
    QCOMPARE(desktop.windowCalled("^All photos"), window);
    QTRY_COMPARE_WITH_TIMEOUT(t.library.status().photos, 6, patience);

    desktop.start(DRAG_SOURCE, {toText(resolved(dropped))});
    desktop.xdotool(
        QStringLiteral("mousemove --window %1 60 60 mousedown 1").arg(desktop.windowCalled("^Drag source$")));
    for (int x = 1450; x > 600; x -= 50) {
        desktop.xdotool(QStringLiteral("mousemove %1 200 sleep 0.03").arg(x));
    }
    desktop.xdotool("mouseup 1");
    QCOMPARE(desktop.windowCalled("^Like dropped"), window);

    desktop.xdotool("windowactivate --sync " + window);
    desktop.xdotool("key Home sleep 0.5 key m");
    QCOMPARE(desktop.windowCalled("^Why 4.jpg matched"), window);

    // "Open with Tinct" goes to the running window.
    QProcess& second = desktop.start(TINCT_PROGRAM, library + QStringList{toText(t / "2.jpg")});
    QVERIFY(second.waitForFinished(patience));
    QCOMPARE(desktop.windowCalled("^Like 2"), window);

    desktop.xdotool(QStringLiteral("windowactivate --sync %1 key ctrl+q").arg(window));
    QVERIFY(tinct.waitForFinished(patience));
    QCOMPARE(tinct.exitStatus(), QProcess::NormalExit);
    QCOMPARE(tinct.exitCode(), 0);
}

QTEST_GUILESS_MAIN(DesktopTest)
#include "DesktopTest.moc"
