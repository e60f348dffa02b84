#pragma once

#include "ui/models/LibrarySession.h"
#include "ui/shell/Appearance.h"
#include "ui/shell/MainWindow.h"

#include <QSettings>

namespace tinct {
class PhotoGrid;
class SearchController;
} // namespace tinct

namespace tinct::test {

/// An open main window, worked as a user would: by the names that are on screen or are given to screen readers.
/// What cannot be found, or does not come about within a minute, throws.
class WindowDriver {
public:
    WindowDriver(Library& library, const Path& settingsFile, QSize size = {1280, 720});
    ~WindowDriver();

    /// The visible widget with this accessible name. It waits for one to appear.
    template <typename Widget = QWidget>
    [[nodiscard]] Widget& find(const QString& name)
    {
        return dynamic_cast<Widget&>(findWidget(name, Widget::staticMetaObject));
    }

    /// Triggers the enabled action, or clicks the enabled button, with this text.
    void press(const QString& text);

    /// Whether a visible label contains this text.
    [[nodiscard]] bool shows(const QString& text) const;
    void waitForText(const QString& text) const;

    /// Answers the open dialog, which asks for a file, a folder or a name.
    void answer(const QString& text);

    /// Chooses in a combo box.
    void choose(const QString& name, const QString& choice);

    /// Chooses in the folder tree.
    void chooseFolder(const Path& folder);

    void click(QWidget& widget, QPointF share = {0.5, 0.5});
    void drag(QWidget& widget, QPointF fromShare, QPointF toShare);
    void hover(QWidget& widget, QPointF share);
    void drop(const QMimeData& data);

    /// Drops a picture, and waits for its results.
    void searchFor(const Path& picture);

    /// Whether the indexer is idle and the window shows its work.
    [[nodiscard]] bool isSettled() const;
    void waitForIndexing();
    void waitForResults();

    [[nodiscard]] PhotoGrid& photos() const;
    [[nodiscard]] PhotoGrid& results() const;
    [[nodiscard]] SearchController& search() const;

    [[nodiscard]] int photoCount() const;
    [[nodiscard]] QString firstResult() const;

    /// Whether every photo in view has its name and its thumbnail.
    [[nodiscard]] static bool hasPainted(const PhotoGrid& grid);

    /// The file names in a grid.
    [[nodiscard]] static QStringList names(const PhotoGrid& grid);
    void select(PhotoGrid& grid, const QString& name);

    static void waitUntil(const QString& what, const std::function<bool()>& isTrue);

    LibrarySession session;
    QSettings settings;
    Appearance appearance{settings};
    MainWindow window{session, settings, appearance};

private:
    QWidget& findWidget(const QString& name, const QMetaObject& type);
};

} // namespace tinct::test
