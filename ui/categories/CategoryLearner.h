#pragma once

#include "core/recognition/Method.h"
#include "ui/models/JobRunner.h"

namespace tinct {

class LibrarySession;

/// Keeps what was learned, and the suggestions, up to date in the background.
class CategoryLearner : public QObject {
    Q_OBJECT

public:
    explicit CategoryLearner(LibrarySession& session);

    /// Does whatever is out of date, unless it is at work already or was stopped.
    void catchUp();

    /// Starts over with the latest decisions, by another method if one is given.
    void restart(std::optional<Method> method = {});

    /// Until the next restart().
    void stop();

    [[nodiscard]] JobRunner& jobs() { return m_jobs; }

    /// Why the last round failed, or nothing.
    [[nodiscard]] const QString& problem() const { return m_problem; }

signals:
    /// problem() has changed, or jobs() has started or ended.
    void changed();

private:
    void setProblem(const QString& problem);

    LibrarySession& m_session;
    std::optional<Method> m_method; ///< Asked for, and not learned yet.
    bool m_isStopped = false;
    QString m_problem;
    JobRunner m_jobs;
};

} // namespace tinct
