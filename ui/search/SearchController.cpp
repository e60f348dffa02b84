#include "ui/search/SearchController.h"

#include "core/library/searching/SavedSearches.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"

#include <algorithm>

namespace tinct {
namespace {

constexpr std::size_t longestHistory = 40; ///< Each step holds its pictures, at a few megabytes.
constexpr std::size_t mostExamples = 24;   ///< Each costs a search of its own.
constexpr float usualShare = 0.4F;

bool comparesFeatures(const Query& query)
{
    return !query.like.empty() && query.match.method != SearchMethod::Color;
}

} // namespace

bool isBlank(const Query& query)
{
    return query.like.empty() && query.colors.empty() && query.sketch.isNull();
}

SearchKind kindOf(const Query& query)
{
    if (isBlank(query) || !query.like.empty()) {
        return SearchKind::Picture;
    }
    return query.colors.empty() ? SearchKind::Sketch : SearchKind::Colors;
}

QString titleOf(const Query& query)
{
    if (!query.like.empty()) {
        const Path& path = query.like.front().path;
        return path.empty() ? SearchController::tr("Like a pasted picture")
                            : SearchController::tr("Like %1").arg(fileNameText(path.stem()));
    }
    QStringList names;
    for (const ChosenColor& color : query.colors) {
        names.append(color.name ? toText(*color.name) : toHex(color.color));
    }
    return names.empty() ? SearchController::tr("Sketch") : names.join(QStringLiteral(", "));
}

float totalShare(std::span<const ChosenColor> colors)
{
    float total = 0;
    for (const ChosenColor& color : colors) {
        total += color.share;
    }
    return total;
}

SearchController::SearchController(LibrarySession& session, QObject* parent)
    : QObject(parent)
    , m_session(session)
    , m_reading(session.messages())
    , m_jobs(session.messages())
    , m_saving(session.messages())
{
    connect(&m_jobs, &JobRunner::busyChanged, this, &SearchController::busyChanged);
    connect(&m_reading, &JobRunner::busyChanged, this, &SearchController::busyChanged);
}

bool SearchController::canGo(int direction) const
{
    return direction < 0 ? m_position > 0 : m_position + 1 < m_history.size();
}

Query SearchController::blankQuery() const
{
    return {.match = query().match, .top = query().top};
}

MatchOptions SearchController::matchAt(Stage stage) const
{
    if (stage == Stage::Preliminary) {
        return {.method = SearchMethod::Color, .isExpanded = false};
    }
    MatchOptions options = query().match;
    options.isExpanded = stage == Stage::Expanded || stage == Stage::Updated;
    return options;
}

void SearchController::start(Query query)
{
    m_history.resize(m_position + (m_position == 0 && isBlank(this->query()) ? 0 : 1));
    if (m_history.size() == longestHistory) {
        m_history.erase(m_history.begin());
    }
    m_history.push_back(std::move(query));
    m_position = m_history.size() - 1;
    run();
}

void SearchController::adjust(Query query)
{
    m_history[m_position] = std::move(query);
    restart();
    enqueue(Stage::First);
    if (comparesFeatures(this->query())) {
        enqueue(Stage::Expanded);
    }
}

void SearchController::go(int direction)
{
    if (canGo(direction)) {
        m_position = direction < 0 ? m_position - 1 : m_position + 1;
        run();
    }
}

void SearchController::searchForFiles(std::vector<Path> files)
{
    if (acceptsExamples(files.size())) {
        read([blank = blankQuery(), files = std::move(files)](Library& library, const Job& job) {
            Query made = blank;
            for (const Path& file : files) {
                made.like.push_back(exampleFromFile(library, file, job));
            }
            return made;
        });
    }
}

void SearchController::searchForData(const QByteArray& picture)
{
    read([blank = blankQuery(), picture](Library& library, const Job& job) {
        Query made = blank;
        made.like = {exampleFromData(library, bytesOf(picture), job)};
        return made;
    });
}

void SearchController::searchForImage(const QImage& image)
{
    read([blank = blankQuery(), image](Library&, const Job&) {
        Query made = blank;
        made.like = {exampleFromImage(image)};
        return made;
    });
}

void SearchController::searchForPhotos(std::vector<FileId> files)
{
    if (acceptsExamples(files.size())) {
        read([blank = blankQuery(), files = std::move(files)](Library& library, const Job& job) {
            Query made = blank;
            for (const Photo& photo : library.photos(files)) {
                made.like.push_back(exampleFromPhoto(library, photo, job));
            }
            return made;
        });
    }
}

void SearchController::addFeedback(std::vector<FileId> files, Feedback feedback)
{
    if (!acceptsExamples(query().like.size() + query().unlike.size() + files.size())) {
        return;
    }
    const Query base = query().like.empty() ? blankQuery() : query();
    read([base, files = std::move(files), feedback](Library& library, const Job& job) {
        Query made = base;
        for (const Photo& photo : library.photos(files)) {
            const auto isIt = [&](const Example& example) { return example.hash == photo.hash; };
            if (!made.like.empty() && isIt(made.like.front())) {
                continue; // The first example is what the search is for.
            }
            std::erase_if(made.like, isIt);
            std::erase_if(made.unlike, isIt);
            (feedback == Feedback::More ? made.like : made.unlike).push_back(exampleFromPhoto(library, photo, job));
        }
        return made;
    });
}

void SearchController::setRegion(const QRect& region)
{
    if (!query().like.empty() && query().like.front().region != region) {
        read([base = query(), region](Library& library, const Job& job) {
            Query made = base;
            made.like.front() = withRegion(library, made.like.front(), region, job);
            return made;
        });
    }
}

void SearchController::addColor(ChosenColor color)
{
    Query made = kindOf(query()) == SearchKind::Colors ? query() : blankQuery();
    std::erase_if(made.colors, [&](const ChosenColor& old) { return old.color == color.color; });
    if (std::ssize(made.colors) == ChosenColor::mostPerSearch) {
        m_session.messages().inform(tr("A search can have five colors. Remove one to add another."));
        return;
    }
    color.share = usualShare / static_cast<float>(std::max<std::size_t>(1, made.colors.size()));
    made.colors.push_back(color);
    const float total = totalShare(made.colors);
    for (ChosenColor& chosen : made.colors) {
        chosen.share /= std::max(1.0F, total);
    }
    start(std::move(made));
}

void SearchController::openSaved(const QString& name)
{
    m_reading.run([&library = m_session.library(), name](const Job&) { return loadSavedSearch(library, name); },
                  [this](Query saved) {
                      m_session.setFilter(saved.filter);
                      start(std::move(saved));
                  });
}

void SearchController::save(const QString& name)
{
    m_saving.enqueue(
        [&library = m_session.library(), name, saved = query()](const Job&) { saveSearch(library, name, saved); },
        [this] { m_session.refresh(); });
}

void SearchController::refresh()
{
    if (query().filter != m_session.filter()) {
        adjust(query());
    } else if (!isBlank(query())) {
        m_jobs.runNext(
            [&library = m_session.library(), asked = query()](const Job& job) { return search(library, asked, job); },
            [this](const std::vector<SearchResult>& results) {
                emit found(results, std::exchange(m_isAnswered, true) ? Stage::Updated : Stage::First);
            });
    }
}

void SearchController::read(std::function<Query(Library&, const Job&)> makeQuery)
{
    m_reading.run([&library = m_session.library(),
                   makeQuery = std::move(makeQuery)](const Job& job) { return makeQuery(library, job); },
                  [this](Query made) { start(std::move(made)); },
                  [this](const QString& message) {
                      m_session.messages().warn(message);
                      emit queryChanged(); // Undoes what the editors show of it.
                  });
}

bool SearchController::acceptsExamples(std::size_t count) const
{
    if (count > mostExamples) {
        m_session.messages().inform(tr("A search can have up to %L1 examples.").arg(mostExamples));
    }
    return count > 0 && count <= mostExamples;
}

void SearchController::run()
{
    m_reading.cancel();
    if (!comparesFeatures(query())) {
        adjust(query());
        return;
    }
    restart();
    for (const Stage stage : {Stage::Preliminary, Stage::Refined, Stage::Expanded}) {
        enqueue(stage);
    }
}

void SearchController::restart()
{
    m_history[m_position].filter = m_session.filter();
    m_isAnswered = false;
    emit queryChanged();
    m_jobs.cancel();
}

void SearchController::enqueue(Stage stage)
{
    if (isBlank(query())) {
        emit found({}, Stage::First);
        return;
    }
    Query asked = query();
    asked.match = matchAt(stage);
    m_jobs.enqueue([&library = m_session.library(), asked](const Job& job) { return search(library, asked, job); },
                   [this, stage](const std::vector<SearchResult>& results) {
                       m_isAnswered = true;
                       emit found(results, stage);
                   });
}

} // namespace tinct
