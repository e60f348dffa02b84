#pragma once

#include <QWidget>

namespace tinct {

class LibrarySession;

/// A page of the window that follows the library, and does no work while it is hidden.
class LibraryView : public QWidget {
    Q_OBJECT

public:
    explicit LibraryView(LibrarySession& session, QWidget* parent = nullptr);

protected:
    [[nodiscard]] LibrarySession& session() const { return m_session; }

    /// Called when the view is first shown, and after the library or the filter has changed.
    virtual void refresh() = 0;

    void showEvent(QShowEvent* event) override;

private:
    void invalidate();

    LibrarySession& m_session;
    bool m_isStale = true;
};

} // namespace tinct
