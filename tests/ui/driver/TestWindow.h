#pragma once

#include "tests/support/library/TestLibrary.h"
#include "tests/ui/driver/WindowDriver.h"

class QAbstractItemModelTester;

namespace tinct::test {

/// A test's library and the window on it, with every item model under Qt's model tester.
class TestWindow : public TestLibrary {
public:
    TestWindow();
    ~TestWindow();

    /// On eight scenes, home/0.jpg to home/4.jpg and trip/5.jpg to trip/7.jpg, and whatever else the test has added.
    WindowDriver& open();

    /// Closes the window first if it is open.
    WindowDriver& openAsItIs();

private:
    std::unique_ptr<WindowDriver> m_user;
    std::vector<std::unique_ptr<QAbstractItemModelTester>> m_testers;
};

/// Two pictures of one size side by side.
[[nodiscard]] QImage halves(const QImage& left, const QImage& right);

[[nodiscard]] QByteArray contentsOf(const Path& file);

} // namespace tinct::test
