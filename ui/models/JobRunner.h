#pragma once

#include "core/base/Job.h"

#include <QObject>

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

namespace tinct {

class Messages;

/// Runs jobs one at a time, off the GUI thread:
///
///     m_jobs.run([&library, query](const Job& job) { return search(library, query, job); },
///                [this](std::vector<SearchResult> results) { show(std::move(results)); });
///
/// `work` must capture copies, and nothing of its widget. `done` gets its result on the GUI thread, unless the job was
/// cancelled or the runner is gone. What `work` throws goes to `failed` if there is one, and else becomes a message.
class JobRunner : public QObject {
    Q_OBJECT

public:
    using Failed = std::function<void(const QString& message)>;

    explicit JobRunner(Messages& messages);
    ~JobRunner() override;

    /// Cancels all earlier jobs. For what the user has just asked for.
    template <typename Work, typename Done>
    void run(Work work, Done done, Failed failed = {})
    {
        cancel();
        enqueue(std::move(work), std::move(done), std::move(failed));
    }

    /// Replaces the jobs that wait, but lets a running one finish. For refreshes, which may come faster than they end.
    template <typename Work, typename Done>
    void runNext(Work work, Done done, Failed failed = {})
    {
        dropWaiting();
        enqueue(std::move(work), std::move(done), std::move(failed));
    }

    /// Runs after all earlier jobs. For writes, of which none may be lost.
    template <typename Work, typename Done>
    void enqueue(Work work, Done done, Failed failed = {})
    {
        add(bind(std::move(work), std::move(done)), std::move(failed));
    }

    void cancel();

    [[nodiscard]] bool isBusy() const { return m_unfinished > 0; }

    /// The last that the running job reported.
    [[nodiscard]] Progress progress() const;

    /// Work that returns what the GUI thread is to do next.
    using Step = std::function<std::function<void()>(const Job&)>;

    template <typename Work, typename Done>
    [[nodiscard]] static Step bind(Work work, Done done)
    {
        return [work = std::move(work), done = std::move(done)](const Job& job) -> std::function<void()> {
            if constexpr (std::is_void_v<decltype(work(job))>) {
                work(job);
                return done;
            } else {
                return [done, result = work(job)]() mutable { done(std::move(result)); };
            }
        };
    }

signals:
    void busyChanged(bool isBusy);
    void jobEnded(QPrivateSignal);

private:
    struct Task;

    void add(Step step, Failed failed);
    void dropWaiting();
    void serve(const std::stop_token& stop);
    void deliver();
    void announce();

    Messages& m_messages;
    std::stop_source m_wanted; ///< Shared by all jobs since the last cancel().
    int m_unfinished = 0;
    bool m_wasBusy = false;

    mutable std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::deque<std::shared_ptr<Task>> m_waiting;
    std::deque<std::shared_ptr<Task>> m_ended;
    Progress m_progress;
    std::jthread m_thread;
};

/// For work that nobody waits for, and that throws nothing.
void runUnattended(std::function<void()> work);

/// For a job's result that is so large that even freeing it would stall the GUI thread. Another thread does that.
template <typename Value>
[[nodiscard]] std::shared_ptr<Value> freedInBackground(Value value)
{
    return {new Value(std::move(value)), [](Value* unused) { runUnattended([unused] { delete unused; }); }};
}

} // namespace tinct
