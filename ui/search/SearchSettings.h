#pragma once

class QMenu;
class QWidget;

namespace tinct {

class SearchController;

/// The settings that few people need: the method, the color metric and the number of results.
[[nodiscard]] QMenu* makeSearchSettingsMenu(SearchController& search, QWidget* parent);

} // namespace tinct
