#include "ui/shell/BackupActions.h"

#include "core/library/indexing/BackgroundIndexer.h"
#include "core/library/safekeeping/Backup.h"
#include "core/library/safekeeping/Restore.h"
#include "ui/models/LibrarySession.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/Dialogs.h"

#include <QDialog>
#include <QListWidget>
#include <QLocale>
#include <QPushButton>

namespace tinct {
namespace {

QListWidget* makeBackupList(const std::vector<StoredBackup>& backups)
{
    auto* list = new QListWidget;
    list->setAccessibleName(BackupActions::tr("Backups"));
    list->setMinimumSize(560, 220);
    list->setSpacing(2);
    for (const StoredBackup& backup : backups) {
        const QString time = QLocale().toString(backup.time.toLocalTime(), u"d MMMM yyyy, HH:mm:ss");
        auto* item = new QListWidgetItem(time + '\n' + describe(backup), list);
        item->setFlags(backup.isDamaged ? Qt::NoItemFlags : item->flags());
    }
    return list;
}

} // namespace

BackupActions::BackupActions(LibrarySession& session, QWidget* window)
    : QObject(window)
    , m_session(session)
    , m_window(window)
    , m_actions{makeAction(window, Glyph::None, tr("Back up the library…"), {}, [this] { backUp(); }),
                makeAction(window, Glyph::None, tr("Restore a backup…"), {}, [this] { listBackups(); })}
    , m_backups(session.messages())
    , m_listings(session.messages())
{
}

void BackupActions::backUp()
{
    const auto write = [this](const Path& file) {
        m_session.messages().inform(tr("Backing up the library. Keep the window open until that is done."));
        m_backups.enqueue(
            [&library = m_session.library(), file](const Job& job) { backUpLibrary(library, file, job); },
            [this, file] { m_session.messages().inform(tr("Backed up the library to %1.").arg(toText(file))); });
    };
    askWhereToSave(m_window, tr("Back up the library"), "Tinct " + QDate::currentDate().toString(Qt::ISODate),
                   {tr("Tinct backup (*.tinct)")}, write);
}

void BackupActions::listBackups()
{
    m_listings.run([folder = m_session.library().folder()](const Job&) { return storedBackups(folder); },
                   [this](const std::vector<StoredBackup>& backups) { chooseBackup(backups); });
}

void BackupActions::chooseBackup(const std::vector<StoredBackup>& backups)
{
    auto* dialog = new QDialog(m_window);
    QListWidget* list = makeBackupList(backups);
    QPushButton* fromFile = makeButton(tr("Restore from a file…"), [this, dialog] {
        dialog->reject();
        askForFile(m_window, tr("Restore a backup"), [this](const Path& file) { restore(file); });
    });
    QPushButton* cancel = makeButton(tr("Cancel"), [dialog] { dialog->reject(); });
    QPushButton* proceed = makeButton(tr("Restore"), [dialog] { dialog->accept(); }, Emphasis::Primary);
    proceed->setEnabled(false);
    connect(list, &QListWidget::itemSelectionChanged, proceed,
            [list, proceed] { proceed->setEnabled(!list->selectedItems().isEmpty()); });
    connect(dialog, &QDialog::accepted, this, [this, list, backups] { restore(backups.at(list->currentRow()).file); });

    const QString choice = backups.empty() ? tr("Tinct has no backups of its own here yet, so choose a file.")
                                           : tr("Choose one that Tinct has made, or a file of your own.");
    dialog->setLayout(
        column({makeParagraph(tr("Restore a backup"), TextStyle::Title),
                makeParagraph(tr("%1 The library as it is now will be kept, and listed here.").arg(choice)), Grow{list},
                Space(), row({fromFile, Stretch(), cancel, proceed})},
               metrics::gap, QMargins() + 20));
    list->setVisible(!backups.empty());
    dialog->setWindowTitle(tr("Restore a backup"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void BackupActions::restore(const Path& file)
{
    // The session says when the library has been replaced.
    m_session.indexer().perform(
        [folder = m_session.library().folder(), file](const Job& job) { restoreLibrary(folder, file, job); });
}

} // namespace tinct
