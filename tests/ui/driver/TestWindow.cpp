#include "tests/ui/driver/TestWindow.h"

#include "core/base/Files.h"

#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QPainter>

namespace tinct::test {

TestWindow::TestWindow() = default;
TestWindow::~TestWindow() = default;

WindowDriver& TestWindow::open()
{
    for (int seed = 0; seed < 8; ++seed) {
        add((seed < 5 ? "home/" : "trip/") + std::to_string(seed) + ".jpg", seed);
    }
    index();
    openAsItIs().waitForIndexing();
    WindowDriver::waitUntil("photos", [this] { return m_user->photoCount() >= 8; });
    return *m_user;
}

WindowDriver& TestWindow::openAsItIs()
{
    m_testers.clear();
    m_user.reset();
    m_user = std::make_unique<WindowDriver>(library, temp / "settings.ini");
    for (const QAbstractItemView* view : m_user->window.findChildren<QAbstractItemView*>()) {
        m_testers.push_back(std::make_unique<QAbstractItemModelTester>(view->model()));
    }
    return *m_user;
}

QImage halves(const QImage& left, const QImage& right)
{
    QImage both(2 * left.width(), left.height(), QImage::Format_RGB32);
    QPainter painter(&both);
    painter.drawImage(0, 0, left);
    painter.drawImage(left.width(), 0, right);
    painter.end();
    return both;
}

QByteArray contentsOf(const Path& file)
{
    const SharedBytes bytes = mapFile(file);
    return {reinterpret_cast<const char*>(bytes.view().data()), std::ssize(bytes.view())};
}

} // namespace tinct::test
