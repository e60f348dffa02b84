#include "ui/categories/AddToCategoryMenu.h"

#include "ui/categories/CategoryEditor.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"
#include "ui/widgets/controls/Dialogs.h"
#include "ui/widgets/look/Icons.h"

namespace tinct {
namespace {

class AddToCategoryMenu : public QMenu {
public:
    AddToCategoryMenu(LibrarySession& session, std::function<std::vector<FileId>()> selection, QWidget* parent)
        : QMenu(QObject::tr("Add to category"), parent)
        , m_selection(std::move(selection))
        , m_editor(session)
        , m_jobs(session.messages())
    {
        setIcon(tinct::icon(Glyph::Tag));
        fill({});
        connect(this, &QMenu::aboutToShow, this, [this, &library = session.library()] {
            m_jobs.run([&library](const Job&) { return categories::list(library); },
                       [this](const std::vector<Category>& all) { fill(all); });
        });
    }

private:
    void fill(const std::vector<Category>& all)
    {
        clear();
        for (const Category& category : all) {
            addAction(plainMenuText(category.name), this,
                      [this, name = category.name] { m_editor.addPhotos(name, m_selection()); });
        }
        addSeparator();
        addAction(QObject::tr("New category…"), this, [this] {
            askForText(parentWidget(), QObject::tr("New category"), QObject::tr("Name"), {},
                       [this, files = m_selection()](const QString& name) { m_editor.addPhotos(name, files); });
        });
    }

    std::function<std::vector<FileId>()> m_selection;
    CategoryEditor m_editor;
    JobRunner m_jobs;
};

} // namespace

QMenu* makeAddToCategoryMenu(LibrarySession& session, std::function<std::vector<FileId>()> selection, QWidget* parent)
{
    return new AddToCategoryMenu(session, std::move(selection), parent);
}

} // namespace tinct
