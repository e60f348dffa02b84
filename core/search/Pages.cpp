#include "core/search/Pages.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace tinct {
namespace {

constexpr double leastPaper = 0.35; ///< Of a page, the share that is bare.
constexpr std::ptrdiff_t grain = 2; ///< In levels of green: how far compression takes bare paper from its shade.

} // namespace

bool isPage(const QImage& pixels)
{
    std::array<int, 256> counts{};
    for (int y = 0; y < pixels.height(); ++y) {
        const uchar* row = pixels.constScanLine(y);
        for (int x = 0; x < pixels.width(); ++x) {
            ++counts[row[4 * x + 1]];
        }
    }
    const auto commonest = std::ranges::max_element(counts) - counts.begin();
    const int near = std::reduce(counts.begin() + std::max<std::ptrdiff_t>(commonest - grain, 0),
                                 counts.begin() + std::min(commonest + grain + 1, std::ssize(counts)));
    return near >= leastPaper * pixels.width() * pixels.height();
}

} // namespace tinct
