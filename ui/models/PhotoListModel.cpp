#include "ui/models/PhotoListModel.h"

#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"

#include <algorithm>

namespace tinct {

PhotoListModel::PhotoListModel(LibrarySession& session, QObject* parent)
    : QAbstractListModel(parent)
    , m_session(session)
    , m_jobs(session.messages())
{
    connect(&session, &LibrarySession::changed, this, [this] {
        ++m_generation;
        m_asked.clear();
        announceAllRows();
    });
}

void PhotoListModel::setFiles(std::vector<FileId> files, std::vector<PhotoSection> sections)
{
    assign(std::move(files), {}, std::move(sections));
}

void PhotoListModel::setEntries(std::vector<PhotoEntry> entries, std::vector<PhotoSection> sections)
{
    std::vector<FileId> files(entries.size());
    std::ranges::transform(entries, files.begin(), [](const PhotoEntry& entry) { return entry.photo.id; });
    assign(std::move(files), std::move(entries), std::move(sections));
}

void PhotoListModel::assign(std::vector<FileId> files, std::vector<PhotoEntry> entries,
                            std::vector<PhotoSection> sections)
{
    if (files == m_files && sections == m_sections) {
        m_entries = std::move(entries);
        announceAllRows();
        return;
    }
    beginResetModel();
    m_files = std::move(files);
    m_entries = std::move(entries);
    m_sections = std::move(sections);
    endResetModel();
}

std::optional<Photo> PhotoListModel::photo(int row) const
{
    if (row < 0 || row >= rowCount()) {
        return std::nullopt;
    }
    if (!m_entries.empty()) {
        return m_entries[row].photo;
    }
    const FileId file = m_files[row];
    const Details* details = m_details.object(static_cast<qint64>(file));
    if ((!details || details->generation != m_generation) && m_asked.insert(file).second) {
        m_wanted.push_back(file);
        if (m_wanted.size() == 1) { // The rest of this paint joins the same read.
            QMetaObject::invokeMethod(const_cast<PhotoListModel*>(this), &PhotoListModel::readWanted,
                                      Qt::QueuedConnection);
        }
    }
    return details ? std::optional(details->photo) : std::nullopt;
}

int PhotoListModel::rowOf(FileId file) const
{
    const auto found = std::ranges::find(m_files, file);
    return found == m_files.end() ? -1 : static_cast<int>(found - m_files.begin());
}

int PhotoListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_files.size());
}

QVariant PhotoListModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::DisplayRole || role == Qt::ToolTipRole) {
        const std::optional<Photo> shown = photo(index.row());
        if (!shown) {
            return {};
        }
        return role == Qt::DisplayRole ? fileNameText(shown->path) : plainToolTip(toText(shown->path));
    }
    return role == NoteRole && index.isValid() && !m_entries.empty() ? m_entries[index.row()].note : QVariant();
}

Qt::ItemFlags PhotoListModel::flags(const QModelIndex& index) const
{
    return QAbstractListModel::flags(index) | (index.isValid() ? Qt::ItemIsDragEnabled : Qt::NoItemFlags);
}

void PhotoListModel::readWanted()
{
    m_jobs.enqueue([&library = m_session.library(),
                    files = std::exchange(m_wanted, {})](const Job&) { return library.photos(files); },
                   [this, generation = m_generation](const std::vector<Photo>& photos) {
                       for (const Photo& photo : photos) {
                           m_asked.erase(photo.id);
                           m_details.insert(static_cast<qint64>(photo.id), new Details{photo, generation});
                       }
                       announceAllRows();
                   });
}

void PhotoListModel::announceAllRows()
{
    if (!m_files.empty()) {
        emit dataChanged(index(0), index(rowCount() - 1));
    }
}

} // namespace tinct
