#pragma once

#include <QListWidget>

namespace tinct {

/// Captioned pictures in rows, for those that are not photos of the library.
class PictureList : public QListWidget {
    Q_OBJECT

public:
    PictureList(const QString& name, int pictureSide, QWidget* parent = nullptr);

    void add(const QImage& picture, const QString& caption, const QString& toolTip = {});

    /// In rising order.
    [[nodiscard]] std::vector<int> selectedRows() const;
};

} // namespace tinct
