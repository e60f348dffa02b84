#include "app/cli/Commands.h"
#include "app/cli/Records.h"

namespace tinct::cli {
namespace {

void addSection(QStringList& lines, const QString& title, const QStringList& items)
{
    if (!items.isEmpty()) {
        lines << QString() << title;
        for (const QString& item : items) {
            lines << "  " + item;
        }
    }
}

QJsonArray describe(const std::vector<Problem>& problems, const QString& title, QStringList& lines)
{
    QJsonArray array;
    QStringList items;
    for (const auto& [path, reason] : problems) {
        array.append(QJsonObject{{"path", toText(path)}, {"reason", reason}});
        items << toText(path) + ": " + reason;
    }
    addSection(lines, title, items);
    return array;
}

QJsonArray describeMissing(const std::vector<MissingPhotos>& all, QStringList& lines)
{
    QJsonArray array;
    QStringList items;
    for (const MissingPhotos& missing : all) {
        const QJsonValue until = missing.keptUntil.isValid() ? missing.keptUntil.toString(Qt::ISODate) : QJsonValue();
        array.append(
            QJsonObject{{"path", toText(missing.folder)}, {"photos", qint64{missing.photos}}, {"kept_until", until}});
        items << toLine(missing);
    }
    addSection(lines, "Missing (remove now with `tinct-cli remove-missing FOLDER`)", items);
    return array;
}

QJsonArray describeVideos(const std::vector<DirectorySummary>& directories, QStringList& lines)
{
    QJsonArray array;
    QStringList items;
    for (const DirectorySummary& directory : directories) {
        array.append(QJsonObject{{"path", toText(directory.path)}, {"videos", qint64{directory.videos}}});
        items << toText(directory.path) + ": " + counted(directory.videos, "video");
    }
    addSection(lines, "Not searched", items);
    return array;
}

std::int64_t videosWithin(const LibraryStatus& status, const Path& folder)
{
    std::int64_t videos = 0;
    for (const DirectorySummary& directory : status.withVideos) {
        videos += isWithin(directory.path, folder) ? directory.videos : 0;
    }
    return videos;
}

void run(Console& console)
{
    Library& library = console.library();
    const LibraryStatus status = library.status();
    QStringList lines{counted(status.photos, "photo")
                      + (status.offline > 0 ? QStringLiteral(" (%L1 offline)").arg(status.offline) : QString())
                      + " in the library at " + toText(library.folder())};
    if (status.folders.empty()) {
        lines << "Add a folder with `tinct-cli index FOLDER`.";
    }

    QJsonArray folders;
    QStringList folderLines;
    for (const auto& [path, online] : status.folders) {
        const std::int64_t videos = videosWithin(status, path);
        QJsonObject folder{{"path", toText(path)}, {"online", online}};
        if (videos > 0) {
            folder["videos"] = qint64{videos};
        }
        folders.append(folder);
        folderLines << toText(path) + (online ? "" : "  (offline)")
                           + (videos > 0 ? "  (" + counted(videos, "video") + " not searched)" : QString());
    }
    QStringList excluded;
    for (const Path& path : status.excluded) {
        excluded << toText(path);
    }
    const QStringList cameras = library.cameras();
    addSection(lines, "Folders", folderLines);
    const QJsonArray missing = describeMissing(status.missing, lines);
    addSection(lines, "Excluded", excluded);
    addSection(lines, "Cameras", cameras);
    const QJsonArray skipped = describe(status.skipped, "Skipped", lines);
    const QJsonArray flagged = describe(status.flagged, "Indexed in part", lines);
    const QJsonArray notSearched = describeVideos(status.withVideos, lines);
    console.print({{"photos", qint64{status.photos}},
                   {"offline", qint64{status.offline}},
                   {"folders", folders},
                   {"excluded", QJsonArray::fromStringList(excluded)},
                   {"cameras", QJsonArray::fromStringList(cameras)},
                   {"skipped", skipped},
                   {"flagged", flagged},
                   {"missing", missing},
                   {"not_searched", notSearched}},
                  lines);
}

} // namespace

void addStatusCommand(CLI::App& app, Console& console)
{
    CLI::App& command =
        *app.add_subcommand("status", "Show the library's folders, and the files that could not be read");
    command.footer(
        "JSON: {\"photos\", \"offline\", \"folders\": [{\"path\", \"online\"}], \"excluded\", \"cameras\", "
        "\"skipped\": [{\"path\", \"reason\"}], \"flagged\": [{\"path\", \"reason\"}], \"missing\": [{\"path\", "
        "\"photos\", \"kept_until\"}], \"not_searched\": [{\"path\", \"videos\"}]}, with a folder's \"videos\" if it "
        "has any");
    command.callback([&console] { run(console); });
}

} // namespace tinct::cli
