#include "ui/models/FileUrls.h"

#include <QMimeData>

namespace tinct {

QUrl fileUrl(const Path& path)
{
    return QUrl::fromEncoded("file://" + QByteArray::fromStdString(path.native()).toPercentEncoding("/"));
}

void FileList::add(const Path& file)
{
    m_urls.append(fileUrl(file));
    m_forGnome += '\n' + m_urls.back().toEncoded();
}

QMimeData* FileList::toMimeData() const
{
    auto* data = new QMimeData;
    data->setUrls(m_urls);
    data->setData(QStringLiteral("x-special/gnome-copied-files"), m_forGnome);
    return data;
}

QMimeData* mimeDataFor(std::span<const Path> files)
{
    FileList list;
    for (const Path& file : files) {
        list.add(file);
    }
    return list.toMimeData();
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
