#include "core/evaluation/Benchmark.h"

#include "core/base/Error.h"

#include <QLocale>

#include <algorithm>
#include <map>
#include <set>

namespace tinct::evaluation {
namespace {

/// A public set whose files are numbered, each group having a run of numbers.
struct Numbering {
    const char* prefix;
    int digits;
    int numbersPerGroup;
    int firstGroup;
    int groupCount;
    int photoCount;
    int requiredPerGroup; ///< The first so many numbers of every group are in the full set.

    [[nodiscard]] QString nameOf(int number) const
    {
        return prefix + QString::number(number).rightJustified(digits, u'0');
    }

    [[nodiscard]] std::optional<int> numberOf(const Path& file) const
    {
        const QString stem = toText(file.stem());
        const int number = stem.right(digits).toInt();
        return number >= 0 && stem == nameOf(number) ? std::optional(number) : std::nullopt;
    }
};

const Numbering& numberingOf(Protocol protocol)
{
    static constexpr Numbering holidays{"", 6, 100, 1000, 500, 1491, 2};
    static constexpr Numbering ukb{"ukbench", 5, 4, 0, 2550, 10'200, 4};
    return protocol == Protocol::Ukb ? ukb : holidays;
}

QStringList missingFrom(const Numbering& set, const std::map<int, Path>& files)
{
    const auto hasAnyOf = [&](int group) {
        return files.lower_bound(group * set.numbersPerGroup) != files.lower_bound((group + 1) * set.numbersPerGroup);
    };
    const int end = set.firstGroup + set.groupCount;
    QStringList missing;
    for (int group = set.firstGroup; group < end; ++group) {
        const int first = group * set.numbersPerGroup;
        if (!hasAnyOf(group)) {
            while (group + 1 < end && !hasAnyOf(group + 1)) {
                ++group;
            }
            missing << set.nameOf(first) + u'–' + set.nameOf((group + 1) * set.numbersPerGroup - 1);
            continue;
        }
        for (int number = first; number < first + set.requiredPerGroup; ++number) {
            if (!files.contains(number)) {
                missing << set.nameOf(number);
            }
        }
    }
    return missing;
}

void labelByNumber(Benchmark& benchmark)
{
    const Numbering& set = numberingOf(benchmark.protocol);
    std::map<int, Path> files;
    for (LabelledPhoto& photo : benchmark.photos) {
        if (const std::optional<int> number = set.numberOf(photo.path)) {
            if (const auto [known, isNew] = files.emplace(*number, photo.path); !isNew) {
                throw Error(QObject::tr("%1 and %2 have the same number. Give a folder with one copy of the set.")
                                .arg(toText(known->second), toText(photo.path)));
            }
            photo.group = *number / set.numbersPerGroup;
            photo.isQuery = benchmark.protocol == Protocol::Ukb || *number % set.numbersPerGroup == 0;
        }
    }
    benchmark.missing = missingFrom(set, files);
}

void labelBySubfolder(Benchmark& benchmark)
{
    std::map<Path, int> groups;
    for (LabelledPhoto& photo : benchmark.photos) {
        if (const Path below = photo.path.lexically_relative(benchmark.folders.front()); below.has_parent_path()) {
            photo.group = groups.emplace(*below.begin(), std::ssize(groups)).first->second;
            photo.isQuery = true;
        }
    }
}

/// Numbers the groups from 0, and lists their photos and the queries that can be scored.
void listGroups(Benchmark& benchmark)
{
    std::map<int, int> numbers;
    for (std::size_t index = 0; index < benchmark.photos.size(); ++index) {
        if (int& group = benchmark.photos[index].group; group != noGroup) {
            group = numbers.emplace(group, std::ssize(numbers)).first->second;
            benchmark.groups.resize(numbers.size());
            benchmark.groups[group].push_back(index);
        }
    }
    for (std::size_t index = 0; index < benchmark.photos.size(); ++index) {
        LabelledPhoto& photo = benchmark.photos[index];
        photo.isQuery =
            photo.isQuery && (benchmark.protocol == Protocol::Ukb || benchmark.groups[photo.group].size() > 1);
        if (photo.isQuery) {
            benchmark.queries.push_back(index);
        }
    }
}

/// Each photo that the ground truth names is put in one group, so that none of them can be left out unnoticed.
void labelByGroundTruth(Benchmark& benchmark)
{
    benchmark.regionQueries = readRegionQueries(benchmark.folders.front(), benchmark.photos, benchmark.missing);
    for (const RegionQuery& query : benchmark.regionQueries) {
        benchmark.queries.push_back(benchmark.queries.size());
        for (const std::vector<std::size_t>& photos : {{query.photo}, query.right, query.ignored}) {
            for (const std::size_t photo : photos) {
                benchmark.photos[photo].group = 0;
            }
        }
    }
}

QString whatIsExpected(Protocol protocol)
{
    const std::array texts{
        QObject::tr("a query such as 100000.jpg with another photo of its group, such as 100001.jpg"),
        QObject::tr("photos with names such as ukbench00000.jpg"),
        QObject::tr("a subfolder for each group, with two or more photos in it"),
        QObject::tr("the ground truth beside the photos: files such as all_souls_1_query.txt, or a queries.json")};
    return texts.at(static_cast<std::size_t>(protocol));
}

QString titleOf(Protocol protocol)
{
    return std::array{"Holidays", "UKB", "Groups", "Oxford"}.at(static_cast<std::size_t>(protocol));
}

} // namespace

QString nameOf(Protocol protocol)
{
    return titleOf(protocol).toLower();
}

QString headingOf(Protocol protocol)
{
    return titleOf(protocol) + (protocol == Protocol::Ukb ? " score" : " mAP");
}

RegionQuery Benchmark::question(std::size_t query) const
{
    if (protocol == Protocol::Oxford) {
        return regionQueries[query];
    }
    RegionQuery whole{.photo = query, .right = groups[photos[query].group], .ignored = {query}};
    std::erase(whole.right, query);
    return whole;
}

std::size_t Benchmark::distractorCount() const
{
    return std::ranges::count(photos, noGroup, &LabelledPhoto::group);
}

QString Benchmark::summary() const
{
    const auto number = [](std::size_t count) { return QLocale(QLocale::English).toString(count); };
    QString size = number(photos.size() - distractorCount());
    if (protocol == Protocol::Holidays || protocol == Protocol::Ukb) {
        size = QObject::tr("%1 of the %2").arg(size, number(numberingOf(protocol).photoCount));
    }
    const QString name = toText(folders.front().filename());
    const QString text = protocol == Protocol::Oxford
                           ? QObject::tr("%1: %2 photos. Queries: %3.").arg(name, size, number(queries.size()))
                           : QObject::tr("%1: %2 photos. Groups: %3. Queries: %4.")
                                 .arg(name, size, number(groups.size()), number(queries.size()));
    return distractorCount() > 0 ? QObject::tr("%1 Distractors: %2.").arg(text, number(distractorCount())) : text;
}

Benchmark loadBenchmark(Protocol protocol, const Path& folder, std::span<const Path> distractorFolders,
                        const Observer& observer)
{
    Benchmark benchmark{protocol, {resolved(folder)}, photosBelow({&folder, 1}, observer)};
    if (protocol == Protocol::Groups) {
        labelBySubfolder(benchmark);
    } else if (protocol != Protocol::Oxford) {
        labelByNumber(benchmark);
    }
    std::ranges::transform(distractorFolders, std::back_inserter(benchmark.folders), resolved);
    std::ranges::copy_if(photosBelow(distractorFolders, observer), std::back_inserter(benchmark.photos),
                         [&](const LabelledPhoto& photo) { return !isWithin(photo.path, benchmark.folders.front()); });
    sortByContent(benchmark.photos);
    if (protocol == Protocol::Oxford) {
        labelByGroundTruth(benchmark);
    } else {
        listGroups(benchmark);
    }
    if (benchmark.queries.empty()) {
        throw Error(QObject::tr("%1 has nothing to score. It needs %2.")
                        .arg(toText(benchmark.folders.front()), whatIsExpected(protocol)));
    }
    return benchmark;
}

std::vector<LabelledPhoto> unscoredPhotosBelow(std::span<const Path> folders, std::span<const Benchmark> scored,
                                               const Observer& observer)
{
    std::set<ContentHash> taken;
    for (const Benchmark& benchmark : scored) {
        for (const LabelledPhoto& photo : benchmark.photos) {
            if (photo.group != noGroup) {
                taken.insert(photo.hash);
            }
        }
    }
    std::vector<LabelledPhoto> photos = photosBelow(folders, observer);
    if (const auto dropped =
            std::erase_if(photos, [&](const LabelledPhoto& photo) { return taken.contains(photo.hash); })) {
        if (photos.empty()) {
            throw Error(QObject::tr("%1 holds only photos that are being scored. Give a folder of other photos.")
                            .arg(toText(folders.front())));
        }
        observer.note(QObject::tr("Left out %1 of the other photos, which are also being scored.").arg(dropped));
    }
    return photos;
}

} // namespace tinct::evaluation
