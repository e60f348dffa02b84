#include "ui/shell/MissingNotice.h"

#include "core/library/indexing/BackgroundIndexer.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/Dialogs.h"

#include <QLocale>
#include <QPushButton>

namespace tinct {

MissingNotice::MissingNotice(LibrarySession& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_text(makeParagraph({}, TextStyle::Small))
{
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QPushButton* remove = makeButton(tr("Remove now"), [this] { askToRemove(); });
    setLayout(column({makePanel(column({m_text, remove}, metrics::gap, QMargins() + metrics::gap))}, 0));
    hide();
    connect(&session, &LibrarySession::changed, this, &MissingNotice::refresh);
    connect(&session, &LibrarySession::filterChanged, this, &MissingNotice::refresh);
}

/// Shows those in the chosen folder if it has any, and else the first.
void MissingNotice::refresh()
{
    const std::vector<MissingPhotos>& all = m_session.overview().status.missing;
    setVisible(!all.empty());
    if (all.empty()) {
        return;
    }
    const auto chosen = std::ranges::find_if(
        all, [this](const MissingPhotos& missing) { return isWithin(missing.folder, m_session.filter().folder); });
    m_shown = chosen != all.end() ? *chosen : all.front();

    const QString until = m_shown.keptUntil.isValid()
                            ? QLocale().toString(m_shown.keptUntil.toLocalTime().date(), u"d MMMM yyyy")
                            : tr("the disk is back");
    QString text = tr("Missing from “%1”: %2. What Tinct knows of them is kept until %3.")
                       .arg(fileNameText(m_shown.folder), photoCountText(m_shown.photos), until);
    if (all.size() > 1) {
        text += ' ' + tr("Other photos are missing too.");
    }
    m_text->setText(text);
}

void MissingNotice::askToRemove()
{
    std::int64_t photos = 0;
    for (const MissingPhotos& missing : m_session.overview().status.missing) {
        photos += isWithin(missing.folder, m_shown.folder) ? missing.photos : 0;
    }
    askToConfirm(this, tr("Remove %1 missing from “%2”?").arg(photoCountText(photos), fileNameText(m_shown.folder)),
                 tr("Their thumbnails are deleted. If the files come back, they are indexed again."), tr("Remove"),
                 [&session = m_session, folder = m_shown.folder] {
                     session.indexer().perform([&library = session.library(), folder](const Job& job) {
                         library.removeMissing(folder, job);
                     });
                 });
}

} // namespace tinct
