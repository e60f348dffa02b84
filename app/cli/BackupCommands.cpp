#include "app/cli/Commands.h"

#include "core/library/indexing/Indexing.h"
#include "core/library/safekeeping/Backup.h"
#include "core/library/safekeeping/Repair.h"
#include "core/library/safekeeping/Restore.h"

namespace tinct::cli {
namespace {

QString nameOf(StoredBackup::Kind kind)
{
    switch (kind) {
    case StoredBackup::Kind::BeforeUpgrade:
        return "before-upgrade";
    case StoredBackup::Kind::ReplacedLibrary:
        return "replaced-library";
    case StoredBackup::Kind::Automatic:
        break;
    }
    return "automatic";
}

void backUp(Console& console, const Path& file)
{
    const std::int64_t photos = backUpLibrary(console.library(), file, console.job());
    const QString path = toText(resolved(file));
    console.print({{"path", path}, {"photos", qint64{photos}}},
                  {QStringLiteral("Backed up the library, with %1, to %2.").arg(counted(photos, "photo"), path)});
}

void listBackups(Console& console)
{
    const std::vector<StoredBackup> backups = storedBackups(console.library().folder());
    for (const StoredBackup& backup : backups) {
        const QString time = backup.time.toLocalTime().toString(u"yyyy-MM-dd HH:mm:ss");
        console.print({{"path", toText(backup.file)},
                       {"kind", nameOf(backup.kind)},
                       {"time", backup.time.toUTC().toString(Qt::ISODate)},
                       {"entries", qint64{backup.entries}},
                       {"damaged", backup.isDamaged}},
                      {time + "  " + describe(backup), "    " + toText(backup.file)});
    }
    console.note(backups.empty() ? "The library's folder holds no backups. Give a file that `tinct-cli backup` wrote."
                                 : "Nothing was restored. Choose one with `tinct-cli restore FILE`.");
}

void restore(Console& console, const Path& file)
{
    const RestoreReport report = restoreLibrary(console.library().folder(), file, console.job());
    const QString path = toText(resolved(file));
    QStringList lines{QStringLiteral("Restored %1. The library has %2.").arg(path, counted(report.photos, "photo"))};
    QJsonValue kept;
    if (!report.replacedLibrary.empty()) {
        kept = toText(report.replacedLibrary);
        lines << QStringLiteral("The library that it replaced is kept in %1.").arg(kept.toString());
    }
    console.print({{"path", path}, {"photos", qint64{report.photos}}, {"kept", kept}}, lines);
    if (report.missingThumbnails > 0) {
        console.note(QStringLiteral("It lacks %1.").arg(counted(report.missingThumbnails, "thumbnail")));
    }
    console.note("Run `tinct-cli index` to bring it up to date.");
}

void verify(Console& console)
{
    const auto damaged = static_cast<qint64>(verifyLibrary(console.library(), console.job()));
    const qint64 decoded = console.library().rescan({}, {}, console.job()).decoded;
    console.print({{"damaged", damaged}, {"decoded", decoded}},
                  {damaged == 0 ? QStringLiteral("No photo's data is damaged.")
                                : QStringLiteral("The data of %1 was damaged. Those that are online were read again.")
                                      .arg(counted(damaged, "photo"))});
}

} // namespace

void addBackupCommands(CLI::App& app, Console& console)
{
    const auto file = std::make_shared<std::string>();
    CLI::App& backup = *app.add_subcommand("backup", "Write the library into one file, even while it is in use");
    backup.add_option("file", *file, "A new file, or an earlier backup to replace")->required()->type_name("FILE");
    backup.footer("The backup has the thumbnails, but not the photos themselves.\n"
                  "Example: tinct-cli backup /mnt/usb/library.tinct\n"
                  "JSON: {\"path\", \"photos\"}");
    backup.callback([&console, file] { backUp(console, *file); });

    CLI::App& restoring =
        *app.add_subcommand("restore", "Replace the library with a backup, or list Tinct's own backups");
    const CLI::Option* given =
        restoring.add_option("file", *file, "The backup; with none, those in the library's folder are listed")
            ->type_name("FILE");
    restoring.footer("The file is checked first, and the library that it replaces is kept.\n"
                     "JSON: {\"path\", \"photos\", \"kept\"}; with no file, a line a backup, the newest first: "
                     "{\"path\", \"kind\", \"time\", \"entries\", \"damaged\"}");
    restoring.callback([&console, file, given] { *given ? restore(console, *file) : listBackups(console); });

    app.add_subcommand("verify", "Check the whole library for damage, and then index it to repair that")
        ->footer("JSON: {\"damaged\", \"decoded\"}, both counts of photos")
        ->callback([&console] { verify(console); });
}

} // namespace tinct::cli
