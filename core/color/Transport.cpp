#include "core/color/Transport.h"

#include <algorithm>
#include <utility>

namespace tinct {
namespace {

/// The primal-dual method. Each place has a price, and a route is open while its gain equals the prices at its ends.
/// Each round sends all that open routes can carry, and then moves the prices by one where surplus is stuck.
class Market {
public:
    Market(std::vector<float> surplus, std::span<const Route> routes)
        : m_routes(routes)
        , m_surplus(std::move(surplus))
        , m_sent(routes.size())
        , m_places(m_surplus.size())
        , m_nextOpen(2 * routes.size())
    {
    }

    float largestGain()
    {
        const int highest = std::ranges::max(m_routes, {}, &Route::gain).gain;
        for (const Route& route : m_routes) {
            m_places[route.from] = {.price = highest, .isSource = true};
        }
        float gained = 0;
        for (int gain = highest; gain > 0; --gain) {
            listOpenRoutes();
            for (int source = 0; source < std::ssize(m_places); ++source) {
                while (m_surplus[source] > 0 && m_places[source].cameBy == none) {
                    gained += static_cast<float>(gain) * sendFrom(source);
                }
            }
            for (Place& place : m_places) {
                place.price += place.cameBy == none ? 0 : place.isSource ? -1 : 1;
            }
        }
        return gained;
    }

private:
    // A step is along a route, numbered 2 * route, or back against it, numbered 2 * route + 1.
    static constexpr int none = -1;
    static constexpr int start = -2;

    struct Place {
        int price = 0;
        bool isSource = false;
        int firstOpen = none; ///< The first step that leaves it; `m_nextOpen` links the others.
        int cameBy = none;    ///< The step that reached it. It stays set for the round if no shortage lies beyond.
    };

    static bool isBack(int step) { return step % 2 == 1; }
    [[nodiscard]] int endOf(int step) const { return isBack(step) ? m_routes[step / 2].from : m_routes[step / 2].to; }
    [[nodiscard]] int startOf(int step) const { return endOf(step ^ 1); }

    void listOpenRoutes()
    {
        for (Place& place : m_places) {
            place.firstOpen = place.cameBy = none;
        }
        for (int step = 0; const auto [from, to, gain] : m_routes) {
            if (m_places[from].price + m_places[to].price == gain) {
                m_nextOpen[step] = std::exchange(m_places[from].firstOpen, step);
                m_nextOpen[step + 1] = std::exchange(m_places[to].firstOpen, step + 1);
            }
            step += 2;
        }
    }

    /// Sends what it can along the shortest open path to a shortage, and returns how much that was.
    float sendFrom(int source)
    {
        m_reached.assign(1, source);
        m_places[source].cameBy = start;
        for (std::size_t next = 0; next < m_reached.size(); ++next) {
            for (int step = m_places[m_reached[next]].firstOpen; step != none; step = m_nextOpen[step]) {
                const int end = endOf(step);
                if (m_places[end].cameBy == none && (!isBack(step) || m_sent[step / 2] > 0)) {
                    m_places[end].cameBy = step;
                    m_reached.push_back(end);
                    if (m_surplus[end] < 0) {
                        return sendAlongPath(source, end);
                    }
                }
            }
        }
        return 0;
    }

    float sendAlongPath(int source, int end)
    {
        float amount = std::min(m_surplus[source], -m_surplus[end]);
        for (int step = m_places[end].cameBy; step != start; step = m_places[startOf(step)].cameBy) {
            amount = isBack(step) ? std::min(amount, m_sent[step / 2]) : amount;
        }
        for (int step = m_places[end].cameBy; step != start; step = m_places[startOf(step)].cameBy) {
            m_sent[step / 2] += isBack(step) ? -amount : amount;
        }
        m_surplus[source] -= amount;
        m_surplus[end] += amount;
        for (const int place : m_reached) {
            m_places[place].cameBy = none;
        }
        return amount;
    }

    std::span<const Route> m_routes;
    std::vector<float> m_surplus;
    std::vector<float> m_sent;
    std::vector<Place> m_places;
    std::vector<int> m_nextOpen;
    std::vector<int> m_reached;
};

} // namespace

float largestGain(std::vector<float> surplus, std::span<const Route> routes)
{
    return routes.empty() ? 0 : Market(std::move(surplus), routes).largestGain();
}

} // namespace tinct
