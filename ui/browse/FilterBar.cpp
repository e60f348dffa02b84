#include "ui/browse/FilterBar.h"

#include "core/color/ColorNames.h"
#include "core/library/categories/Categories.h"
#include "ui/models/LibrarySession.h"
#include "ui/widgets/controls/Controls.h"

#include <QComboBox>
#include <QDateEdit>
#include <QToolButton>

namespace tinct {
namespace {

enum Period { AnyDate, LastMonth, LastYear, Between };

QComboBox* makeChoice(const QString& name, const QString& any)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->addItem(any, QString());
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(7);
    return box;
}

QDateEdit* makeDate(const QString& name)
{
    auto* edit = new QDateEdit(QDate::currentDate());
    edit->setAccessibleName(name);
    edit->setDisplayFormat(QStringLiteral("yyyy-MM-dd"));
    edit->setKeyboardTracking(false);
    return edit;
}

/// A value that is not among the choices, as one from a saved search may be, becomes one.
void choose(QComboBox& box, const QVariant& value, const QString& text)
{
    if (box.findData(value) < 0) {
        box.addItem(text, value);
    }
    box.setCurrentIndex(box.findData(value));
}

void offer(QComboBox& box, const QStringList& names, const QString& chosen)
{
    if (box.property("names") != names) { // Else an open list would close with each refresh.
        box.setProperty("names", names);
        box.model()->removeRows(1, box.count() - 1);
        for (const QString& name : names) {
            box.addItem(name, name);
        }
        choose(box, chosen, chosen);
    }
}

} // namespace

FilterBar::FilterBar(LibrarySession& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_period(makeChoice(tr("Date"), tr("Any date")))
    , m_from(makeDate(tr("From")))
    , m_to(makeDate(tr("To")))
    , m_camera(makeChoice(tr("Camera"), tr("Any camera")))
    , m_size(makeChoice(tr("Size"), tr("Any size")))
    , m_color(makeChoice(tr("Color"), tr("Any color")))
    , m_category(makeChoice(tr("Category"), tr("Any category")))
    , m_jobs(session.messages())
{
    m_period->addItems({tr("Last 30 days"), tr("Last 12 months"), tr("Between…")});
    m_camera->setMinimumContentsLength(14);
    m_size->setItemData(0, QPointF());
    m_size->addItem(tr("Under 1 MP"), QPointF(0, 1));
    for (const int least : {1, 4, 12, 24}) {
        m_size->addItem(tr("%L1 MP and up").arg(least), QPointF(least, 0));
    }
    for (std::uint8_t name = 0; name < colorNameCount; ++name) {
        m_color->addItem(toText(ColorName{name}), toText(ColorName{name}));
    }
    m_range = makePanel(row({m_from, makeLabel(tr("and"), TextStyle::Muted), m_to}));
    QAction* clearAll = makeAction(this, Glyph::Close, tr("Clear the filters"), {}, [this] { clear(); });
    clearAll->setIconText(tr("Clear"));
    setLayout(column({row({Stretch(), m_period, m_range, m_camera, m_size, m_color, m_category,
                           makeToolButton(clearAll, Qt::ToolButtonTextBesideIcon)},
                          metrics::gap, {metrics::gap, 0, metrics::gap, metrics::gap})}));
    follow();

    for (QComboBox* box : {m_camera, m_size, m_color, m_category}) {
        connect(box, &QComboBox::activated, this, &FilterBar::apply);
    }
    connect(m_period, &QComboBox::activated, this, &FilterBar::applyPeriod);
    connect(m_from, &QDateEdit::dateChanged, this, &FilterBar::apply);
    connect(m_to, &QDateEdit::dateChanged, this, &FilterBar::apply);
    connect(&session, &LibrarySession::filterChanged, this, &FilterBar::follow);
    connect(&session, &LibrarySession::changed, this, &FilterBar::offerChoices);
}

bool FilterBar::narrows(const PhotoFilter& filter)
{
    return filter != PhotoFilter{.folder = filter.folder, .nameContains = filter.nameContains};
}

void FilterBar::clear()
{
    m_session.setFilter({.folder = m_session.filter().folder, .nameContains = m_session.filter().nameContains});
}

void FilterBar::apply()
{
    PhotoFilter filter = m_session.filter();
    const bool hasDates = m_period->currentIndex() != AnyDate;
    filter.from = hasDates ? m_from->date() : QDate();
    filter.to = hasDates ? m_to->date() : QDate();
    filter.camera = m_camera->currentData().toString();
    filter.minMegapixels = m_size->currentData().toPointF().x();
    filter.maxMegapixels = m_size->currentData().toPointF().y();
    filter.colorName = m_color->currentData().toString();
    filter.category = m_category->currentData().toString();
    m_session.setFilter(filter);
}

void FilterBar::applyPeriod()
{
    const QDate today = QDate::currentDate();
    const QSignalBlocker quietFrom(m_from);
    const QSignalBlocker quietTo(m_to);
    m_from->setDate(m_period->currentIndex() == LastMonth ? today.addDays(-30) : today.addYears(-1));
    m_to->setDate(today);
    m_range->setVisible(m_period->currentIndex() == Between);
    apply();
}

void FilterBar::follow()
{
    const PhotoFilter& filter = m_session.filter();
    if (!filter.from.isValid() && !filter.to.isValid()) {
        m_period->setCurrentIndex(AnyDate);
    } else if (m_period->currentIndex() == AnyDate || filter.from != m_from->date() || filter.to != m_to->date()) {
        const QSignalBlocker quietFrom(m_from);
        const QSignalBlocker quietTo(m_to);
        m_period->setCurrentIndex(Between);
        m_from->setDate(filter.from.isValid() ? filter.from : m_from->minimumDate());
        m_to->setDate(filter.to.isValid() ? filter.to : QDate::currentDate());
    }
    m_range->setVisible(m_period->currentIndex() == Between);
    choose(*m_camera, filter.camera, filter.camera);
    choose(*m_size, QPointF(filter.minMegapixels, filter.maxMegapixels), tr("Saved size"));
    choose(*m_color, filter.colorName, filter.colorName);
    choose(*m_category, filter.category, filter.category);
}

void FilterBar::offerChoices()
{
    offer(*m_camera, m_session.overview().cameras, m_session.filter().camera);
    m_jobs.runNext([&library = m_session.library()](const Job&) { return categories::list(library); },
                   [this](const std::vector<Category>& all) {
                       QStringList names;
                       for (const Category& category : all) {
                           names.append(category.name);
                       }
                       if (PhotoFilter filter = m_session.filter();
                           !names.contains(filter.category, Qt::CaseInsensitive)) {
                           filter.category.clear(); // It has been removed or renamed.
                           m_session.setFilter(filter);
                       }
                       offer(*m_category, names, m_session.filter().category);
                   });
}

} // namespace tinct
