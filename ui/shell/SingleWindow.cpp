#include "ui/shell/SingleWindow.h"

#include <QCryptographicHash>
#include <QLocalServer>
#include <QLocalSocket>
#include <QStandardPaths>

namespace tinct {

SingleWindow::SingleWindow(const Path& library)
{
    // Only its owner can enter the runtime folder.
    const QByteArray hash =
        QCryptographicHash::hash(QByteArray::fromStdString(resolved(library).native()), QCryptographicHash::Sha256);
    m_socket = QStringLiteral("%1/tinct-%2")
                   .arg(QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation),
                        QLatin1String(hash.toHex().left(16)));
}

bool SingleWindow::handOver(std::span<const Path> paths) const
{
    QLocalSocket socket;
    socket.connectToServer(m_socket);
    if (!socket.waitForConnected()) {
        return false;
    }
    for (const Path& path : paths) {
        socket.write(path.c_str(), std::ssize(path.native()) + 1); // With the zero, which no path contains.
    }
    socket.disconnectFromServer();
    return socket.state() == QLocalSocket::UnconnectedState || socket.waitForDisconnected();
}

void SingleWindow::listen()
{
    auto* server = new QLocalServer(this);
    QLocalServer::removeServer(m_socket); // Left by a window that was killed.
    server->listen(m_socket);
    connect(server, &QLocalServer::newConnection, this, [this, server] {
        QLocalSocket* socket = server->nextPendingConnection();
        connect(socket, &QLocalSocket::disconnected, this, [this, socket] {
            std::vector<Path> paths;
            for (const QByteArray& path : socket->readAll().split('\0')) {
                if (!path.isEmpty()) {
                    paths.emplace_back(path.toStdString());
                }
            }
            socket->deleteLater();
            emit requested(paths);
        });
    });
}

} // namespace tinct
