#include "ui/duplicates/ReviewList.h"

#include "ui/duplicates/ReviewModel.h"
#include "ui/models/ThumbnailCache.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/grid/PhotoTile.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace tinct {
namespace {

constexpr int markWidth = 34;
constexpr int pictureWidth = 56;

class Delegate : public QStyledItemDelegate {
public:
    Delegate(const ReviewModel& model, ThumbnailCache& thumbnails, QObject* parent)
        : QStyledItemDelegate(parent)
        , m_model(model)
        , m_thumbnails(thumbnails)
    {
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {0, 3 * option.fontMetrics.height() + metrics::gap};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        painter->save();
        if (m_model.rowAt(index).member) {
            paintMember(*painter, option, index);
        } else { // With the view's colors, since the item's are those of a disabled one.
            paintHeading(*painter, option.rect.adjusted(metrics::gap, option.rect.height() / 2, 0, 0),
                         index.data().toString(), index.data(Qt::AccessibleDescriptionRole).toString(),
                         option.widget->palette());
        }
        painter->restore();
    }

    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override
    {
        const bool isClick =
            event->type() == QEvent::MouseButtonRelease && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton
            && static_cast<QMouseEvent*>(event)->position().x() < option.rect.left() + markWidth + metrics::gap;
        const bool isSpace =
            event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
        return (isClick || isSpace)
            && model->setData(index, isMarked(index) ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
    }

private:
    static bool isMarked(const QModelIndex& index) { return index.data(Qt::CheckStateRole).toInt() == Qt::Checked; }

    void paintMember(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
    {
        const ReviewModel::Row row = m_model.rowAt(index);
        const QPalette& palette = option.palette;
        const QRect card = option.rect.adjusted(metrics::gap / 2, 1, -metrics::gap / 2, -1);
        if (option.state.testFlag(QStyle::State_Selected)) {
            paintCard(painter, card, faded(palette.color(role::accent), 0.16F),
                      option.state.testFlag(QStyle::State_HasFocus) ? palette.color(role::accent) : QColor());
        }
        paintMark(painter, {card.topLeft(), QSize(markWidth, card.height())}, index, palette);

        const Photo& photo = row.photo();
        const QRect box(card.left() + markWidth, card.top() + 3, pictureWidth, card.height() - 6);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.setOpacity(isMarked(index) ? 0.5 : 1);
        const QRect frame = fitted(photo.info.size, box);
        painter.fillRect(frame, faded(palette.color(role::text), 0.07F));
        painter.drawImage(frame, m_thumbnails.find(photo.content, frame.size() * painter.device()->devicePixelRatio()));
        painter.setOpacity(1);

        const int lineHeight = option.fontMetrics.height();
        QRect line(QPoint(box.right() + metrics::gap, card.center().y() - 3 * lineHeight / 2 + 1),
                   QSize(card.right() - box.right() - 2 * metrics::gap, lineHeight));
        const auto paintLine = [&](const QString& left, QPalette::ColorRole color, Qt::TextElideMode elision,
                                   const QString& right) {
            const int room = line.width() - painter.fontMetrics().horizontalAdvance(right) - metrics::gap;
            painter.setPen(palette.color(color));
            painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                             painter.fontMetrics().elidedText(left, elision, room));
            painter.setPen(palette.color(role::muted));
            painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, right);
            line.translate(0, line.height());
        };
        painter.setFont(option.font);
        paintLine(index.data().toString(), role::text, Qt::ElideMiddle, bytesText(photo.bytes));
        painter.setFont(fontFor(TextStyle::Small));
        paintLine(index.data(ReviewModel::FolderRole).toString(), role::muted, Qt::ElideMiddle,
                  QStringLiteral("%1 × %2").arg(photo.info.size.width()).arg(photo.info.size.height()));
        paintLine(index.data(Qt::AccessibleDescriptionRole).toString(), row.isKeeper() ? role::accent : role::text,
                  Qt::ElideRight, {});
    }

