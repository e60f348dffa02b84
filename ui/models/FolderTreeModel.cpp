#include "ui/models/FolderTreeModel.h"

#include "core/base/NaturalOrder.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"

#include <map>

namespace tinct {
namespace {

/// Puts them in the order in which the grid sorts names, and adds their photos to the node's own.
void gatherChildren(FolderTreeModel::Tree& tree, FolderTreeModel::Node& node)
{
    std::vector<std::pair<QString, int>> sorted;
    for (const int child : node.children) {
        sorted.emplace_back(withPaddedNumbers(fileNameText(tree[child].path).toCaseFolded()), child);
        node.photos += tree[child].photos;
    }
    std::ranges::sort(sorted);
    for (int row = 0; const auto& [key, child] : sorted) {
        node.children[row] = child;
        tree[child].row = row++;
    }
}

} // namespace

FolderTreeModel::Tree FolderTreeModel::treeOf(const LibraryOverview& overview)
{
    std::map<Path, Node> nodes{{Path(), {.photos = overview.status.photos}}};
    for (const FolderStatus& folder : overview.status.folders) {
        nodes[folder.path] = {folder.path, Kind::Folder, 0, folder.online};
    }
    // Adds a directory and those above it. Null if it is in none of the folders.
    const auto add = [&](const Path& directory) -> Node* {
        std::vector<Path> missing;
        for (Path path = directory; !nodes.contains(path); path = path.parent_path()) {
            if (!path.has_relative_path()) {
                return nullptr;
            }
            missing.push_back(path);
        }
        for (const Path& path : missing) {
            nodes.emplace(path, Node{path, Kind::Subfolder});
        }
        return &nodes.at(directory);
    };
    for (const DirectorySummary& directory : overview.directories) {
        if (Node* node = directory.photos > 0 || !directory.online ? add(directory.path) : nullptr) {
            node->photos = directory.photos;
            node->online = node->online && directory.online;
        }
    }
    for (const Path& path : overview.status.excluded) {
        if (Node* node = nodes.contains(path) ? nullptr : add(path)) {
            node->kind = Kind::Excluded;
        }
    }

    Tree tree;
    int topRows = 0;
    for (auto& [path, node] : nodes) {
        if (node.kind == Kind::Everything || node.kind == Kind::Folder) {
            node.row = topRows++;
        } else {
            const auto parent = std::ranges::lower_bound(tree, path.parent_path(), {}, &Node::path);
            node.parent = static_cast<int>(parent - tree.begin());
            node.online = node.online && parent->online;
            parent->children.push_back(static_cast<int>(tree.size()));
        }
        tree.push_back(std::move(node));
    }
    std::for_each(tree.rbegin(), tree.rend(), [&](Node& node) { gatherChildren(tree, node); });
    return tree;
}

void FolderTreeModel::setTree(Tree tree)
{
    const auto isSamePlace = [](const Node& a, const Node& b) {
        return a.parent == b.parent && a.path.native() == b.path.native();
    };
    if (std::ranges::equal(tree, m_tree, isSamePlace)) {
        m_tree = std::move(tree);
        // A signal for each subfolder would cost more than a repaint.
        emit dataChanged(index(0, 0), index(rowCount() - 1, 0));
        return;
    }
    beginResetModel();
    m_tree = std::move(tree);
    m_top.clear();
    for (int i = 0; i < std::ssize(m_tree); ++i) {
        if (m_tree[i].parent < 0) {
            m_top.push_back(i);
        }
    }
    endResetModel();
}

QModelIndex FolderTreeModel::indexOf(const Path& path) const
{
    const auto found = std::ranges::lower_bound(m_tree, path, {}, &Node::path);
    return found == m_tree.end() || found->path != path
             ? QModelIndex()
             : createIndex(found->row, 0, static_cast<quintptr>(found - m_tree.begin()));
}

QModelIndex FolderTreeModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, static_cast<quintptr>(childrenOf(parent)[row]))
                                         : QModelIndex();
}

QModelIndex FolderTreeModel::parent(const QModelIndex& child) const
{
    const int above = child.isValid() ? node(child).parent : -1;
    return above < 0 ? QModelIndex() : createIndex(m_tree[above].row, 0, static_cast<quintptr>(above));
}

int FolderTreeModel::rowCount(const QModelIndex& parent) const
{
    return static_cast<int>(childrenOf(parent).size());
}

QVariant FolderTreeModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Node& folder = node(index);
    if (role == Qt::DisplayRole) {
        return folder.kind == Kind::Everything ? tr("All photos") : fileNameText(folder.path);
    }
    if (role == Qt::ToolTipRole && folder.kind != Kind::Everything) {
        return plainToolTip(toText(folder.path));
    }
    return {};
}

const std::vector<int>& FolderTreeModel::childrenOf(const QModelIndex& parent) const
{
    return parent.isValid() ? node(parent).children : m_top;
}

} // namespace tinct
