#pragma once

#include "core/base/Files.h"
#include "core/imaging/Decode.h"
#include "tests/benchmarks/support/CpuTime.h"
#include "tests/support/Scenes.h"

#include <benchmark/benchmark.h>
#include <omp.h>
#include <sched.h>

/// What the benchmarks against Faiss share.
namespace tinct::test {

/// The photos and folders that a benchmark's command line names or, without any, made-up scenes.
class NamedPhotos {
public:
    /// Takes Google Benchmark's options out of the arguments.
    NamedPhotos(int argc, char** argv)
    {
        benchmark::Initialize(&argc, argv);
        m_files = filesBelow(std::vector<Path>(argv + 1, argv + argc));
    }

    [[nodiscard]] std::size_t size() const { return m_files.empty() ? 200 : m_files.size(); }

    /// One of `count` evenly spaced photos.
    [[nodiscard]] QImage at(std::size_t index, std::size_t count, const DecodeOptions& options = {}) const
    {
        return m_files.empty() ? scene(static_cast<std::uint32_t>(index))
                               : readPicture(m_files[index * m_files.size() / count], options).pixels;
    }

private:
    std::vector<Path> m_files;
};

/// Adds up the CPU time of the same work by Tinct and by Faiss, in turns and on one core.
class FaissRace {
public:
    FaissRace()
    {
        omp_set_num_threads(1);
        ::sched_getaffinity(0, sizeof m_allCores, &m_allCores);
        cpu_set_t one{};
        CPU_SET(::sched_getcpu(), &one);
        ::sched_setaffinity(0, sizeof one, &one);
    }
    FaissRace(const FaissRace&) = delete;
    FaissRace& operator=(const FaissRace&) = delete;
    ~FaissRace() { ::sched_setaffinity(0, sizeof m_allCores, &m_allCores); }

    void run(const std::function<void()>& ours, const std::function<void()>& theirs)
    {
        m_ours += cpuMillisecondsOf(ours);
        m_theirs += cpuMillisecondsOf(theirs);
    }

    void report(benchmark::State& state) const
    {
        state.counters["tinct_ms"] = {m_ours, benchmark::Counter::kAvgIterations};
        state.counters["faiss_ms"] = {m_theirs, benchmark::Counter::kAvgIterations};
        state.counters["speedup"] = m_theirs / m_ours;
    }

private:
    cpu_set_t m_allCores{};
    double m_ours = 0;
    double m_theirs = 0;
};

} // namespace tinct::test
