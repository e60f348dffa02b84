#include "tests/support/library/TestLibrary.h"

#include "core/base/Error.h"
#include "tests/support/Scenes.h"

namespace tinct::test {
namespace {

constexpr QSize photoSize(240, 180);

} // namespace

TestLibrary::TestLibrary()
{
    std::filesystem::create_directory(photos);
}

Path TestLibrary::add(const Path& name, std::uint32_t seed) const
{
    return temp.save(photos / name, scene(seed, photoSize));
}

void TestLibrary::addMany(const Path& folder, int count) const
{
    for (int seed = 0; seed < count; ++seed) {
        add(folder / (std::to_string(seed) + ".jpg"), seed);
    }
}

IndexReport TestLibrary::index(IndexDepth depth)
{
    return library.index(std::array{photos}, {depth});
}

QStringList TestLibrary::names(const std::vector<SearchResult>& results) const
{
    QStringList all;
    for (const SearchResult& result : results) {
        all << toText(result.photo.path.lexically_relative(photos));
    }
    return all;
}

QStringList TestLibrary::list(const PhotoFilter& filter, PhotoOrder order)
{
    QStringList all;
    for (const Photo& photo : library.photos(library.list(filter, order))) {
        all << toText(photo.path.lexically_relative(photos));
    }
    return all;
}

std::vector<SearchResult> TestLibrary::searchFor(std::uint32_t seed, std::size_t top, SearchMethod method)
{
    return search(library, {.like = {exampleFromImage(scene(seed, photoSize))}, .match = {method}, .top = top});
}

QString summary(const IndexReport& report)
{
    QStringList parts;
    for (const auto& [name, count] : {std::pair{"added", report.added},
                                      {"changed", report.changed},
                                      {"moved", report.moved},
                                      {"removed", report.removed},
                                      {"unchanged", report.unchanged},
                                      {"skipped", report.skipped},
                                      {"decoded", report.decoded}}) {
        if (count != 0) {
            parts << QStringLiteral("%1 %2").arg(name).arg(count);
        }
    }
    return parts.join(", ");
}

QStringList summary(const std::vector<SearchResult>& results)
{
    QStringList lines;
    for (const auto& [photo, score, relation, via] : results) {
        lines << toText(photo.path.filename()) + ' ' + QString::number(score) + ' ' + toText(relation);
    }
    return lines;
}

QString errorOf(const std::function<void()>& work)
{
    try {
        work();
        return {};
    } catch (const Error& error) {
        return messageOf(error);
    }
}

} // namespace tinct::test
