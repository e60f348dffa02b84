#include "core/catalog/Checksums.h"

#include "core/catalog/Contents.h"

namespace tinct::catalog {
namespace {

const std::string selectChecksums = "SELECT id, is_damaged, thumbnail, colors, features FROM content "
                                    "LEFT JOIN content_checksum ON content_id = id";
const std::string selectUndamaged =
    "SELECT id FROM content LEFT JOIN content_checksum ON content_id = id WHERE is_damaged IS NOT 1";

Checksums readChecksums(const Rows& row)
{
    return {row.get<ContentId>(0), row.get<bool>(1), row.get<Checksum>(2), row.get<Checksum>(3), row.get<Checksum>(4)};
}

std::int64_t checksumOf(ByteView bytes)
{
    return static_cast<std::int64_t>(hashOf(bytes).low);
}

/// The checksums of a content's colors and of its features. What it lacks counts as empty.
std::pair<std::int64_t, std::int64_t> computeChecksums(Database& database, ContentId content)
{
    const auto checksumIn = [&](std::string_view sql) {
        Rows row = database.query(sql, content);
        return checksumOf(row.next() ? row.get<ByteView>(0) : ByteView());
    };
    return {checksumIn("SELECT data FROM content_colors WHERE content_id = ?"),
            checksumIn("SELECT data FROM content_features WHERE content_id = ?")};
}

} // namespace

bool matches(ByteView bytes, Checksum checksum)
{
    return !checksum || checksumOf(bytes) == *checksum;
}

std::optional<Checksums> checksumsOf(Database& database, ContentId content)
{
    static const std::string sql = selectChecksums + " WHERE id = ?";
    Rows row = database.query(sql, content);
    return row.next() ? std::optional(readChecksums(row)) : std::nullopt;
}

std::vector<Checksums> allChecksums(Database& database)
{
    std::vector<Checksums> all;
    for (Rows rows = database.query(selectChecksums + " ORDER BY id"); rows.next();) {
        all.push_back(readChecksums(rows));
    }
    return all;
}

void recordChecksums(Database& database, ContentId content, ByteView thumbnail)
{
    const auto [colors, features] = computeChecksums(database, content);
    database.run("INSERT OR REPLACE INTO content_checksum SELECT id, ?2, ?3, ?4, 0 FROM content WHERE id = ?1", content,
                 checksumOf(thumbnail), colors, features);
}

bool areColorsAndFeaturesIntact(Database& database, const Checksums& checksums)
{
    const auto [colors, features] = computeChecksums(database, checksums.content);
    return checksums.colors.value_or(colors) == colors && checksums.features.value_or(features) == features;
}

void markDamaged(Database& database, std::span<const ContentId> contents)
{
    outdateContents(database, contents);
    for (const ContentId content : contents) {
        database.run(R"(
            INSERT INTO content_checksum (content_id, is_damaged) SELECT id, 1 FROM content WHERE id = ?
            ON CONFLICT DO UPDATE SET is_damaged = 1)",
                     content);
    }
}

std::vector<ContentId> contentsWithoutChecksums(Database& database)
{
    return database.column<ContentId>(
        "SELECT content_id FROM content_checksum WHERE thumbnail IS NULL AND NOT is_damaged ORDER BY content_id");
}

std::vector<ContentId> contentsToCheck(Database& database, ContentId after, std::optional<int> limit)
{
    return database.column<ContentId>(selectUndamaged + " AND id > ? ORDER BY id LIMIT ?", after, limit.value_or(-1));
}

ContentId lastContentToCheck(Database& database)
{
    return database.value<ContentId>(selectUndamaged + " ORDER BY id DESC LIMIT 1").value_or(ContentId());
}

CheckPosition checkPosition(Database& database)
{
    Rows row = database.query("SELECT checked_to, checked_at FROM state");
    return row.next() ? CheckPosition{row.get<ContentId>(0), row.get<QDateTime>(1)} : CheckPosition();
}

void saveCheckPosition(Database& database, const CheckPosition& position)
{
    database.run("UPDATE state SET checked_to = ?, checked_at = ?", position.last, position.time);
}

} // namespace tinct::catalog
