#include "ui/models/FileUrls.h"

#include <QMimeData>

namespace tinct {

QUrl fileUrl(const Path& path)
{
    return QUrl::fromEncoded("file://" + QByteArray::fromStdString(path.native()).toPercentEncoding("/"));
}

QMimeData* mimeDataFor(std::span<const Path> files)
{
    QList<QUrl> urls;
    for (const Path& file : files) {
        urls.append(fileUrl(file));
    }
    auto* data = new QMimeData;
    data->setUrls(urls);
    // The file managers of GNOME and its relatives paste only this.
    data->setData(QStringLiteral("x-special/gnome-copied-files"),
                  "copy\n" + QUrl::toStringList(urls, QUrl::FullyEncoded).join(u'\n').toLatin1());
    return data;
}

std::vector<Path> filesIn(const QMimeData& data)
{
    std::vector<Path> files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            files.emplace_back(QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()).toStdString());
        }
    }
    return files;
}

} // namespace tinct
