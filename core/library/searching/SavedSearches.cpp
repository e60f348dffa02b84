#include "core/library/searching/SavedSearches.h"

#include "core/catalog/Settings.h"
#include "core/catalog/Storage.h"
#include "core/imaging/Pixels.h"
#include "core/library/FolderRules.h"

#include <QCborArray>
#include <QCborMap>

namespace tinct {
namespace {

// A query is a CBOR map, so that a later version can add a key without a migration.

QByteArray byteArray(ByteView bytes)
{
    return {reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)};
}

Bytes cborBytes(const QCborValue& value)
{
    const QByteArray bytes = value.toCbor();
    return {bytes.begin(), bytes.end()};
}

QCborValue imageToCbor(const QImage& image)
{
    return image.isNull() ? QCborValue() : QCborValue(byteArray(encodePng(normalized(image))));
}

QImage imageFromCbor(const QCborValue& value)
{
    constexpr int anySide = 8192;
    return decodePicture(bytesOf(value.toByteArray()), {anySide, anySide}).pixels;
}

QCborArray examplesToCbor(const std::vector<Example>& examples)
{
    QCborArray array;
    for (const Example& example : examples) {
        const QRect region = example.region;
        array.append(
            QCborMap{{"path", byteArray(bytesOf(example.path.native()))},
                     {"hash", example.hash ? QCborValue(byteArray(bytesOf(std::array{*example.hash}))) : QCborValue()},
                     {"size", QCborArray{example.size.width(), example.size.height()}},
                     {"whole", imageToCbor(example.whole)},
                     {"region", QCborArray{region.x(), region.y(), region.width(), region.height()}},
                     {"pixels", example.pixels == example.whole ? QCborValue() : imageToCbor(example.pixels)}});
    }
    return array;
}

std::vector<Example> examplesFromCbor(const QCborValue& array)
{
    std::vector<Example> examples;
    for (const QCborValue& item : array.toArray()) {
        const auto number = [&item](const char* key, int index) {
            return static_cast<int>(std::clamp<qint64>(item[key][index].toInteger(), 0, 1 << 28));
        };
        Example& example = examples.emplace_back();
        example.path = item["path"].toByteArray().toStdString();
        if (const QByteArray hash = item["hash"].toByteArray(); !hash.isEmpty()) {
            example.hash = ByteReader(bytesOf(hash), "The saved search").get<ContentHash>();
        }
        example.size = {std::max(1, number("size", 0)), std::max(1, number("size", 1))};
        example.whole = imageFromCbor(item["whole"]);
        example.region = {number("region", 0), number("region", 1), number("region", 2), number("region", 3)};
        example.pixels = item["pixels"].isByteArray() ? imageFromCbor(item["pixels"]) : example.whole;
    }
    return examples;
}

QCborMap filterToCbor(const PhotoFilter& filter)
{
    return {{"from", filter.from.toString(Qt::ISODate)},
            {"to", filter.to.toString(Qt::ISODate)},
            {"camera", filter.camera},
            {"minMegapixels", filter.minMegapixels},
            {"maxMegapixels", filter.maxMegapixels},
            {"nameContains", filter.nameContains},
            {"colorName", filter.colorName},
            {"category", filter.category}};
}

PhotoFilter filterFromCbor(const QCborValue& map)
{
    return {Path(),
            QDate::fromString(map["from"].toString(), Qt::ISODate),
            QDate::fromString(map["to"].toString(), Qt::ISODate),
            map["camera"].toString(),
            map["minMegapixels"].toDouble(),
            map["maxMegapixels"].toDouble(),
            map["nameContains"].toString(),
            map["colorName"].toString(),
            map["category"].toString()};
}

void editSavedQueries(Database& database, const std::function<void(QCborValue&)>& edit)
{
    for (const QString& name : catalog::savedSearchNames(database)) {
        const catalog::SavedSearch saved = catalog::savedSearch(database, name).value_or(catalog::SavedSearch());
        const QCborValue before = QCborValue::fromCbor(byteArray(saved.query));
        QCborValue after = before;
        edit(after);
        if (after != before) {
            catalog::replaceSavedQuery(database, name, cborBytes(after));
        }
    }
}

Error noSuchSearch(const QString& name)
{
    return Error(QObject::tr("There is no saved search called “%1”.").arg(name));
}

} // namespace

