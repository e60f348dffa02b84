#pragma once

#include "core/catalog/Photo.h"
#include "ui/models/JobRunner.h"
#include "ui/widgets/pictures/ImageView.h"

namespace tinct {

class LibrarySession;

/// An ImageView that reads a photo of the library: its thumbnail at once, then enough of the original for the zoom.
class PhotoView : public ImageView {
    Q_OBJECT

public:
    explicit PhotoView(LibrarySession& session, QWidget* parent = nullptr);

    /// Keeps the framing.
    void setPhoto(const Photo& photo);
    void clear();

    /// Whether more than the thumbnail is shown.
    [[nodiscard]] bool showsOriginal() const { return m_sideShown > 0; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void readEnough();

    LibrarySession& m_session;
    std::optional<Photo> m_photo;
    int m_sideAsked = 0;
    int m_sideShown = 0;
    bool m_isUnreadable = false;
    JobRunner m_jobs;
};

} // namespace tinct
