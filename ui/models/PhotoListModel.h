#pragma once

#include "core/catalog/Photo.h"
#include "ui/models/JobRunner.h"

#include <QAbstractListModel>
#include <QCache>

#include <unordered_set>

namespace tinct {

class LibrarySession;

/// A photo, and what a view has to say about it.
struct PhotoEntry {
    Photo photo;
    QString note; ///< Beside its name, such as a score.
};

/// A run of rows under a heading.
struct PhotoSection {
    int firstRow = 0;
    QString title;
    QString detail; ///< Quieter, after the title.

    friend bool operator==(const PhotoSection&, const PhotoSection&) = default;
};

/// A list of photos. A long one holds only their ids, and reads the rest in the background for the rows that are shown.
/// Setting the same files again changes nothing; setting others resets the model, which PhotoGrid hides from the user.
class PhotoListModel : public QAbstractListModel {
    Q_OBJECT

public:
    enum Role { NoteRole = Qt::UserRole };

    explicit PhotoListModel(LibrarySession& session, QObject* parent = nullptr);

    /// `sections` are in rising order of rows, and the first, if there is any, starts at 0.
    void setFiles(std::vector<FileId> files, std::vector<PhotoSection> sections = {});
    void setEntries(std::vector<PhotoEntry> entries, std::vector<PhotoSection> sections = {});

    [[nodiscard]] const std::vector<FileId>& files() const { return m_files; }
    [[nodiscard]] const std::vector<PhotoSection>& sections() const { return m_sections; }

    /// Nothing if it has not been read yet. Then it will be, and dataChanged() follows.
    [[nodiscard]] std::optional<Photo> photo(int row) const;

    /// -1 if it is not in the list.
    [[nodiscard]] int rowOf(FileId file) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    struct Details {
        Photo photo;
        int generation = 0; ///< Older than the model's after the library has changed.
    };

    void assign(std::vector<FileId> files, std::vector<PhotoEntry> entries, std::vector<PhotoSection> sections);
    void readWanted();
    void announceAllRows();

    LibrarySession& m_session;
    std::vector<FileId> m_files;
    std::vector<PhotoEntry> m_entries; ///< Empty after setFiles().
    std::vector<PhotoSection> m_sections;

    QCache<qint64, Details> m_details{20'000};
    int m_generation = 0;
    mutable std::unordered_set<FileId> m_asked; ///< Being read, or found to be gone.
    mutable std::vector<FileId> m_wanted;
    JobRunner m_jobs;
};

} // namespace tinct
