#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;
class QSlider;

namespace tinct {

class ImageView;
class SearchController;

/// The pictures of a search by example: the first with its region, the others as small buttons.
class ExampleEditor : public QWidget {
    Q_OBJECT

public:
    explicit ExampleEditor(SearchController& search, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void follow();
    void showOtherExamples();
    void fitPicture();

    SearchController& m_search;
    ImageView* m_picture;
    QLabel* m_name;
    QLabel* m_hint;
    QAction* m_wholePicture;
    QSlider* m_balance;
    QBoxLayout* m_others;
    QList<qint64> m_shown; ///< The cache keys of the pictures, which tell whether they have changed.
};

} // namespace tinct
