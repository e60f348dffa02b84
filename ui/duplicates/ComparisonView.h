#pragma once

#include "core/catalog/Photo.h"
#include "ui/models/JobRunner.h"

#include <QTransform>
#include <QWidget>

class QBoxLayout;
class QLabel;

namespace tinct {

class ImageView;
class LibrarySession;
class PhotoView;

/// Two photos together. Zooming or panning either one brings the same piece of the scene into view in the other, even
/// if that is a crop or a mirror image. The second can give way to a picture of their difference.
class ComparisonView : public QWidget {
    Q_OBJECT

public:
    struct Side {
        Photo photo;
        QString title;
    };

    explicit ComparisonView(LibrarySession& session, QWidget* parent = nullptr);

    void compare(const Side& first, const Side& second);
    void clear();
    void setShowsDifference(bool shows);

    /// The view of the first photo, which the other follows.
    [[nodiscard]] ImageView& leader() const;

    /// In shares of what is in view.
    void pan(QPointF step);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Pane {
        PhotoView* view;
        QLabel* title;
        QLabel* details;
        QLabel* path;
        std::optional<Photo> photo;
    };

    [[nodiscard]] Pane makePane();
    void followLeader();
    void loadDifference();
    void arrange();

    LibrarySession& m_session;
    Pane m_first;
    Pane m_second;
    ImageView* m_difference;
    QBoxLayout* m_layout;
    QTransform m_placement; ///< From the first photo to the second, each taken as the unit square.
    JobRunner m_alignments;
    JobRunner m_differences;
};

} // namespace tinct
