#pragma once

#include "core/catalog/Photo.h"

#include <QWidget>

class QLabel;

namespace tinct {

class LibrarySession;

/// Says that photos have vanished from a folder and for how long they are kept, and offers to remove them now. It is
/// hidden while none are missing.
class MissingNotice : public QWidget {
    Q_OBJECT

public:
    explicit MissingNotice(LibrarySession& session, QWidget* parent = nullptr);

private:
    void refresh();
    void askToRemove();

    LibrarySession& m_session;
    QLabel* m_text;
    MissingPhotos m_shown;
};

} // namespace tinct
