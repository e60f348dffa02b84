#include "core/library/cleanup/FileDifferences.h"

#include "core/base/Error.h"
#include "core/catalog/Choices.h"
#include "core/catalog/Storage.h"
#include "core/library/cleanup/Place.h"
#include "core/library/duplicates/ContentFiles.h"

#include <algorithm>

namespace tinct {
namespace {

/// A file's side of the table.
struct Side {
    const Photo& photo;
    std::optional<Inventory> inventory;
    QString problem;
    std::vector<QString> categories;
    Companions companions;
};

Side sideOf(Library& library, const Photo& photo, bool needsInventory, const Job& job)
{
    Side side{.photo = photo, .categories = catalog::categoriesOf(*library.storage().read(), photo.hash)};
    if (!photo.online) {
        side.problem = QObject::tr("It is offline");
        return side;
    }
    side.companions = Places({}).at(photo.path.parent_path())->companionsOf(photo.path);
    try {
        side.inventory = needsInventory ? std::optional(inventoryAsIndexed(library, photo, job)) : std::nullopt;
    } catch (const Error& error) {
        side.problem = messageOf(error);
    }
    return side;
}

std::vector<Holding> advantagesOf(const Side& side, const Side& other)
{
    std::vector<Holding> found;
    if (!side.problem.isEmpty()) {
        found.push_back({QObject::tr("Not examined"), side.problem});
    }
    const QSize size = side.photo.info.size;
    if (const QSize others = other.photo.info.size;
        std::int64_t{size.width()} * size.height() > std::int64_t{others.width()} * others.height()) {
        found.push_back({QObject::tr("More pixels"), QStringLiteral("%1 × %2").arg(size.width()).arg(size.height())});
    }
    if (side.photo.info.warning.isEmpty() && !other.photo.info.warning.isEmpty()) {
        found.push_back({QObject::tr("The whole picture"), {}});
    }
    for (const auto* names : {&side.companions.partners, &side.companions.sidecars}) {
        for (const std::string& name : *names) {
            found.push_back({QObject::tr("Companions"), toText(name)});
        }
    }
    for (const QString& category : side.categories) {
        if (std::ranges::count(other.categories, category) == 0) {
            found.push_back({QObject::tr("Categories"), category});
        }
    }
    if (side.inventory && other.inventory) {
        std::ranges::move(holdingsBeyond(*side.inventory, *other.inventory), std::back_inserter(found));
    }
    return found;
}

/// The first few values, since a maker's notes have hundreds.
QString summaryOf(QStringList values)
{
    constexpr qsizetype mostShown = 4;
    values.removeAll(QString());
    values.removeDuplicates();
    const QString shown = values.mid(0, mostShown).join(QStringLiteral(", ")).simplified();
    return values.isEmpty()           ? QObject::tr("Yes")
         : values.size() <= mostShown ? shown
                                      : QObject::tr("%1, and %2 more").arg(shown).arg(values.size() - mostShown);
}

} // namespace

std::vector<FileDifference> fileDifferences(Library& library, const Photo& first, const Photo& second, const Job& job)
{
    const bool differ = first.hash != second.hash;
    const std::array sides{sideOf(library, first, differ, job), sideOf(library, second, differ, job)};
    QStringList topics;
    std::array<std::map<QString, QStringList>, 2> values;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (const Holding& holding : advantagesOf(sides[side], sides[1 - side])) {
            topics << holding.topic;
            values[side][holding.topic] << holding.value;
        }
    }
    topics.removeDuplicates();

    std::vector<FileDifference> table;
    for (const QString& topic : topics) {
        const auto valueOf = [&](std::size_t side) {
            return values[side].contains(topic) ? summaryOf(values[side][topic]) : QString();
        };
        table.push_back({topic, {valueOf(0), valueOf(1)}});
    }
    std::ranges::stable_partition(table, [](const FileDifference& line) { return !line.values[1].isEmpty(); });
    return table;
}

} // namespace tinct
