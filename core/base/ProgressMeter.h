#pragma once

#include "core/base/Job.h"

#include <chrono>
#include <deque>

namespace tinct {

/// Words progress for people: "Indexing 4,120 of 20,311 · 31 a second · 9 min left".
class ProgressMeter {
public:
    using Clock = std::chrono::steady_clock;

    /// The rate comes from the calls of the last ten seconds.
    [[nodiscard]] QString describe(const Progress& progress, Clock::time_point now = Clock::now());

private:
    struct Reading {
        Clock::time_point time;
        std::int64_t done;
    };

    QString m_activity;
    std::deque<Reading> m_readings;
};

} // namespace tinct
