#include "core/catalog/Segments.h"

namespace tinct::catalog {

std::vector<SegmentRecord> segments(Database& database)
{
    std::vector<SegmentRecord> all;
    for (Rows rows = database.query("SELECT name, kind, first_id, last_id, stamp, hash FROM segment ORDER BY first_id");
         rows.next();) {
        all.push_back({rows.get<QString>(0), rows.get<QString>(1), rows.get<ContentId>(2), rows.get<ContentId>(3),
                       rows.get<std::int64_t>(4), rows.get<ContentHash>(5)});
    }
    return all;
}

std::vector<QString> saveSegment(Database& database, const SegmentRecord& segment)
{
    auto replaced =
        database.column<QString>("DELETE FROM segment WHERE kind = ? AND last_id >= ? AND first_id <= ? RETURNING name",
                                 segment.kind, segment.first, segment.last);
    database.run("INSERT INTO segment VALUES (?, ?, ?, ?, ?, ?)", segment.name, segment.kind, segment.first,
                 segment.last, segment.stamp, segment.hash);
    return replaced;
}

void removeSegment(Database& database, const QString& name)
{
    database.run("DELETE FROM segment WHERE name = ?", name);
}

} // namespace tinct::catalog
