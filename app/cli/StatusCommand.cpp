#include "app/cli/Commands.h"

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
        folders.append(QJsonObject{{"path", toText(path)}, {"online", online}});
        folderLines << toText(path) + (online ? "" : "  (offline)");
    }
    QStringList excluded;
    for (const Path& path : status.excluded) {
        excluded << toText(path);
    }
    const QStringList cameras = library.cameras();
    addSection(lines, "Folders", folderLines);
    addSection(lines, "Excluded", excluded);
    addSection(lines, "Cameras", cameras);
    const QJsonArray skipped = describe(status.skipped, "Skipped", lines);
    const QJsonArray flagged = describe(status.flagged, "Indexed in part", lines);
    console.print({{"photos", qint64{status.photos}},
                   {"offline", qint64{status.offline}},
                   {"folders", folders},
                   {"excluded", QJsonArray::fromStringList(excluded)},
                   {"cameras", QJsonArray::fromStringList(cameras)},
                   {"skipped", skipped},
                   {"flagged", flagged}},
                  lines);
}

} // namespace

void addStatusCommand(CLI::App& app, Console& console)
{
    CLI::App& command =
        *app.add_subcommand("status", "Show the library's folders, and the files that could not be read");
    command.footer("JSON: {\"photos\", \"offline\", \"folders\": [{\"path\", \"online\"}], \"excluded\", \"cameras\", "
                   "\"skipped\": [{\"path\", \"reason\"}], \"flagged\": [{\"path\", \"reason\"}]}");
    command.callback([&console] { run(console); });
}

} // namespace tinct::cli
