#include "core/recognition/TrainingSet.h"

#include <numeric>

namespace tinct {

std::vector<int> TrainingSet::folds() const
{
    std::vector<std::size_t> order(labels.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t photo) -> const auto& { return labels[photo].in; });
    std::vector<int> result(labels.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        result[order[rank]] = static_cast<int>(rank % foldCount);
    }
    return result;
}

int TrainingSet::classCount() const
{
    return categoryCount + (std::ranges::any_of(labels, [](const Labels& photo) { return photo.in.empty(); }) ? 1 : 0);
}

} // namespace tinct
