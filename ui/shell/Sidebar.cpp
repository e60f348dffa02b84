#include "ui/shell/Sidebar.h"

#include "ui/browse/FolderPanel.h"
#include "ui/browse/SavedSearchList.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/shell/MissingNotice.h"
#include "ui/widgets/controls/Controls.h"

#include <QPushButton>

namespace tinct {
namespace {

/// The chosen folder if it is offline, and else the first that is. Empty if all are there.
Path offlineFolder(const LibrarySession& session)
{
    Path found;
    for (const FolderStatus& folder : session.overview().status.folders) {
        if (!folder.online && (found.empty() || folder.path == session.filter().folder)) {
            found = folder.path;
        }
    }
    return found;
}

} // namespace

Sidebar::Sidebar(LibrarySession& session, QWidget* parent)
    : QWidget(parent)
{
    auto* folders = new FolderPanel(session);
    auto* saved = new SavedSearchList(session);
    QLabel* advice = makeParagraph({}, TextStyle::Small);
    advice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QPushButton* locate = makeButton(tr("Locate…"), [folders, &session] { folders->locate(offlineFolder(session)); });
    QWidget* offline = makePanel(column({advice, locate}, metrics::gap, QMargins() + metrics::gap));
    setLayout(column({Grow{folders}, offline, new MissingNotice(session), saved}, metrics::gap,
                     {4, metrics::gap, metrics::gap, metrics::gap}));
    setMinimumWidth(160);
    offline->hide();

    const auto advise = [advice, offline, &session] {
        const Path folder = offlineFolder(session);
        advice->setText(
            tr("“%1” is offline. Its photos can still be found. Connect its disk, or say where it has moved.")
                .arg(fileNameText(folder)));
        offline->setVisible(!folder.empty());
    };
    connect(&session, &LibrarySession::changed, this, advise);
    connect(&session, &LibrarySession::filterChanged, this, advise);
    connect(folders, &FolderPanel::folderChosen, this, &Sidebar::folderChosen);
    connect(saved, &SavedSearchList::chosen, this, &Sidebar::savedSearchChosen);
}

} // namespace tinct
