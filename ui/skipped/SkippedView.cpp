#include "ui/skipped/SkippedView.h"

#include "core/library/indexing/BackgroundIndexer.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/Desktop.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/EmptyState.h"

#include <QHeaderView>
#include <QPushButton>
#include <QTreeView>

namespace tinct {

/// The skipped files, then the partly read ones, and then the folders with videos.
class SkippedView::Model : public QAbstractTableModel {
public:
    enum Column { File, State, Reason, Folder, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setStatus(const LibraryStatus& status)
    {
        std::vector<Row> rows;
        const auto addFiles = [&](const std::vector<Problem>& problems, const QString& state) {
            for (const auto& [path, reason] : problems) {
                rows.push_back({path, state, reason});
            }
        };
        addFiles(status.skipped, SkippedView::tr("Skipped"));
        addFiles(status.flagged, SkippedView::tr("Partly read"));
        for (const DirectorySummary& directory : status.withVideos) {
            rows.push_back({directory.path, SkippedView::tr("Not searched"),
                            SkippedView::tr("Tinct does not search videos, nor look for copies of them."),
                            directory.videos});
        }
        if (rows != m_rows) {
            beginResetModel();
            m_rows = std::move(rows);
            m_skipped = static_cast<int>(status.skipped.size());
            endResetModel();
        }
    }

    [[nodiscard]] const Path& pathAt(int row) const { return m_rows[row].path; }
    [[nodiscard]] bool isSkipped(int row) const { return row < m_skipped; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }

    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : ColumnCount;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
            return {};
        }
        const auto& [path, state, reason, videos] = m_rows[index.row()];
        const QStringList texts{videos > 0 ? videoCountText(videos) : fileNameText(path), state, reason,
                                toText(videos > 0 ? path : path.parent_path())};
        return role == Qt::DisplayRole ? texts[index.column()] : plainToolTip(texts[index.column()]);
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        const QStringList titles{SkippedView::tr("File"), SkippedView::tr("State"), SkippedView::tr("Reason"),
                                 SkippedView::tr("Folder")};
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? titles.value(section) : QVariant();
    }

private:
    struct Row {
        Path path;
        QString state;
        QString reason;
        std::int64_t videos = 0; ///< With any, the path is their folder.

        friend bool operator==(const Row&, const Row&) = default;
    };

    std::vector<Row> m_rows;
    int m_skipped = 0;
};

SkippedView::SkippedView(LibrarySession& session, QWidget* parent)
    : LibraryView(session, parent)
    , m_model(new Model(this))
    , m_table(new QTreeView)
    , m_summary(makeElidedLabel({}, TextStyle::Muted))
    , m_emptyState(new EmptyState)
    , m_jobs(session.messages())
{
    m_retry = makeAction(m_table, Glyph::Refresh, tr("Try again"), {}, [this] {
        std::vector<Path> files;
        for (const QModelIndex& index : m_table->selectionModel()->selectedRows()) {
            files.push_back(m_model->pathAt(index.row()));
        }
        retry(std::move(files));
    });
    m_reveal = makeAction(m_table, Glyph::Folder, tr("Show in folder"), {}, [this, &session] {
        showInFileManager(m_model->pathAt(m_table->currentIndex().row()), session.messages());
    });
    m_retryAll = makeAction(this, Glyph::Refresh, tr("Try all again"), {}, [this] { retry({Path()}); });

    m_table->setAccessibleName(tr("Skipped files"));
    m_table->setModel(m_model);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(Model::Reason, QHeaderView::Stretch);
    m_table->setColumnWidth(Model::File, 190);
    m_table->setColumnWidth(Model::Folder, 220);
    m_emptyState->setContent(Glyph::Check, tr("Every photo could be read"),
                             tr("A file that cannot be read is listed here with the reason, and can be tried again."));
    setLayout(column({makeViewBar({makeLabel(tr("Skipped files"), TextStyle::Title), Grow{m_summary},
                                   makeButton(m_reveal), makeButton(m_retry), makeButton(m_retryAll)}),
                      Grow{row({m_table, m_emptyState}, 0, {12, 0, 12, 0})}},
                     0));
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &SkippedView::updateActions);
}

void SkippedView::refresh()
{
    const LibraryStatus& status = session().overview().status;
    m_model->setStatus(status);
    m_summary->setText(status.skipped.empty() && status.flagged.empty()
                           ? QString()
                           : tr("%L1 skipped, %L2 partly read").arg(status.skipped.size()).arg(status.flagged.size()));
    m_table->setVisible(m_model->rowCount() > 0);
    m_emptyState->setVisible(m_model->rowCount() == 0);
    updateActions();
}

/// The empty path stands for all.
void SkippedView::retry(std::vector<Path> files)
{
    m_jobs.enqueue(
        [&library = session().library(), files = std::move(files)](const Job&) {
            for (const Path& file : files) {
                library.retrySkipped(file);
            }
        },
        [this] {
            session().indexer().rescan();
            session().messages().inform(tr("Trying again. Files that still cannot be read stay in the list."));
        });
}

void SkippedView::updateActions()
{
    const QItemSelection selection = m_table->selectionModel()->selection();
    m_reveal->setEnabled(!selection.empty() && m_table->currentIndex().isValid());
    m_retry->setEnabled(std::ranges::any_of(
        selection, [this](const QItemSelectionRange& range) { return m_model->isSkipped(range.top()); }));
    m_retryAll->setEnabled(m_model->isSkipped(0));
}

} // namespace tinct
