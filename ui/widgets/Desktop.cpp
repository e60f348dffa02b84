#include "ui/widgets/Desktop.h"

#include "ui/models/FileUrls.h"
#include "ui/models/Messages.h"

#include <QDBusConnection>
#include <QDBusPendingCall>
#include <QDesktopServices>

namespace tinct {

void openOnDesktop(const Path& path, Messages& messages)
{
    if (!QDesktopServices::openUrl(fileUrl(path))) {
        messages.warn(Messages::tr("%1 cannot be opened, because the desktop has no way to. Install xdg-utils.")
                          .arg(toText(path)));
    }
}

void showInFileManager(const Path& path, Messages& messages)
{
    const QString name = QStringLiteral("org.freedesktop.FileManager1");
    QDBusMessage call = QDBusMessage::createMethodCall(name, QStringLiteral("/org/freedesktop/FileManager1"), name,
                                                       QStringLiteral("ShowItems"));
    call << QStringList{fileUrl(path).toString(QUrl::FullyEncoded)} << QString();
    const QDBusPendingCall pending = QDBusConnection::sessionBus().asyncCall(call);
    if (pending.isError()) { // There is no bus, and so no answer will come.
        openOnDesktop(path.parent_path(), messages);
        return;
    }
    QObject::connect(new QDBusPendingCallWatcher(pending, &messages), &QDBusPendingCallWatcher::finished, &messages,
                     [path, &messages](QDBusPendingCallWatcher* answer) {
                         if (answer->isError()) {
                             openOnDesktop(path.parent_path(), messages);
                         }
                         answer->deleteLater();
                     });
}

} // namespace tinct
