#include "ui/widgets/Desktop.h"

#include "ui/models/FileUrls.h"

#include <QDBusConnection>
#include <QDBusPendingCall>
#include <QDesktopServices>

namespace tinct {

void openOnDesktop(const Path& path)
{
    QDesktopServices::openUrl(fileUrl(path));
}

void showInFileManager(const Path& path, QObject* context)
{
    const QString name = QStringLiteral("org.freedesktop.FileManager1");
    QDBusMessage call = QDBusMessage::createMethodCall(name, QStringLiteral("/org/freedesktop/FileManager1"), name,
                                                       QStringLiteral("ShowItems"));
    call << QStringList{fileUrl(path).toString(QUrl::FullyEncoded)} << QString();
    const QDBusPendingCall pending = QDBusConnection::sessionBus().asyncCall(call);
    if (pending.isError()) { // There is no bus, and so no answer will come.
        openOnDesktop(path.parent_path());
        return;
    }
    QObject::connect(new QDBusPendingCallWatcher(pending, context), &QDBusPendingCallWatcher::finished, context,
                     [path](QDBusPendingCallWatcher* answer) {
                         if (answer->isError()) {
                             openOnDesktop(path.parent_path());
                         }
                         answer->deleteLater();
                     });
}

} // namespace tinct
