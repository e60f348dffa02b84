#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

namespace tinct {

/// Carries items from many producers to one consumer that takes them in batches. It is bounded in bytes.
template <typename Item>
class BoundedQueue {
public:
    BoundedQueue(std::size_t capacity, int producers)
        : m_capacity(capacity)
        , m_producers(producers)
    {
    }

    /// Waits for room, unless `stop` is requested.
    void push(Item item, std::size_t bytes, const std::stop_token& stop)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, stop, [this] { return m_bytes < m_capacity; });
        m_items.push_back(std::move(item));
        m_bytes += bytes;
        if (isHalfFull()) {
            m_changed.notify_all();
        }
    }

    /// Each producer calls this once, when it has no more.
    void finishProducing()
    {
        const std::scoped_lock lock(m_mutex);
        --m_producers;
        m_changed.notify_all();
    }

    /// All that arrives within `patience`, or sooner if the queue is filling up or the producers have finished.
    /// Nothing once there will be no more.
    [[nodiscard]] std::optional<std::vector<Item>> takeBatch(std::chrono::milliseconds patience)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait_for(lock, patience, [this] { return m_producers == 0 || isHalfFull(); });
        if (m_producers == 0 && m_items.empty()) {
            return std::nullopt;
        }
        m_bytes = 0;
        m_changed.notify_all();
        return std::exchange(m_items, {});
    }

private:
    [[nodiscard]] bool isHalfFull() const { return m_bytes >= m_capacity / 2; }

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::vector<Item> m_items;
    std::size_t m_bytes = 0;
    std::size_t m_capacity;
    int m_producers;
};

} // namespace tinct
