#include "core/evaluation/OxfordGroundTruth.h"

#include "core/base/Error.h"
#include "core/base/Files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <map>

namespace tinct::evaluation {
namespace {

constexpr std::string_view querySuffix = "_query.txt";

/// A query as a file gives it. Photos are named without their extension.
struct NamedQuery {
    QString photo;
    QRectF region;
    QStringList right;
    QStringList ignored;

    [[nodiscard]] bool isValid() const
    {
        constexpr double largestSide = 1e8;
        return !photo.isEmpty() && region.width() >= 1 && region.height() >= 1
            && QRectF(-largestSide, -largestSide, 2 * largestSide, 2 * largestSide).contains(region);
    }
};

QByteArray contentsOf(const Path& file)
{
    const SharedBytes bytes = readFile(file);
    return {reinterpret_cast<const char*>(bytes.view().data()), std::ssize(bytes.view())};
}

QStringList wordsIn(const Path& file)
{
    return QString::fromUtf8(contentsOf(file)).simplified().split(u' ', Qt::SkipEmptyParts);
}

NamedQuery readPublished(const Path& file)
{
    const std::string base = file.native().substr(0, file.native().size() - querySuffix.size());
    const QStringList words = wordsIn(file);
    const auto number = [&](int index) {
        bool isNumber = false;
        const double value = words.value(index).toDouble(&isNumber);
        return isNumber ? value : qQNaN();
    };
    QString photo = words.value(0);
    if (const QString prefix = "oxc1_"; photo.startsWith(prefix)) { // Oxford's query files have it, its photos do not.
        photo.remove(0, prefix.size());
    }
    NamedQuery query{photo, QRectF(QPointF(number(1), number(2)), QPointF(number(3), number(4))),
                     wordsIn(base + "_good.txt") + wordsIn(base + "_ok.txt"), wordsIn(base + "_junk.txt")};
    if (!query.isValid()) {
        throw Error(QObject::tr("%1 is not a query. It must hold a photo's name, then left, top, right and bottom.")
                        .arg(toText(file)));
    }
    return query;
}

std::vector<NamedQuery> readJson(const Path& file)
{
    const auto stemOf = [](const QJsonValue& name) { return toText(toPath(name.toString()).stem()); };
    const auto stemsOf = [&](const QJsonValue& names) {
        QStringList stems;
        std::ranges::transform(names.toArray(), std::back_inserter(stems), stemOf);
        return stems;
    };
    std::vector<NamedQuery> queries;
    for (const QJsonValue item : QJsonDocument::fromJson(contentsOf(file)).array()) {
        const auto number = [&](int index) { return item["region"][index].toDouble(qQNaN()); };
        queries.push_back({stemOf(item["photo"]), QRectF(number(0), number(1), number(2), number(3)),
                           stemsOf(item["right"]), stemsOf(item["ignored"])});
    }
    if (queries.empty() || !std::ranges::all_of(queries, &NamedQuery::isValid)) {
        throw Error(QObject::tr(R"(%1 is not a list of queries. Each must have "photo", "region" as x, y, width and )"
                                R"(height, and the names of the "right" photos.)")
                        .arg(toText(file)));
    }
    return queries;
}

std::vector<NamedQuery> queriesBelow(const Path& folder)
{
    std::vector<NamedQuery> queries;
    for (const Path& file : filesBelow({&folder, 1})) {
        if (file.filename() == "queries.json") {
            std::ranges::move(readJson(file), std::back_inserter(queries));
        } else if (file.native().ends_with(querySuffix)) {
            queries.push_back(readPublished(file));
        }
    }
    return queries;
}

std::map<QString, std::size_t> indexesByName(const Path& folder, std::span<const LabelledPhoto> photos)
{
    std::map<QString, std::size_t> indexes;
    for (std::size_t index = 0; index < photos.size(); ++index) {
        if (const Path& path = photos[index].path; isWithin(path, folder)) {
            if (const auto [known, isNew] = indexes.emplace(toText(path.stem()), index); !isNew) {
                throw Error(QObject::tr("%1 and %2 have the same name. Give a folder with one copy of the set.")
                                .arg(toText(photos[known->second].path), toText(path)));
            }
        }
    }
    return indexes;
}

} // namespace

std::vector<RegionQuery> readRegionQueries(const Path& folder, std::span<const LabelledPhoto> photos,
                                           QStringList& missing)
{
    const std::map<QString, std::size_t> indexes = indexesByName(folder, photos);
    const auto lookUp = [&](QStringList names) {
        names.removeDuplicates();
        std::vector<std::size_t> found;
        for (const QString& name : names) {
            if (const auto entry = indexes.find(name); entry != indexes.end()) {
                found.push_back(entry->second);
            } else {
                missing.append(name);
            }
        }
        return found;
    };
    std::vector<RegionQuery> queries;
    for (const NamedQuery& named : queriesBelow(folder)) {
        const std::vector<std::size_t> photo = lookUp({named.photo});
        const std::vector<std::size_t> right = lookUp(named.right);
        if (!photo.empty() && !right.empty()) {
            queries.push_back({photo.front(), named.region.toRect(), right, lookUp(named.ignored)});
        }
    }
    missing.sort();
    missing.removeDuplicates();
    return queries;
}

} // namespace tinct::evaluation
