#include "core/library/safekeeping/BackupFolder.h"

#include "core/base/Files.h"
#include "core/catalog/LibraryFiles.h"
#include "core/catalog/Schema.h"

namespace tinct::backupFolder {
namespace {

struct Naming {
    std::string_view prefix;
    std::string_view extension;
};

constexpr Naming automatic{"automatic-", ".tinct"};
constexpr Naming replaced{"replaced-", ""};

/// In UTC. A name has no colon, which some file systems refuse.
constexpr QStringView dateFormat = u"yyyyMMdd";
constexpr QStringView timeFormat = u"HHmmsszzz";

std::vector<Path> entries(const Path& library, const Naming& naming)
{
    std::vector<Path> found = catalog::entriesStartingWith(library / catalog::backupsName, naming.prefix);
    std::erase_if(found,
                  [&](const Path& path) { return path.extension() != naming.extension || !timeOf(path).isValid(); });
    return found;
}

Path nextEntry(const Path& library, const Naming& naming)
{
    const std::vector<Path> earlier = entries(library, naming);
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const QDateTime time = earlier.empty() ? now : std::max(now, timeOf(earlier.back()).addMSecs(1));
    const QString stamp = time.date().toString(dateFormat) + '-' + time.time().toString(timeFormat);
    return library / catalog::backupsName
         / std::string(naming.prefix).append(stamp.toStdString()).append(naming.extension);
}

} // namespace

std::vector<Path> automaticBackups(const Path& library)
{
    return entries(library, automatic);
}

std::vector<Path> replacedLibraries(const Path& library)
{
    return entries(library, replaced);
}

Path nextAutomaticBackup(const Path& library)
{
    return nextEntry(library, automatic);
}

Path nextReplacedLibrary(const Path& library)
{
    return nextEntry(library, replaced);
}

QDateTime timeOf(const Path& entry)
{
    const QString name = toText(entry.stem());
    const QTime time = QTime::fromString(name.section('-', 2), timeFormat);
    return time.isValid() ? QDateTime(QDate::fromString(name.section('-', 1, 1), dateFormat), time, Qt::UTC)
                          : QDateTime();
}

FileDescriptor lock(const Path& library)
{
    const Path folder = library / catalog::backupsName;
    createPrivateFolder(folder);
    return catalog::waitForTurnToOpen(folder);
}

} // namespace tinct::backupFolder
