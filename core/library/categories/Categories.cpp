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

std::optional<Category> find(Database& database, const QString& name)
{
    for (const Category& category : catalog::categories(database, likelyScore)) {
        if (category.name.compare(tidied(name), Qt::CaseInsensitive) == 0) {
            return category;
        }
    }
    return {};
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

std::vector<Photo> filesOf(Database& database, ContentHash hash)
{
    const std::optional<ContentId> content = catalog::contentWithHash(database, hash);
    return content ? catalog::photosOf(database, *content) : std::vector<Photo>();
}

Entry entryOf(Database& database, ContentHash hash, const Path& source, float score)
{
    const std::vector<Photo> files = filesOf(database, hash);
    return files.empty() ? Entry{hash, source, {}, score} : Entry{hash, files.front().path, files.front(), score};
}

} // namespace

std::vector<Category> list(Library& library)
{
    std::vector<Category> all = catalog::categories(*library.storage().read(), likelyScore);
    std::ranges::sort(all, {}, [](const Category& category) { return category.name.toCaseFolded(); });
    return all;
}

Category named(Library& library, const QString& name)
{
    const std::optional<Category> category = find(*library.storage().read(), name);
    return category ? *category : throw Error(QObject::tr("There is no category called “%1”.").arg(name));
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
        if (catalog::categories(database, likelyScore).size() >= mostCategories) {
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
    return catalog::membersInLibrary(*library.storage().read(), named(library, name).id);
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
