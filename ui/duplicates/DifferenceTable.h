#pragma once

#include "core/library/cleanup/FileDifferences.h"
#include "ui/models/JobRunner.h"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace tinct {

class LibrarySession;

/// What each of two files has that the other lacks, under a note on why the current file is not marked. Its height is
/// fixed, so that the pictures above it keep their size from one file to the next.
class DifferenceTable : public QWidget {
    Q_OBJECT

public:
    explicit DifferenceTable(LibrarySession& session, QWidget* parent = nullptr);

    void compare(const Photo& first, const Photo& second, const QString& note);
    void clear();

private:
    void fill(const Photo& first, const Photo& second, const std::vector<FileDifference>& differences);

    LibrarySession& m_session;
    QLabel* m_note;
    QGridLayout* m_rows;
    std::array<std::pair<FileId, ContentHash>, 2> m_shown{};
    JobRunner m_jobs;
};

} // namespace tinct
