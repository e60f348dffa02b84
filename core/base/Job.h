#pragma once

#include <QString>

#include <cstdint>
#include <exception>
#include <functional>
#include <stop_token>

namespace tinct {

/// Unwinds work whose result is no longer wanted.
class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "Cancelled"; }
};

struct Progress {
    QString activity; ///< In the user's words, such as "Indexing".
    std::int64_t done = 0;
    std::int64_t total = 0; ///< 0 while unknown.
};

/// What long work knows of whoever asked for it. The default is never cancelled and reports to nobody.
struct Job {
    std::stop_token stop;
    std::function<void(const Progress&)> onProgress; ///< Called often, from any thread, so it must be cheap.

    void throwIfCancelled() const
    {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
    }

    /// Reports progress, and is a cancellation point.
    void report(const QString& activity, std::size_t done, std::size_t total) const
    {
        throwIfCancelled();
        if (onProgress) {
            onProgress({activity, static_cast<std::int64_t>(done), static_cast<std::int64_t>(total)});
        }
    }
};

} // namespace tinct
