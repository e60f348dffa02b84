#include "ui/widgets/LibraryView.h"

#include "ui/models/LibrarySession.h"
#include "ui/widgets/look/Theme.h"

namespace tinct {

LibraryView::LibraryView(LibrarySession& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
{
    setBackgroundRole(role::canvas);
    setAutoFillBackground(true);
    connect(&session, &LibrarySession::changed, this, &LibraryView::invalidate);
    connect(&session, &LibrarySession::filterChanged, this, &LibraryView::invalidate);
}

void LibraryView::showEvent(QShowEvent*)
{
    if (m_isStale) {
        invalidate();
    }
}

void LibraryView::invalidate()
{
    m_isStale = !isVisible();
    if (!m_isStale) {
        refresh();
    }
}

} // namespace tinct
