#include "ui/categories/CategoryLearner.h"

#include "core/library/categories/CategoryLearning.h"
#include "core/library/categories/CategoryRanking.h"
#include "ui/models/LibrarySession.h"

namespace tinct {

CategoryLearner::CategoryLearner(LibrarySession& session)
    : m_session(session)
    , m_jobs(session.messages())
{
    connect(&m_jobs, &JobRunner::busyChanged, this, &CategoryLearner::changed);
}

void CategoryLearner::catchUp()
{
    if (!m_jobs.isBusy() && !m_isStopped) {
        restart();
    }
}

void CategoryLearner::restart(std::optional<Method> method)
{
    m_isStopped = false;
    m_method = method ? method : m_method;
    m_jobs.run(
        [&library = m_session.library(), wanted = m_method](const Job& job) {
            if (wanted) {
                categories::learn(library, *wanted, job);
            }
            const bool hasLearned = categories::learnIfOutdated(library, job);
            return categories::rankIfOutdated(library, job) || hasLearned;
        },
        [this](bool hasChanged) {
            m_method.reset();
            setProblem({});
            if (hasChanged) {
                m_session.refresh();
            }
        },
        [this](const QString& problem) {
            m_method.reset();
            setProblem(problem);
        });
}

void CategoryLearner::stop()
{
    m_isStopped = true;
    m_method.reset();
    m_jobs.cancel();
}

void CategoryLearner::setProblem(const QString& problem)
{
    m_problem = problem;
    emit changed();
}

} // namespace tinct
