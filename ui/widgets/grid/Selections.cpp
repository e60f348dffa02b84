#include "ui/widgets/grid/Selections.h"

#include <algorithm>
#include <numeric>

namespace tinct {
namespace {

/// Calls `use` with the first row and the length of each run, in rising order. Qt's ranges may overlap.
template <typename Use>
void forEachRun(QItemSelection selection, Use use)
{
    std::ranges::sort(selection, {}, &QItemSelectionRange::top);
    for (int next = 0; const QItemSelectionRange& range : selection) {
        const int first = std::max(next, range.top());
        next = std::max(first, range.bottom() + 1);
        use(first, next - first);
    }
}

} // namespace

std::size_t countOf(const QItemSelection& selection)
{
    std::size_t count = 0;
    forEachRun(selection, [&](int, int length) { count += length; });
    return count;
}

std::vector<int> rowsOf(const QItemSelection& selection)
{
    std::vector<int> rows;
    forEachRun(selection, [&](int first, int length) {
        rows.resize(rows.size() + length);
        std::iota(rows.end() - length, rows.end(), first);
    });
    return rows;
}

QItemSelection selectionOf(const PhotoListModel& photos, const std::vector<FileId>& files)
{
    QItemSelection selection;
    if (files.empty()) {
        return selection;
    }
    std::vector<bool> isWanted(static_cast<std::size_t>(std::ranges::max(files)) + 1);
    for (const FileId file : files) {
        isWanted[static_cast<std::size_t>(file)] = true;
    }
    const auto wanted = [&](FileId file) {
        return static_cast<std::size_t>(file) < isWanted.size() && isWanted[static_cast<std::size_t>(file)];
    };
    const std::vector<FileId>& all = photos.files();
    const auto indexOf = [&](auto place) { return photos.index(static_cast<int>(place - all.begin())); };
    for (auto first = std::ranges::find_if(all, wanted); first != all.end();) {
        const auto end = std::find_if_not(first, all.end(), wanted);
        selection.select(indexOf(first), indexOf(end - 1));
        first = std::find_if(end, all.end(), wanted);
    }
    return selection;
}

} // namespace tinct
