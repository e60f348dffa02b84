#pragma once

#include "ui/models/PhotoListModel.h"

#include <QItemSelection>

/// Selections in a long list, handled by runs of rows, where Qt would make an index for each row.
namespace tinct {

[[nodiscard]] std::size_t countOf(const QItemSelection& selection);

/// In rising order.
[[nodiscard]] std::vector<int> rowsOf(const QItemSelection& selection);

/// The rows of `photos` that hold one of `files`.
[[nodiscard]] QItemSelection selectionOf(const PhotoListModel& photos, const std::vector<FileId>& files);

} // namespace tinct
