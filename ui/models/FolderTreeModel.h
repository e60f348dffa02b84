#pragma once

#include "core/base/Path.h"

#include <QAbstractItemModel>

#include <vector>

namespace tinct {

struct LibraryOverview;

/// "All photos", and then each of the library's folders with the subfolders that have photos or are excluded.
class FolderTreeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum class Kind { Everything, Folder, Subfolder, Excluded };

    struct Node {
        Path path;
        Kind kind = Kind::Everything;
        std::int64_t photos = 0; ///< With those below it.
        bool online = true;
        int parent = -1;
        int row = 0;
        std::vector<int> children;
    };

    /// All nodes in the order of their paths, so parents come first.
    using Tree = std::vector<Node>;

    /// Takes some milliseconds for each thousand directories, so it belongs in a job.
    [[nodiscard]] static Tree treeOf(const LibraryOverview& overview);

    using QAbstractItemModel::QAbstractItemModel;

    /// Resets the model only if the folders are others than before.
    void setTree(Tree tree);

    [[nodiscard]] const Node& node(const QModelIndex& index) const { return m_tree[index.internalId()]; }

    /// Invalid if it is not shown. The empty path is "All photos".
    [[nodiscard]] QModelIndex indexOf(const Path& path) const;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& = {}) const override { return 1; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    [[nodiscard]] const std::vector<int>& childrenOf(const QModelIndex& parent) const;

    Tree m_tree;
    std::vector<int> m_top;
};

} // namespace tinct
