#include "core/catalog/Merits.h"

#include "core/search/PhotoLink.h"

namespace tinct::catalog {
namespace {

/// The content may have left the library while its file was being read.
template <typename Value>
void save(Database& database, const std::string& column, ContentId content, Value value)
{
    database.run("INSERT INTO content_merit (content_id, " + column
                     + ") SELECT id, ?2 FROM content WHERE id = ?1 ON CONFLICT DO UPDATE SET " + column + " = ?2",
                 content, value);
}

} // namespace

Merit meritOf(Database& database, ContentId content)
{
    Rows row = database.query("SELECT originality, sharpness FROM content_merit WHERE content_id = ?", content);
    return row.next() ? Merit{row.get<int>(0), row.get<float>(1)} : Merit();
}

std::vector<ContentId> contentsNeedingOriginality(Database& database)
{
    return database.column<ContentId>(R"(
        SELECT id FROM content LEFT JOIN content_merit ON content_id = id
        WHERE id IN (SELECT inner_id FROM link WHERE kind <= ?1 UNION ALL SELECT outer_id FROM link WHERE kind <= ?1)
            AND +camera <> '' AND originality IS NULL)",
                                      lastDuplicateKind);
}

void saveOriginality(Database& database, ContentId content, int originality)
{
    save(database, "originality", content, originality);
}

bool hasSharpness(Database& database, ContentId content)
{
    return database.value<float>("SELECT sharpness FROM content_merit WHERE content_id = ?", content).has_value();
}

void saveSharpness(Database& database, ContentId content, float sharpness)
{
    save(database, "sharpness", content, sharpness);
}

} // namespace tinct::catalog
