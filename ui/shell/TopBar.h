#pragma once

#include <QWidget>

class QMenu;

namespace tinct {

class LibrarySession;
class SegmentedControl;

/// The tabs and the filters, between the buttons for the panels and the menu.
class TopBar : public QWidget {
    Q_OBJECT

public:
    struct Commands {
        QAction* addFolder;
        QAction* showSidebar;
        QAction* showDetails;
        QMenu* menu;
    };

    TopBar(LibrarySession& session, const Commands& commands, QWidget* parent = nullptr);

    [[nodiscard]] SegmentedControl& tabs() const { return *m_tabs; }

private:
    SegmentedControl* m_tabs;
};

} // namespace tinct
