#pragma once

#include "core/base/Path.h"

#include <QObject>

#include <span>
#include <vector>

namespace tinct {

/// Keeps to one window for each library and user, by handing a second start's paths to the first.
class SingleWindow : public QObject {
    Q_OBJECT

public:
    explicit SingleWindow(const Path& library);

    /// Whether a running window has taken the paths, which must be absolute.
    [[nodiscard]] bool handOver(std::span<const Path> paths) const;

    /// Makes this the running window.
    void listen();

signals:
    /// Also with no paths, when the user only wants to see the window.
    void requested(const std::vector<tinct::Path>& paths);

private:
    QString m_socket;
};

} // namespace tinct
