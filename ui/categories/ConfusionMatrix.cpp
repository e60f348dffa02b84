#include "ui/categories/ConfusionMatrix.h"

#include "ui/models/Wording.h"
#include "ui/widgets/look/Theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

#include <cmath>
#include <numeric>

namespace tinct {
namespace {

constexpr int shareRole = Qt::UserRole;

/// Takes its colors from the palette as it paints, so that it follows the theme.
class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const float share = index.data(shareRole).toFloat();
        const bool isRight = index.row() == index.column();
        const QColor tint = option.palette.color(isRight ? role::accent : role::warning);
        const QColor fill = share > 0 ? faded(tint, isRight ? 0.15F + 0.85F * share : 0.1F + 0.5F * std::sqrt(share))
                                      : option.palette.color(role::chrome);
        paintCard(*painter, option.rect.adjusted(1, 1, -1, -1), fill, {}, 3);
        painter->setPen(option.palette.color(isRight && share > 0.6F ? role::onAccent : role::text));
        painter->drawText(option.rect, Qt::AlignCenter, index.data().toString());
    }
};

} // namespace

ConfusionMatrix::ConfusionMatrix(QWidget* parent)
    : QTableWidget(parent)
{
    setAccessibleName(tr("Confusion matrix"));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setCornerButtonEnabled(false);
    setSelectionMode(NoSelection);
    setEditTriggers(NoEditTriggers);
    setItemDelegate(new CellDelegate(this));
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setSectionResizeMode(QHeaderView::Fixed);
        header->setSectionsClickable(false);
    }
    horizontalHeader()->setMinimumSectionSize(0);
    horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance("0000") + 2);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + metrics::gap);
    verticalHeader()->setMaximumWidth(180);
}

void ConfusionMatrix::setEvaluation(const QStringList& names, const Evaluation& evaluation)
{
    const auto size = static_cast<int>(names.size());
    clear();
    setRowCount(size);
    setColumnCount(size);
    for (int row = 0; row < size; ++row) {
        setVerticalHeaderItem(row, new QTableWidgetItem(QStringLiteral("%1  %2").arg(row + 1).arg(names[row])));
        const std::vector<int>& counts = evaluation.confusion[row];
        const double total = std::reduce(counts.begin(), counts.end(), 0.0);
        for (int column = 0; column < size; ++column) {
            if (counts[column] > 0) {
                auto* cell = new QTableWidgetItem(QString::number(counts[column]));
                cell->setData(shareRole, counts[column] / total);
                cell->setToolTip(plainToolTip(
                    tr("%1 of “%2” taken for “%3”").arg(photoCountText(counts[column]), names[row], names[column])));
                setItem(row, column, cell);
            }
        }
    }
}

} // namespace tinct
