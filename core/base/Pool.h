#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace tinct {

/// Lends out things that are costly to make and that one thread at a time may use. It must outlive its leases.
template <typename T>
class Pool {
public:
    using Lease = std::unique_ptr<T, std::function<void(T*)>>;

    /// An idle one, or else the std::unique_ptr<T> that `make` returns.
    template <typename Make>
    [[nodiscard]] Lease borrow(const Make& make)
    {
        std::unique_ptr<T> item = takeIdle();
        if (!item) {
            item = make();
        }
        return Lease(item.release(), [this](T* returned) {
            const std::scoped_lock lock(m_mutex);
            m_idle.emplace_back(returned);
        });
    }

private:
    std::unique_ptr<T> takeIdle()
    {
        const std::scoped_lock lock(m_mutex);
        std::unique_ptr<T> item;
        if (!m_idle.empty()) {
            item = std::move(m_idle.back());
            m_idle.pop_back();
        }
        return item;
    }

    std::mutex m_mutex;
    std::vector<std::unique_ptr<T>> m_idle;
};

} // namespace tinct
