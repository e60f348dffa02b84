#pragma once

#include "ui/models/JobRunner.h"

#include <QWidget>

class QComboBox;
class QDateEdit;

namespace tinct {

class LibrarySession;
struct PhotoFilter;

/// Edits the session's filter by date, camera, size, color and category.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    explicit FilterBar(LibrarySession& session, QWidget* parent = nullptr);

    /// Whether any of the fields that it edits is set.
    [[nodiscard]] static bool narrows(const PhotoFilter& filter);

    void clear();

private:
    void apply();
    void applyPeriod();
    void follow();
    void offerChoices();

    LibrarySession& m_session;
    QComboBox* m_period;
    QWidget* m_range;
    QDateEdit* m_from;
    QDateEdit* m_to;
    QComboBox* m_camera;
    QComboBox* m_size;
    QComboBox* m_color;
    QComboBox* m_category;
    JobRunner m_jobs;
};

} // namespace tinct
