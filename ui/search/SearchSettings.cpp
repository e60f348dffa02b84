#include "ui/search/SearchSettings.h"

#include "ui/search/SearchController.h"

#include <QActionGroup>
#include <QMenu>

namespace tinct {
namespace {

/// A submenu that sets the field of the query to which `field` leads.
template <typename Value>
QMenu* addChoices(QMenu& menu, SearchController& search, const QString& title, Value& (*field)(Query&),
                  const std::vector<std::pair<Value, QString>>& choices)
{
    QMenu* submenu = menu.addMenu(title);
    auto* group = new QActionGroup(submenu);
    for (const auto& choice : choices) {
        QAction* action = group->addAction(submenu->addAction(choice.second, [&search, field, value = choice.first] {
            Query query = search.query();
            field(query) = value;
            search.adjust(std::move(query));
        }));
        action->setCheckable(true);
        QObject::connect(submenu, &QMenu::aboutToShow, action, [&search, field, action, value = choice.first] {
            Query query = search.query();
            action->setChecked(field(query) == value);
        });
    }
    return submenu;
}

} // namespace

QMenu* makeSearchSettingsMenu(SearchController& search, QWidget* parent)
{
    auto* menu = new QMenu(parent);
    std::vector<std::pair<std::size_t, QString>> counts;
    for (const std::size_t count : {50, 100, 250, 500, 1000}) {
        counts.emplace_back(count, QStringLiteral("%L1").arg(count));
    }
    addChoices<std::size_t>(
        *menu, search, SearchController::tr("Number of results"), [](Query& query) -> auto& { return query.top; },
        counts);
    addChoices<SearchMethod>(*menu, search, SearchController::tr("Compare pictures by"),
                             [](Query& query) -> auto& { return query.match.method; },
                             {{SearchMethod::Best, SearchController::tr("Colors and details")},
                              {SearchMethod::Color, SearchController::tr("Colors alone")},
                              {SearchMethod::Local, SearchController::tr("Details alone")}});
    std::vector<std::pair<ColorMetric, QString>> metrics;
    for (const ColorMetric metric : colorMetrics) {
        metrics.emplace_back(metric, displayName(metric));
    }
    QMenu* metricMenu = addChoices<ColorMetric>(
        *menu, search, SearchController::tr("Color metric"), [](Query& query) -> auto& { return query.match.metric; },
        metrics);
    metricMenu->setToolTipsVisible(true);
    for (std::size_t i = 0; QAction * action : metricMenu->actions()) {
        action->setToolTip(descriptionOf(colorMetrics.at(i++)));
    }
    return menu;
}

} // namespace tinct
