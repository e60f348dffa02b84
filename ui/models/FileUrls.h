#pragma once

#include "core/base/Path.h"

#include <QUrl>

#include <span>
#include <vector>

class QMimeData;

namespace tinct {

/// Unlike QUrl::fromLocalFile(), keeps names that are not UTF-8.
[[nodiscard]] QUrl fileUrl(const Path& path);

/// Files as other programs take them. Collect a long list inside a job.
class FileList {
public:
    void add(const Path& file);
    [[nodiscard]] qsizetype size() const { return m_urls.size(); }

    /// For a drag or the clipboard, which take ownership.
    [[nodiscard]] QMimeData* toMimeData() const;

private:
    QList<QUrl> m_urls;
    QByteArray m_forGnome = "copy"; ///< Its file managers and their relatives paste only this.
};

/// A short list in one step.
[[nodiscard]] QMimeData* mimeDataFor(std::span<const Path> files);

/// The files of this computer among what was dropped or pasted.
[[nodiscard]] std::vector<Path> filesIn(const QMimeData& data);

} // namespace tinct
