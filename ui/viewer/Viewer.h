#pragma once

#include "core/base/Ids.h"
#include "ui/widgets/pictures/PhotoPage.h"

namespace tinct {

class LibrarySession;
class PhotoView;
struct Photo;

/// One photo as large as the window allows.
class Viewer : public PhotoPage {
    Q_OBJECT

public:
    explicit Viewer(LibrarySession& session, QWidget* parent = nullptr);

    void setPhoto(const Photo& photo);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    PhotoView* m_view;
    QAction* m_pipette;
    FileId m_file{};
};

} // namespace tinct
