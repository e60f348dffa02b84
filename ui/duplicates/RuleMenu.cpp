#include "ui/duplicates/RuleMenu.h"

#include "ui/duplicates/ReviewSession.h"
#include "ui/models/LibrarySession.h"
#include "ui/models/Wording.h"

#include <algorithm>

namespace tinct {
namespace {

using Kind = CleanupRule::Kind;

/// The folders above `folder`, from the nearest up to the outermost of the library's own.
std::vector<Path> foldersAbove(Path folder, std::span<const FolderStatus> libraryFolders)
{
    std::vector<Path> above;
    const auto holdsIt = [&](const FolderStatus& top) { return folder != top.path && isWithin(folder, top.path); };
    while (std::ranges::any_of(libraryFolders, holdsIt)) {
        folder = above.emplace_back(folder.parent_path());
    }
    return above;
}

QString textOf(const CleanupRule& rule)
{
    return (rule.kind == Kind::KeepFrom ? RuleMenu::tr("Keep from %1") : RuleMenu::tr("Never remove from %1"))
        .arg(plainMenuText(toText(rule.folder).simplified()));
}

} // namespace

RuleMenu::RuleMenu(LibrarySession& session, ReviewSession& review, QWidget* parent)
    : QMenu(tr("Folder rules"), parent)
    , m_session(session)
    , m_review(review)
    , m_above(new QMenu(tr("For a folder above it"), this))
{
    connect(this, &QMenu::aboutToShow, this, &RuleMenu::fill);
}

void RuleMenu::fill()
{
    clear();
    m_above->clear();
    if (!m_folder.empty()) {
        addAction(plainMenuText(fileNameText(m_folder)))->setEnabled(false);
        addRule(*this, tr("Keep from this folder"), {m_folder, Kind::KeepFrom});
        addRule(*this, tr("Never remove from this folder"), {m_folder, Kind::NeverRemove});
        if (const std::vector<Path> above = foldersAbove(m_folder, m_session.overview().status.folders);
            !above.empty()) {
            addMenu(m_above);
            for (const Kind kind : {Kind::KeepFrom, Kind::NeverRemove}) {
                for (const Path& folder : above) {
                    addRule(*m_above, textOf({folder, kind}), {folder, kind});
                }
                m_above->addSeparator();
            }
        }
        addSeparator();
    }
    for (const CleanupRule& rule : m_review.rules()) {
        if (rule.folder != m_folder) {
            addRule(*this, textOf(rule), rule);
        }
    }
    if (isEmpty()) {
        addAction(tr("No folder has a rule"))->setEnabled(false);
    }
}

void RuleMenu::addRule(QMenu& menu, const QString& text, const CleanupRule& rule)
{
    QAction* action = menu.addAction(text, this, [this, rule](bool holds) { m_review.setRule(rule, holds); });
    action->setCheckable(true);
    action->setChecked(std::ranges::count(m_review.rules(), rule) > 0);
}

} // namespace tinct
