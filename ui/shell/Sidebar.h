#pragma once

#include <QWidget>

namespace tinct {

class LibrarySession;

/// The folders, a word on one that is offline, and the saved searches.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    explicit Sidebar(LibrarySession& session, QWidget* parent = nullptr);

signals:
    void folderChosen();
    void savedSearchChosen(const QString& name);
};

} // namespace tinct
