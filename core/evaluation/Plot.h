#pragma once

#include "core/evaluation/Table.h"

namespace tinct::evaluation {

/// An `<svg>` element for an HTML page, in the page's text color. The table's rows, of which there must be at least
/// two, are evenly spaced.
[[nodiscard]] QByteArray svgOf(const Table& table, const Chart& chart);

} // namespace tinct::evaluation
