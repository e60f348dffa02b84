// Walks through every view and saves a picture of each. scripts/screenshots prepares its folder.

#include "core/library/categories/Categories.h"
#include "tests/ui/driver/WindowDriver.h"
#include "ui/widgets/grid/PhotoGrid.h"

#include <QApplication>
#include <QTest>

using namespace tinct;

namespace {

class Tour {
public:
    Tour(Library& library, const Path& work, const Path& output)
        : m_user(library, work / "settings.ini")
        , m_work(work)
        , m_output(output)
    {
    }

    void run()
    {
        take("welcome");
        m_user.window.open({m_work / "Pictures"});
        m_user.waitUntil("photos", [this] { return m_user.photos().photos().rowCount() > 0; });
        m_user.waitForIndexing();
        browse();
        searchByPicture();
        searchByColorsAndSketch();
        inspect();
    }

private:
    /// In both themes, once thumbnails and details have had time to come.
    void take(const QString& name)
    {
        for (const QString& theme : {QStringLiteral("Light"), QStringLiteral("Dark")}) {
            m_user.press(theme);
            QTest::qWait(700);
            m_user.window.grab().save(toText(m_output / toPath(name + u'-' + theme.toLower() + ".png")));
        }
    }

    void browse()
    {
        m_user.choose("Sort order", "By color");
        QTest::qWait(500);
        m_user.photos().selectRow(9);
        m_user.press("Filters");
        take("photos");
        m_user.press("Filters");
        m_user.select(m_user.photos(), "prairie_falcon.jpg");
        m_user.press("View");
        take("viewer");
        m_user.press("Search");
        take("search-empty");
    }

    void searchByPicture()
    {
        m_user.window.open({m_work / "example.jpg"});
        m_user.waitForResults();
        m_user.press("Save this search…");
        m_user.answer("Coffee cup");
        m_user.select(m_user.results(), "coffee-print.jpg");
        take("search");
        m_user.press("Why it matched");
        take("match");
        m_user.press("Back");
    }

    void searchByColorsAndSketch()
    {
        m_user.press("Colors");
        m_user.press("green");
        m_user.press("purple");
        m_user.waitForResults();
        m_user.results().selectRow(0);
        take("colors");

        m_user.press("Sketch");
        for (const auto& [color, y] :
             {std::pair("#4a4468", 0.08), {"#9a4a50", 0.3}, {"#f07a38", 0.5}, {"#241c28", 0.72}, {"#181418", 0.92}}) {
            QTest::keyClicks(&m_user.find("Hex code or name"), QLatin1String(color) + u'\r');
            m_user.drag(m_user.find("Sketch"), {0.1, y}, {0.9, y + 0.03});
        }
        m_user.waitForResults();
        m_user.results().selectRow(0);
        take("sketch");
    }

    void inspect()
    {
        m_user.press("Palette");
        m_user.press("Learn from my photos");
        m_user.waitForIndexing();
        QTest::qWait(2000);
        m_user.hover(m_user.find("Swatches"), {0.4, 0.3});
        take("palette");
        m_user.press("Duplicates");
        QTest::qWait(1000);
        take("duplicates");
        Library& library = m_user.session.library();
        std::vector<ContentHash> flowers;
        for (const Photo& photo :
             library.photos(library.list({.folder = m_work / "Pictures/Flowers"}, PhotoOrder::Name))) {
            flowers.push_back(photo.hash);
        }
        categories::decide(library, categories::create(library, "Flowers"), flowers, Decision::Member);
        m_user.press("Categories");
        QTest::qWait(5000);
        take("categories");
        m_user.press("Skipped files");
        take("skipped");
    }

    test::WindowDriver m_user;
    Path m_work;
    Path m_output;
};

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    if (argc != 3) {
        qFatal("Usage: take-screenshots WORK OUTPUT");
    }
    Library library(Path(argv[1]) / "library");
    Tour(library, argv[1], argv[2]).run();
}
