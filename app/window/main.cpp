#include "core/base/Installation.h"
#include "ui/models/LibrarySession.h"
#include "ui/shell/Appearance.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/SingleWindow.h"

#include <QApplication>
#include <QSettings>

#include <getopt.h>

#include <array>
#include <cstdio>

using namespace tinct;

namespace {

constexpr auto usage = R"(Usage: tinct [--library DIR] [PATH...]

Opens Tinct's window. A folder is added to the library, and a picture is searched for.
If a window already has the library open, the paths go to that window.

  --library DIR  Use the library in this folder, instead of the usual one
  --help         Print this and exit
  --version      Print the version and exit
)";

int runWindow(char* program, const Path& folder, const std::vector<Path>& paths)
{
    int argumentCount = 1;
    const QApplication application(argumentCount, &program);
    QApplication::setApplicationName(QStringLiteral("tinct"));
    QApplication::setDesktopFileName(QStringLiteral("tinct"));

    SingleWindow single(folder);
    if (single.handOver(paths)) {
        return 0;
    }
    single.listen();

    Library library(folder);
    LibrarySession session(library);
    QSettings settings(QStringLiteral("tinct"), QStringLiteral("window"));
    Appearance appearance(settings);
    appearance.followDesktop();
    QApplication::setWindowIcon(applicationIcon());

    MainWindow window(session, settings, appearance);
    QObject::connect(&single, &SingleWindow::requested, &window, [&window](const std::vector<Path>& more) {
        window.open(more);
        window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
        window.raise();
        window.activateWindow();
    });
    window.open(paths);
    window.show();
    return QApplication::exec();
}

} // namespace

// Qt's parser would need a display before it could print the help, and would lose names that are not UTF-8.
int main(int argc, char** argv)
{
    constexpr std::array<option, 4> options{{{"library", required_argument, nullptr, 'l'},
                                             {"help", no_argument, nullptr, 'h'},
                                             {"version", no_argument, nullptr, 'v'}}};
    Path folder = defaultLibraryPath();
    for (int found = 0; (found = getopt_long(argc, argv, "h", options.data(), nullptr)) != -1;) {
        if (found == 'l' && *optarg != '\0') {
            folder = optarg;
        } else if (found == 'v') {
            std::printf("tinct %s\n", qPrintable(version()));
            return 0;
        } else {
            std::fputs(usage, found == 'h' ? stdout : stderr);
            return found == 'h' ? 0 : 2;
        }
    }
    std::vector<Path> paths;
    for (const char* path : std::span(argv + optind, argv + argc)) {
        paths.push_back(std::filesystem::current_path() / path);
    }
    return runWindow(argv[0], folder, paths);
}
