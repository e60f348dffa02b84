#include "tests/ui/driver/OwnDesktop.h"
#include "tests/ui/driver/TestWindow.h"
#include "ui/models/FileUrls.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusVariant>
#include <QDesktopServices>
#include <QTest>

using namespace tinct;
using namespace tinct::test;

/// The XDG desktop portal's settings, in which 1 is "prefer dark" and 2 "prefer light".
class Portal : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.portal.Settings")

public slots:
    QDBusVariant Read(const QString& group, const QString& key) // NOLINT(readability-identifier-naming)
    {
        const bool isScheme = group == "org.freedesktop.appearance" && key == "color-scheme";
        return QDBusVariant(QVariant::fromValue(QDBusVariant(isScheme ? 1U : 0U)));
    }

signals:
    // NOLINTNEXTLINE(readability-*): the portal has named it, and moc names its parameters.
    void SettingChanged(const QString& group, const QString& key, const QDBusVariant& value);
};

class FileManager : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.FileManager1")

public:
    QStringList shown;

public slots:
    void ShowItems(const QStringList& uris, const QString&) { shown += uris; } // NOLINT(readability-identifier-naming)
};

/// Stands where Qt would start xdg-open.
class Opener : public QObject {
    Q_OBJECT

public:
    Opener() { QDesktopServices::setUrlHandler("file", this, "open"); }
    ~Opener() override { QDesktopServices::unsetUrlHandler("file"); }

    QList<QUrl> opened;

public slots:
    void open(const QUrl& url) { opened.append(url); }
};

/// The window beside stand-ins for the desktop's services, on a bus of the test's own.
class SessionBusTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        const QString address = m_desktop.startBus();
        qputenv("DBUS_SESSION_BUS_ADDRESS", address.toUtf8());
        m_bus = QDBusConnection::connectToBus(address, "desktop");
    }

    void themeFollowsTheDesktopUnlessOneIsChosen()
    {
        Portal portal;
        QVERIFY(offer(portal, "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"));
        TestWindow t;
        WindowDriver& user = t.openAsItIs();
        const auto isDark = [&] { return user.window.palette().window().color().lightness() < 64; };
        QVERIFY(!isDark());

        user.appearance.followDesktop();
        QTRY_VERIFY(isDark());
        emit portal.SettingChanged("org.freedesktop.appearance", "color-scheme", QDBusVariant(2U));
        QTRY_VERIFY(!isDark());

        user.press("Dark");
        QTRY_VERIFY(isDark());
        user.press("Like the desktop");
        QTRY_VERIFY(!isDark());
    }

    void fileManagerShowsThePhotoOrElseItsFolderOpens()
    {
        const Opener opener;
        TestWindow t;
        const Path photo = t.add("a #1/b & 100%.jpg", 20);
        WindowDriver& user = t.open();
        user.select(user.photos(), "b & 100%.jpg");

        user.press("Show in the file manager");
        QTRY_COMPARE(opener.opened, QList{fileUrl(photo.parent_path())});

        FileManager manager;
        QVERIFY(offer(manager, "org.freedesktop.FileManager1", "/org/freedesktop/FileManager1"));
        user.press("Show in the file manager");
        QTRY_COMPARE(manager.shown.size(), 1);
        QVERIFY(manager.shown.front().startsWith("file:///"));
        QVERIFY(manager.shown.front().endsWith("/a%20%231/b%20%26%20100%25.jpg"));
        QCOMPARE(opener.opened.size(), 1);
    }

    void photoOpensInAnotherProgramOrTheWindowSaysWhyNot()
    {
        TestWindow t;
        WindowDriver& user = t.open();
        user.select(user.photos(), "3.jpg");
        user.press("Open in another program"); // The offscreen platform can start nothing.
        user.waitForText("Install xdg-utils");

        const Opener opener;
        user.press("Open in another program");
        QTRY_COMPARE(opener.opened, QList{fileUrl(t / "home/3.jpg")});

        std::filesystem::rename(t.photos, t.temp / "away");
        user.press("Check the folders now");
        user.waitForText("“photos” is offline");
        user.press("Open in another program");
        user.waitForText("“3.jpg” is offline");
        QCOMPARE(opener.opened.size(), 1);
    }

private:
    [[nodiscard]] bool offer(QObject& service, const QString& name, const QString& path)
    {
        return m_bus.registerObject(path, &service, QDBusConnection::ExportAllContents) && m_bus.registerService(name);
    }

    TempFolder m_home;
    OwnDesktop m_desktop{m_home.path()};
    QDBusConnection m_bus{QString()};
};

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen"); // A real one would reach the user's own bus and programs.
    const QApplication application(argc, argv);
    SessionBusTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "SessionBusTest.moc"
