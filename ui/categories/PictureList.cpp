#include "ui/categories/PictureList.h"

#include "ui/models/Wording.h"
#include "ui/widgets/look/Theme.h"

#include <QPainter>

namespace tinct {

PictureList::PictureList(const QString& name, int pictureSide, QWidget* parent)
    : QListWidget(parent)
{
    setAccessibleName(name);
    setFrameShape(NoFrame);
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setTextElideMode(Qt::ElideMiddle);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setSpacing(metrics::gap / 2);
    setViewportMargins(metrics::gap, 0, 0, 0);
    setIconSize({pictureSide, pictureSide});
}

void PictureList::add(const QImage& picture, const QString& caption, const QString& toolTip)
{
    // Square, so that the captions of a row line up.
    const int side = std::max(picture.width(), picture.height());
    QPixmap square(side, side);
    square.fill(Qt::transparent);
    if (!picture.isNull()) {
        QPainter(&square).drawImage((side - picture.width()) / 2, (side - picture.height()) / 2, picture);
    }
    QIcon icon(square);
    icon.addPixmap(square, QIcon::Selected); // Else selecting would tint its colors.
    auto* item = new QListWidgetItem(icon, caption, this);
    item->setSizeHint(iconSize() + QSize(metrics::gap, fontMetrics().height() + 2 * metrics::gap));
    item->setToolTip(toolTip.isEmpty() ? QString() : plainToolTip(toolTip));
}

std::vector<int> PictureList::selectedRows() const
{
    std::vector<int> rows;
    for (const QModelIndex& index : selectedIndexes()) {
        rows.push_back(index.row());
    }
    std::ranges::sort(rows);
    return rows;
}

} // namespace tinct
