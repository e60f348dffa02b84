#include "ui/models/JobRunner.h"

#include "core/base/Error.h"
#include "ui/models/Messages.h"

#include <QPointer>
#include <QThreadPool>

#include <sys/resource.h>
#include <utility>

namespace tinct {

struct JobRunner::Task {
    Step step;
    Failed failed;
    std::stop_token stop;
    std::function<void()> finish;
};

JobRunner::JobRunner(Messages& messages)
    : m_messages(messages)
{
    connect(this, &JobRunner::jobEnded, this, &JobRunner::deliver, Qt::QueuedConnection);
}

JobRunner::~JobRunner()
{
    m_wanted.request_stop();
}

void JobRunner::cancel()
{
    std::exchange(m_wanted, {}).request_stop();
    dropWaiting();
    m_unfinished = 0;
    emit jobEnded({}); // Announces the rest later, so that a job which follows at once causes no flicker.
}

Progress JobRunner::progress() const
{
    const std::scoped_lock lock(m_mutex);
    return m_progress;
}

void JobRunner::add(Step step, Failed failed)
{
    if (!failed) {
        failed = [this](const QString& message) { m_messages.warn(message); };
    }
    {
        const std::scoped_lock lock(m_mutex);
        m_waiting.push_back(std::make_shared<Task>(Task{std::move(step), std::move(failed), m_wanted.get_token()}));
    }
    m_wake.notify_one();
    if (!m_thread.joinable()) {
        m_thread = std::jthread([this](const std::stop_token& stop) { serve(stop); });
    }
    ++m_unfinished;
    announce();
}

void JobRunner::dropWaiting()
{
    const std::scoped_lock lock(m_mutex);
    m_unfinished -= static_cast<int>(std::exchange(m_waiting, {}).size());
}

void JobRunner::serve(const std::stop_token& stop)
{
    // Linux keeps this for each thread, and for those that it starts. A search on all cores then cannot hold up a
    // paint.
    ::setpriority(PRIO_PROCESS, 0, ::getpriority(PRIO_PROCESS, 0) + 5);
    const auto onProgress = [this](const Progress& progress) {
        const std::scoped_lock lock(m_mutex);
        m_progress = progress;
    };
    for (std::unique_lock lock(m_mutex); m_wake.wait(lock, stop, [this] { return !m_waiting.empty(); });) {
        std::shared_ptr<Task> task = std::move(m_waiting.front());
        m_waiting.pop_front();
        lock.unlock();
        try {
            task->finish = task->step({task->stop, onProgress});
        } catch (const Cancelled&) {
            task->finish = [] {};
        } catch (const std::exception& error) {
            task->finish = [failed = task->failed, message = messageOf(error)] { failed(message); };
        }
        lock.lock();
        m_progress = {};
        m_ended.push_back(std::move(task));
        emit jobEnded({});
    }
}

void JobRunner::deliver()
{
    std::unique_lock lock(m_mutex);
    const auto ended = std::exchange(m_ended, {});
    lock.unlock();

    const QPointer<JobRunner> alive(this);
    for (const std::shared_ptr<Task>& task : ended) {
        if (!task->stop.stop_requested()) {
            --m_unfinished;
            task->finish();
        }
    }
    if (alive) {
        announce();
    }
}

void JobRunner::announce()
{
    if (std::exchange(m_wasBusy, isBusy()) != isBusy()) {
        emit busyChanged(isBusy());
    }
}

void runUnattended(std::function<void()> work)
{
    static QThreadPool pool; // Not the global one, for which QPainter waits.
    pool.setMaxThreadCount(1);
    pool.start(std::move(work));
}

} // namespace tinct
