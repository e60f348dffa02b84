#include "ui/shell/TopBar.h"

#include "ui/browse/FilterBar.h"
#include "ui/models/LibrarySession.h"
#include "ui/widgets/controls/Controls.h"
#include "ui/widgets/controls/SegmentedControl.h"

#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace tinct {
namespace {

QLineEdit* makeNameField(LibrarySession& session)
{
    auto* field = new QLineEdit;
    field->setPlaceholderText(TopBar::tr("File name"));
    field->setAccessibleName(TopBar::tr("Filter by file name"));
    field->setFixedWidth(170);
    field->setFocusPolicy(Qt::StrongFocus);
    const auto setName = [&session](const QString& text) {
        PhotoFilter filter = session.filter();
        filter.nameContains = text;
        session.setFilter(filter);
    };
    QAction* clear = field->addAction(icon(Glyph::Close, role::muted), QLineEdit::TrailingPosition);
    clear->setText(TopBar::tr("Clear the file name"));
    clear->setVisible(false);
    QObject::connect(clear, &QAction::triggered, field, &QLineEdit::clear);
    QObject::connect(field, &QLineEdit::textChanged, field, setName);
    QObject::connect(&session, &LibrarySession::filterChanged, field, [field, clear, &session] {
        if (field->text() != session.filter().nameContains) {
            field->setText(session.filter().nameContains);
        }
        clear->setVisible(!field->text().isEmpty());
    });
    return field;
}

} // namespace

TopBar::TopBar(LibrarySession& session, const Commands& commands, QWidget* parent)
    : QWidget(parent)
    , m_tabs(new SegmentedControl(tr("Views")))
{
    QLineEdit* name = makeNameField(session);
    makeAction(this, Glyph::None, name->accessibleName(), QKeySequence::Find, [name] {
        name->setFocus();
        name->selectAll();
    });

    // The filters are on show for as long as they apply, so no photo is ever missing for a reason that cannot be seen.
    auto* filters = new FilterBar(session);
    QAction* showFilters = makeAction(this, Glyph::Filter, tr("Filters"), Qt::CTRL | Qt::Key_L, {});
    showFilters->setCheckable(true);
    connect(showFilters, &QAction::toggled, filters, [filters](bool isOn) {
        filters->setVisible(isOn);
        if (!isOn) {
            filters->clear();
        }
    });
    connect(&session, &LibrarySession::filterChanged, this, [showFilters, &session] {
        showFilters->setChecked(showFilters->isChecked() || FilterBar::narrows(session.filter()));
    });

    QToolButton* menu = makeToolButton(makeAction(this, Glyph::Menu, tr("Menu"), Qt::Key_F10, {}));
    connect(menu->defaultAction(), &QAction::triggered, menu, [menu, list = commands.menu] { // Inside the window.
        list->popup(menu->mapToGlobal(QPoint(menu->width() - list->sizeHint().width(), menu->height())));
    });

    setLayout(column({row({Grow{row({makeToolButton(commands.showSidebar),
                                     makeToolButton(commands.addFolder, Qt::ToolButtonTextBesideIcon), Stretch()},
                                    4)},
                           m_tabs,
                           Grow{row({Stretch(), name, makeToolButton(showFilters, Qt::ToolButtonTextBesideIcon),
                                     makeToolButton(commands.showDetails), menu},
                                    4)}},
                          metrics::gap, QMargins() + metrics::gap),
                      filters, makeDivider()},
                     0));
    filters->hide();
}

} // namespace tinct