Bytes toBytes(const Query& query)
{
    QCborArray colors;
    for (const ChosenColor& chosen : query.colors) {
        colors.append(QCborArray{chosen.name ? toText(*chosen.name) : toHex(chosen.color), chosen.share});
    }
    return cborBytes(QCborMap{{"like", examplesToCbor(query.like)},
                              {"unlike", examplesToCbor(query.unlike)},
                              {"colors", colors},
                              {"sketch", imageToCbor(query.sketch)},
                              {"method", static_cast<int>(query.match.method)},
                              {"subjectWeight", query.match.subjectWeight},
                              {"metric", static_cast<int>(query.match.metric)},
                              {"filter", filterToCbor(query.filter)},
                              {"top", static_cast<qint64>(query.top)}});
}

Query queryFromBytes(ByteView bytes)
{
    QCborParserError error;
    const QCborValue map = QCborValue::fromCbor(bytes.data(), std::ssize(bytes), &error);
    const qint64 method = map["method"].toInteger(-1);
    const double subjectWeight = map["subjectWeight"].toDouble(-1);
    const qint64 metric = map["metric"].toInteger();
    ByteReader(bytes, "The saved search")
        .require(error.error == QCborError::NoError && method >= 0 && method <= static_cast<int>(SearchMethod::Local)
                 && subjectWeight >= 0 && subjectWeight <= 1 && metric >= 0 && metric < std::ssize(colorMetrics));

    Query query{.like = examplesFromCbor(map["like"]),
                .unlike = examplesFromCbor(map["unlike"]),
                .sketch = map["sketch"].isByteArray() ? imageFromCbor(map["sketch"]) : QImage(),
                .match = {static_cast<SearchMethod>(method), static_cast<float>(subjectWeight),
                          static_cast<ColorMetric>(metric)},
                .filter = filterFromCbor(map["filter"]),
                .top = static_cast<std::size_t>(map["top"].toInteger())};
    for (const QCborValue& item : map["colors"].toArray()) {
        query.colors.emplace_back(parseColor(item[0].toString())).share = static_cast<float>(item[1].toDouble());
    }
    return query;
}

QStringList savedSearchNames(Library& library)
{
    return catalog::savedSearchNames(*library.storage().read());
}

void saveSearch(Library& library, const QString& name, const Query& query)
{
    if (name.trimmed().isEmpty()) {
        throw Error(QObject::tr("A saved search needs a name."));
    }
    const Path& folder = query.filter.folder;
    const catalog::SavedSearch saved{
        toBytes(query), folder.empty() ? folder : folderRules::spelling(*library.storage().read(), folder)};
    library.storage().change([&](Database& database) { catalog::saveSearch(database, name, saved); });
}

Query loadSavedSearch(Library& library, const QString& name)
{
    const std::optional<catalog::SavedSearch> saved = catalog::savedSearch(*library.storage().read(), name);
    if (!saved) {
        throw noSuchSearch(name);
    }
    Query query = queryFromBytes(saved->query);
    query.filter.folder = saved->folder;
    return query;
}

void removeSavedSearch(Library& library, const QString& name)
{
    if (!savedSearchNames(library).contains(name)) {
        throw noSuchSearch(name);
    }
    library.storage().change([&](Database& database) { catalog::removeSavedSearch(database, name); });
}

void renameSavedCategories(Database& database, const std::function<QString(const QString&)>& renamed)
{
    editSavedQueries(database, [&](QCborValue& map) {
        if (const QString category = std::as_const(map)["filter"]["category"].toString(); !category.isEmpty()) {
            map["filter"]["category"] = renamed(category);
        }
    });
}

void clearSavedExamplePaths(Database& database, const std::function<bool(const Path&)>& isForgotten)
{
    editSavedQueries(database, [&](QCborValue& map) {
        for (const char* key : {"like", "unlike"}) {
            const QCborArray examples = std::as_const(map)[key].toArray();
            for (qsizetype i = 0; i < examples.size(); ++i) {
                if (isForgotten(examples[i]["path"].toByteArray().toStdString())) {
                    map[key][i]["path"] = QByteArray();
                }
            }
        }
    });
}

} // namespace tinct
