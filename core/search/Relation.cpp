#include "core/search/Relation.h"

#include <QObject>

#include <array>

namespace tinct {

QString toText(Relation relation)
{
    constexpr std::array names{"identical", "copy", "edit", "same-scene", "similar"};
    return names[static_cast<std::size_t>(relation)];
}

QString displayName(Relation relation)
{
    const std::array names{QObject::tr("Identical"), QObject::tr("Copy"), QObject::tr("Edit"),
                           QObject::tr("Same scene"), QObject::tr("Similar")};
    return names[static_cast<std::size_t>(relation)];
}

} // namespace tinct