    /// A box that holds a bin when it is marked, since a tick could as well mean "keep".
    void paintMark(QPainter& painter, const QRect& area, const QModelIndex& index, const QPalette& palette) const
    {
        const ReviewModel::Row row = m_model.rowAt(index);
        const QRect glyph = fitted({1, 1}, area.adjusted(9, 0, -9, 0));
        if (!row.photo().online) {
            icon(Glyph::Offline, role::muted).paint(&painter, glyph);
        } else if (row.isKeeper()) {
            icon(Glyph::Check, role::accent).paint(&painter, glyph);
        } else if (isMarked(index)) {
            paintCard(painter, glyph + QMargins(2, 2, 2, 2), palette.color(role::warning), {}, 4);
            icon(Glyph::Trash, role::onAccent).paint(&painter, glyph);
        } else if (index.flags().testFlag(Qt::ItemIsUserCheckable)) {
            paintCard(painter, glyph, palette.color(role::canvas), palette.color(role::muted), 4);
        }
    }

    const ReviewModel& m_model;
    ThumbnailCache& m_thumbnails;
};

} // namespace

ReviewList::ReviewList(ReviewModel& model, ThumbnailCache& thumbnails, QWidget* parent)
    : QListView(parent)
    , m_model(model)
{
    setModel(&model);
    setItemDelegate(new Delegate(model, thumbnails, this));
    setUniformItemSizes(true);
    setFrameShape(QFrame::NoFrame);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAccessibleName(tr("Groups to review"));
    connect(&thumbnails, &ThumbnailCache::arrived, viewport(), qOverload<>(&QWidget::update));
    connect(this, &ReviewList::pressed, this, [this] { m_isInUse = true; });
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_isInUse = true; });
    keepPlaceThroughResets();
}

bool ReviewList::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) { // Every key comes by here, shortcuts too.
        m_isInUse = true;
        if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space) {
            event->accept();
            return true;
        }
    }
    return QListView::event(event);
}

void ReviewList::keepPlaceThroughResets()
{
    struct Position {
        FileId file{};
        int headingRow = 0;
        int top = 0;
    };
    const auto place = std::make_shared<Position>();
    connect(&m_model, &ReviewModel::modelAboutToBeReset, this, [this, place] {
        const QModelIndex current = currentIndex();
        *place = {};
        if (current.isValid() && m_isInUse) {
            const ReviewModel::Row row = m_model.rowAt(current);
            *place = {row.photo().id, current.row() - static_cast<int>(*row.member) - 1, visualRect(current).top()};
        }
    });
    connect(&m_model, &ReviewModel::modelReset, this, [this, place] {
        const QModelIndex same = m_model.indexOf(place->file);
        const QModelIndex nearest = m_model.index(std::min(place->headingRow, m_model.rowCount() - 1));
        setCurrentIndex(same.isValid() ? same : m_model.startOfGroup(nearest));
        if (same.isValid()) {
            verticalScrollBar()->setValue(verticalScrollBar()->value() + visualRect(same).top() - place->top);
        }
        emit currentFileChanged();
    });
}

QModelIndex ReviewList::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    if (action == MoveLeft || action == MoveRight) {
        return m_model.startOfGroup(currentIndex(), action == MoveLeft ? -1 : 1);
    }
    const QModelIndex target = QListView::moveCursor(action, modifiers);
    return !target.isValid() || m_model.rowAt(target).member ? target : m_model.index(target.row() + 1);
}

void ReviewList::dataChanged(const QModelIndex& first, const QModelIndex& last, const QList<int>& roles)
{
    // QListView would visit every row of a run.
    first == last ? QListView::dataChanged(first, last, roles) : viewport()->update();
}

void ReviewList::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QListView::currentChanged(current, previous);
    if (current.isValid()) { // As much of its group as fits, from the heading down.
        const ReviewModel::Row row = m_model.rowAt(current);
        const int heading = current.row() - static_cast<int>(row.member.value_or(0)) - 1;
        if (!previous.isValid() || m_model.rowAt(previous).group != row.group) {
            scrollTo(m_model.index(heading + static_cast<int>(row.group->members.size())));
            scrollTo(m_model.index(heading));
            scrollTo(current);
        }
    }
    emit currentFileChanged();
}

} // namespace tinct
