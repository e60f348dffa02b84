#include "ui/browse/SavedSearchList.h"

#include "core/library/searching/SavedSearches.h"
#include "ui/models/LibrarySession.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/Dialogs.h"

#include <QListWidget>

namespace tinct {

SavedSearchList::SavedSearchList(LibrarySession& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_list(new QListWidget)
    , m_jobs(session.messages())
{
    m_list->setAccessibleName(tr("Saved searches"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->viewport()->setBackgroundRole(role::chrome);
    makeAction(m_list, Glyph::Trash, tr("Delete this saved search"), {}, [this] {
        const QString name = m_names.value(m_list->currentRow());
        askToConfirm(this, tr("Delete “%1”?").arg(name), tr("Only the saved search is deleted. No photo is touched."),
                     tr("Delete"), [this, name] {
                         m_jobs.enqueue(
                             [&library = m_session.library(), name](const Job&) { removeSavedSearch(library, name); },
                             [this] { refresh(); });
                     });
    });
    setLayout(column({row({Space(), makeLabel(m_list->accessibleName(), TextStyle::Small)}), m_list}, 4));
    hide();

    const auto choose = [this](const QListWidgetItem* item) { emit chosen(item->text()); };
    connect(m_list, &QListWidget::itemClicked, this, choose);
    connect(m_list, &QListWidget::itemActivated, this, choose);
    connect(&session, &LibrarySession::changed, this, &SavedSearchList::refresh);
}

void SavedSearchList::refresh()
{
    m_jobs.enqueue([&library = m_session.library()](const Job&) { return savedSearchNames(library); },
                   [this](const QStringList& names) {
                       if (std::exchange(m_names, names) == names) {
                           return;
                       }
                       m_list->clear();
                       for (const QString& name : names) {
                           m_list->addItem(new QListWidgetItem(icon(Glyph::Bookmark, role::muted), name));
                       }
                       m_list->setFixedHeight(std::min(m_list->count(), 7) * std::max(0, m_list->sizeHintForRow(0)));
                       setVisible(!names.empty());
                   });
}

} // namespace tinct
