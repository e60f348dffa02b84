#pragma once

#include "core/library/searching/Search.h"
#include "ui/models/JobRunner.h"

namespace tinct {

class LibrarySession;

enum class SearchKind { Picture, Colors, Sketch };

[[nodiscard]] bool isBlank(const Query& query);

/// What a query searches by. A blank one is by Picture.
[[nodiscard]] SearchKind kindOf(const Query& query);

/// A short name for it, such as "Like beach.jpg".
[[nodiscard]] QString titleOf(const Query& query);

[[nodiscard]] float totalShare(std::span<const ChosenColor> colors);

/// The current search and the way back to earlier ones. It turns what the user gives into queries, and runs them.
class SearchController : public QObject {
    Q_OBJECT

public:
    enum class Stage {
        Preliminary, ///< By color alone, to show at once. Refined follows.
        Refined,     ///< Verified by geometry. Expanded follows.
        First,       ///< The first answer to a query that has no Preliminary one. Expanded follows, if it applies.
        Expanded,    ///< With what was found through other results.
        Updated,     ///< The same query again, after the library has changed.
    };
    enum class Feedback { More, Less };

    explicit SearchController(LibrarySession& session, QObject* parent = nullptr);

    [[nodiscard]] const Query& query() const { return m_history[m_position]; }
    [[nodiscard]] bool canGo(int direction) const;
    [[nodiscard]] bool isBusy() const { return m_jobs.isBusy() || m_reading.isBusy(); }

    /// A query with nothing to search for, and the current settings.
    [[nodiscard]] Query blankQuery() const;

    /// How the current query's examples are compared at a stage.
    [[nodiscard]] MatchOptions matchAt(Stage stage) const;

    /// Makes it the current search, as a new step in the history.
    void start(Query query);

    /// Changes the current search in place, as a slider does.
    void adjust(Query query);

    void go(int direction);

    void searchForFiles(std::vector<Path> files);
    void searchForData(const QByteArray& picture);
    void searchForImage(const QImage& image);
    void searchForPhotos(std::vector<FileId> files);
    void addFeedback(std::vector<FileId> files, Feedback feedback);
    void setRegion(const QRect& region);

    /// Adds to the chosen colors, if the current search is by colors, and else starts one.
    void addColor(ChosenColor color);

    /// Also restores the filter that it was saved with.
    void openSaved(const QString& name);
    void save(const QString& name);

    /// Searches again if the filter or the library has changed.
    void refresh();

signals:
    void queryChanged();
    void found(const std::vector<tinct::SearchResult>& results, tinct::SearchController::Stage stage);
    void busyChanged();

private:
    void read(std::function<Query(Library&, const Job&)> makeQuery);
    [[nodiscard]] bool acceptsExamples(std::size_t count) const;
    void run();
    void restart();
    void enqueue(Stage stage);

    LibrarySession& m_session;
    std::vector<Query> m_history{1};
    std::size_t m_position = 0;
    bool m_isAnswered = true; ///< Whether anything has been found for the current query yet.
    JobRunner m_reading;
    JobRunner m_jobs;
    JobRunner m_saving;
};

} // namespace tinct
