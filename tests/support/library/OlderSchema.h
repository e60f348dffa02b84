#pragma once

#include "core/catalog/Schema.h"

namespace tinct::test {

/// Gives a new database the tables that an older Tinct made.
inline void prepareSchemaAsOf(int version, Database& database)
{
    std::vector<catalog::Migration> steps(catalog::migrations().begin(), catalog::migrations().end());
    std::erase_if(steps, [&](const catalog::Migration& step) { return step.version > version; });
    catalog::prepareSchema(database, steps);
}

} // namespace tinct::test
