#pragma once

#include "tests/benchmarks/support/Cost.h"

#include <chrono>
#include <map>

namespace tinct::test {

/// Runs the event loop, and calls `isDone` every `interval` until it returns true.
void runUntil(const std::function<bool()>& isDone, std::chrono::milliseconds interval = std::chrono::milliseconds(1));

/// Times what a user does in a window of this process, and prints a table of it.
class ActionTimes {
public:
    /// Something that a gesture leads to.
    struct Outcome {
        std::string name;
        std::function<bool()> isReached;
        std::vector<std::string> baseline = {}; ///< A command. Without one, the same action in the first table is.
    };

    /// From the gesture until each outcome in turn is painted. Stalls and memory are watched for longer, until the
    /// process has come to rest. Times under one name are averaged.
    void measure(const std::function<void()>& gesture, const std::vector<Outcome>& outcomes);

    /// For what happens in another process.
    void add(const std::string& name, const Cost& cost);

    /// Prints what was measured since the last table.
    void printTable(const std::string& title);

private:
    struct Row {
        std::string name;
        int rounds = 0;
        Cost sum;               ///< But for the memory, which is the most of any round.
        double stall = 0;       ///< The longest time between two turns of the event loop, in milliseconds.
        double stallCpu = 0;    ///< The same in CPU time, which a busy machine does not add to.
        double baselineSum = 0; ///< In milliseconds.
        std::string baselineName;
    };

    Row& record(const std::string& name, const Cost& cost);

    std::vector<Row> m_rows;
    std::string m_firstTitle;
    std::map<std::string, double> m_firstMilliseconds;
};

} // namespace tinct::test
