#include "core/imaging/Inventory.h"

#include <QObject>

namespace tinct {

void Inventory::write(ByteWriter& writer) const
{
    writer.put(compression);
    writer.put(originality);
    writer.put(hasDescribedSize);
}

Inventory Inventory::read(ByteReader& reader)
{
    return {reader.get<Compression>(), reader.get<int>(), reader.get<std::uint8_t>() != 0};
}

Inventory takeInventory(ByteView)
{
    return {};
}

std::vector<Holding> holdingsBeyond(const Inventory&, const Inventory&)
{
    return {{QObject::tr("Data that was not examined"), {}}};
}

} // namespace tinct
