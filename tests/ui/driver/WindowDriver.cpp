#include "tests/ui/driver/WindowDriver.h"

#include "core/base/Error.h"
#include "core/library/indexing/BackgroundIndexer.h"
#include "ui/browse/FolderPanel.h"
#include "ui/browse/PhotosView.h"
#include "ui/models/FileUrls.h"
#include "ui/search/SearchView.h"
#include "ui/shell/Workspace.h"
#include "ui/widgets/grid/PhotoGrid.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QTest>

namespace tinct::test {
namespace {

template <typename Object, typename Test>
Object* firstChild(const QObject& parent, Test isWanted)
{
    const QList<Object*> children = parent.findChildren<Object*>();
    const auto found = std::ranges::find_if(children, isWanted);
    return found == children.end() ? nullptr : *found;
}

void sendMouse(QWidget& widget, QEvent::Type type, QPointF share, Qt::MouseButton button, Qt::MouseButtons held)
{
    const QPointF place(share.x() * widget.width(), share.y() * widget.height());
    QMouseEvent event(type, place, widget.mapToGlobal(place), button, held, {});
    QApplication::sendEvent(&widget, &event);
}

} // namespace

WindowDriver::WindowDriver(Library& library, const Path& settingsFile, QSize size)
    : session(library)
    , settings(toText(settingsFile), QSettings::IniFormat)
{
    window.resize(size);
    window.show();
    waitUntil("the window", [this] { return window.isActiveWindow() && session.overview().isLoaded; });
}

WindowDriver::~WindowDriver()
{
    window.close();
}

QWidget& WindowDriver::findWidget(const QString& name, const QMetaObject& type)
{
    QWidget* found = nullptr;
    waitUntil(name, [&] {
        found = firstChild<QWidget>(window, [&](QWidget* widget) {
            return widget->isVisible() && widget->accessibleName() == name && type.cast(widget);
        });
        return found != nullptr;
    });
    return *found;
}

void WindowDriver::press(const QString& text)
{
    waitUntil(text, [&] {
        auto* button = firstChild<QAbstractButton>(window, [&](const QAbstractButton* one) {
            return one->text() == text && one->isVisible() && one->isEnabled();
        });
        auto* action =
            firstChild<QAction>(window, [&](const QAction* one) { return one->text() == text && one->isEnabled(); });
        if (button) {
            button->click();
        } else if (action) {
            action->trigger();
        }
        return button || action;
    });
}

bool WindowDriver::shows(const QString& text) const
{
    return firstChild<QLabel>(window,
                              [&](const QLabel* label) { return label->isVisible() && label->text().contains(text); });
}

void WindowDriver::waitForText(const QString& text) const
{
    waitUntil(text, [&] { return shows(text); });
}

void WindowDriver::answer(const QString& text)
{
    waitUntil("a dialog", [] { return QApplication::activeModalWidget() != nullptr; });
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    firstChild<QLineEdit>(*dialog, [](const QLineEdit* field) { return field->isVisible(); })->setText(text);
    dialog->accept();
}

void WindowDriver::choose(const QString& name, const QString& choice)
{
    auto& box = find<QComboBox>(name);
    waitUntil(choice, [&] { return box.findText(choice) >= 0; });
    box.setCurrentText(choice);
    emit box.activated(box.currentIndex());
}

void WindowDriver::chooseFolder(const Path& folder)
{
    auto& panel = find<FolderPanel>("Folders");
    const auto* model = qobject_cast<FolderTreeModel*>(panel.model());
    waitUntil(toText(folder), [&] { return model->indexOf(folder).isValid(); });
    panel.setCurrentIndex(model->indexOf(folder));
}

void WindowDriver::click(QWidget& widget, QPointF share)
{
    drag(widget, share, share);
}

void WindowDriver::drag(QWidget& widget, QPointF fromShare, QPointF toShare)
{
    sendMouse(widget, QEvent::MouseButtonPress, fromShare, Qt::LeftButton, Qt::LeftButton);
    sendMouse(widget, QEvent::MouseMove, toShare, Qt::NoButton, Qt::LeftButton);
    sendMouse(widget, QEvent::MouseButtonRelease, toShare, Qt::LeftButton, {});
}

void WindowDriver::hover(QWidget& widget, QPointF share)
{
    sendMouse(widget, QEvent::MouseMove, share, Qt::NoButton, {});
}

void WindowDriver::drop(const QMimeData& data)
{
    const Qt::DropActions offered = Qt::MoveAction | Qt::CopyAction;
    QDragEnterEvent enter(window.rect().center(), offered, &data, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(&window, &enter);
    QDropEvent release(window.rect().center(), offered, &data, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(&window, &release);
    if (!release.isAccepted() || release.dropAction() != Qt::CopyAction) {
        throw Error("The drop was not taken as a copy");
    }
}

void WindowDriver::searchFor(const Path& picture)
{
    drop(*std::unique_ptr<QMimeData>(mimeDataFor({&picture, 1})));
    waitUntil("the example",
              [&] { return !search().query().like.empty() && search().query().like.front().path == picture; });
    waitForResults();
}

void WindowDriver::waitForIndexing()
{
    waitUntil("the indexer", [this] { return isSettled(); });
}

bool WindowDriver::isSettled() const
{
    const BackgroundIndexer::State state = session.indexer().state();
    return state.phase == BackgroundIndexer::Phase::Idle && state.revision == session.overview().revision
        && !window.workspace().photos().isListing();
}

void WindowDriver::waitForResults()
{
    waitUntil("results",
              [this] { return results().isVisible() && !search().isBusy() && results().photos().rowCount() > 0; });
}

PhotoGrid& WindowDriver::photos() const
{
    return window.workspace().photos().grid();
}

PhotoGrid& WindowDriver::results() const
{
    return window.workspace().search().grid();
}

SearchController& WindowDriver::search() const
{
    return window.workspace().search().controller();
}

int WindowDriver::photoCount() const
{
    return photos().photos().rowCount();
}

QString WindowDriver::firstResult() const
{
    return names(results()).value(0);
}

bool WindowDriver::hasPainted(const PhotoGrid& grid)
{
    const auto [first, last] = grid.rowsIn(grid.viewport()->rect());
    for (int row = std::max(first, 0); row <= last; ++row) {
        const std::optional<Photo> photo = grid.photos().photo(row);
        if (!photo || grid.thumbnail(*photo).isNull()) {
            return false;
        }
    }
    return true;
}

QStringList WindowDriver::names(const PhotoGrid& grid)
{
    QStringList all;
    for (int row = 0; row < grid.photos().rowCount(); ++row) {
        all.append(grid.photos().index(row).data().toString());
    }
    return all;
}

void WindowDriver::select(PhotoGrid& grid, const QString& name)
{
    waitUntil(name, [&] { return names(grid).contains(name); });
    const QModelIndex index = grid.photos().index(static_cast<int>(names(grid).indexOf(name)));
    grid.scrollTo(index);
    QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualRect(index).center());
}

void WindowDriver::waitUntil(const QString& what, const std::function<bool()>& isTrue)
{
    for (const QDeadlineTimer patience(std::chrono::minutes(1)); !isTrue(); QTest::qWait(5)) {
        if (patience.hasExpired()) {
            throw Error(QStringLiteral("Gave up waiting for %1").arg(what));
        }
    }
}

} // namespace tinct::test
