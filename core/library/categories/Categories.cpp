#include "core/library/categories/Categories.h"

#include "core/base/Csv.h"
#include "core/base/Files.h"
#include "core/catalog/CategoryStore.h"
#include "core/catalog/Contents.h"
#include "core/catalog/Photos.h"
#include "core/catalog/RecognitionStore.h"
#include "core/catalog/Storage.h"
#include "core/imaging/Thumbnail.h"
#include "core/library/searching/SavedSearches.h"
#include "core/recognition/Evaluation.h"

namespace tinct::categories {
namespace {

/// A folder's name need not be valid text, and a category's must be.
QString tidied(const QString& name)
{
    return QString::fromUtf8(name.toUtf8()).normalized(QString::NormalizationForm_C).simplified();
}

/// Its counts are left at zero.
std::optional<Category> find(Database& database, const QString& name)
{
    const QString wanted = tidied(name);
    for (const auto& [category, own] : catalog::categoryNames(database)) {
        if (own.compare(wanted, Qt::CaseInsensitive) == 0) {
            return Category{category, own};
        }
    }
    return {};
}

Category findOrThrow(Database& database, const QString& name)
{
    const std::optional<Category> category = find(database, name);
    return category ? *category : throw Error(QObject::tr("There is no category called “%1”.").arg(name));
}

QString freeName(Database& database, const QString& name, std::optional<CategoryId> owner = {})
{
    if (tidied(name).isEmpty()) {
        throw Error(QObject::tr("A category needs a name."));
    }
    if (const auto taken = find(database, name); taken && taken->id != owner) {
        throw Error(QObject::tr("There is already a category called “%1”.").arg(taken->name));
    }
    return tidied(name);
}

Entry entryOf(Database& database, ContentHash hash, const Path& source, float score)
{
    const std::optional<ContentId> content = catalog::contentWithHash(database, hash);
    const std::vector<Photo> files = content ? catalog::photosOf(database, *content) : std::vector<Photo>();
    return files.empty() ? Entry{hash, source, {}, score} : Entry{hash, files.front().path, files.front(), score};
}

} // namespace

std::vector<Category> list(Library& library)
{
    const Storage::Connection database = library.storage().read();
    const Transaction reading(*database, Transaction::Read);
    std::vector<Category> all;
    for (const auto& [category, name] : catalog::categoryNames(*database)) {
        all.push_back(catalog::countedCategory(*database, category, name, likelyScore));
    }
    std::ranges::sort(all, {}, [](const Category& category) { return category.name.toCaseFolded(); });
    return all;
}

Category named(Library& library, const QString& name)
{
    const Storage::Connection database = library.storage().read();
    const Category found = findOrThrow(*database, name);
    return catalog::countedCategory(*database, found.id, found.name, likelyScore);
}

QString tooFewExamples(const Category& category)
{
    if (category.members >= fewestExamples) {
        return {};
    }
    return QObject::tr("“%1” has too few examples to learn from. It needs %2, and five or more work well.")
        .arg(category.name, QString::number(fewestExamples));
}

CategoryId create(Library& library, const QString& name)
{
    CategoryId created{};
    library.storage().change([&](Database& database) {
        if (catalog::categoryNames(database).size() >= mostCategories) {
            throw Error(
                QObject::tr("A library can have %1 categories. Delete one to add “%2”.").arg(mostCategories).arg(name));
        }
        created = catalog::addCategory(database, freeName(database, name));
    });
    return created;
}

void rename(Library& library, CategoryId category, const QString& name)
{
    library.storage().change([&](Database& database) {
        const QString newName = freeName(database, name, category);
        renameSavedCategories(database, [&](const QString& saved) {
            const std::optional<Category> meant = find(database, saved);
            return meant && meant->id == category ? newName : saved;
        });
        catalog::renameCategory(database, category, newName);
    });
}

CategoryId findOrCreate(Library& library, const QString& name)
{
    const std::optional<Category> category = find(*library.storage().read(), name);
    return category ? category->id : create(library, name);
}

void remove(Library& library, CategoryId category)
{
    library.storage().change([&](Database& database) { catalog::removeCategory(database, category); });
}

std::vector<ContentId> members(Library& library, const QString& name)
{
    const Storage::Connection database = library.storage().read();
    return catalog::membersInLibrary(*database, findOrThrow(*database, name).id);
}

void decide(Library& library, CategoryId category, std::span<const ContentHash> photos, Decision decision)
{
    library.storage().change([&](Database& database) {
        for (const ContentHash hash : photos) {
            catalog::saveDecision(database, {category, hash, decision});
        }
    });
}

std::vector<Entry> entries(Library& library, CategoryId category, Decision decision)
{
    const Storage::Connection database = library.storage().read();
    const Transaction reading(*database, Transaction::Read);
    std::vector<Entry> all;
    if (decision == Decision::Undecided) {
        for (const auto& [hash, score] : catalog::openSuggestions(*database, category)) {
            all.push_back(entryOf(*database, hash, {}, score));
        }
        return all;
    }
    for (const catalog::DecisionRecord& record : catalog::decisions(*database, category)) {
        if (record.decision == decision) {
            all.push_back(entryOf(*database, record.hash, record.source, 0));
        }
    }
    std::ranges::sort(all, {}, &Entry::path);
    return all;
}

QImage thumbnail(Library& library, ContentHash photo)
{
    if (const std::optional<Bytes> kept = catalog::exampleThumbnail(*library.storage().read(), photo)) {
        return decodeThumbnail(*kept);
    }
    const std::optional<ContentId> content = catalog::contentWithHash(*library.storage().read(), photo);
    return content ? library.thumbnail(*content) : QImage();
}

int exportCsv(Library& library, const Path& file)
{
    if (toText(file.extension()).toLower() != u".csv") {
        throw Error(QObject::tr("%1: the name must end in .csv.").arg(toText(file)));
    }
    QList<QStringList> rows{{"category", "path"}};
    for (const Category& category : list(library)) {
        for (const Entry& entry : entries(library, category.id, Decision::Member)) {
            if (!entry.photo) {
                rows.append({category.name, toText(entry.path)});
                continue;
            }
            for (const Photo& copy : library.photosOf(entry.photo->content)) {
                rows.append({category.name, toText(copy.path)});
            }
        }
    }
    writeFile(file, bytesOf(toCsv(rows)));
    return static_cast<int>(rows.size()) - 1;
}

} // namespace tinct::categories
