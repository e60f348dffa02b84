#include "core/base/Error.h"
#include "core/base/Installation.h"
#include "core/catalog/LibraryFiles.h"
#include "ui/models/LibrarySession.h"
#include "ui/shell/Appearance.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/SingleWindow.h"

#include <QApplication>
#include <QSettings>
#include <QSocketNotifier>

#include <getopt.h>
#include <sys/eventfd.h>

#include <array>
#include <csignal>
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

/// What the event loop returns when the library has been replaced.
constexpr int openAgain = -1;

int terminationEvent = -1;

/// Has SIGTERM, SIGINT and SIGHUP end the program as closing its window does. The same signal again kills it.
void quitOnTermination()
{
    terminationEvent = ::eventfd(0, EFD_CLOEXEC);
    auto* notifier = new QSocketNotifier(terminationEvent, QSocketNotifier::Read, qApp);
    QObject::connect(notifier, &QSocketNotifier::activated, [] { QApplication::exit(0); });
    for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
        if (struct sigaction action = {}; ::sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = [](int) { ::eventfd_write(terminationEvent, 1); };
            action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
            ::sigaction(signal, &action, nullptr);
        }
    }
}

/// Shows a window on the library until it is closed, or the library is replaced. `start` comes just before that.
int showLibrary(const Path& folder, SingleWindow& single, const std::function<void(MainWindow&, Messages&)>& start)
{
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
    QObject::connect(&session, &LibrarySession::replaced, [] { QApplication::exit(openAgain); });
    start(window, session.messages());
    window.show();
    const int status = QApplication::exec();
    if (window.isVisible()) {
        window.close(); // This saves its layout.
    }
    return status;
}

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
    quitOnTermination();

    int status = showLibrary(folder, single, [&](MainWindow& window, Messages&) { window.open(paths); });
    // Every view holds ids of photos, which mean nothing in another library. So all of them start afresh.
    while (status == openAgain) {
        status = showLibrary(folder, single, [](MainWindow&, Messages& messages) {
            messages.inform(QObject::tr("The library was replaced, and the window now shows the new one."));
        });
    }
    return status;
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
        if (found == 'l') {
            folder = optarg;
        } else if (found == 'v') {
            std::printf("tinct %s\n", qPrintable(version()));
            return 0;
        } else {
            std::fputs(usage, found == 'h' ? stdout : stderr);
            return found == 'h' ? 0 : 2;
        }
    }
    try {
        catalog::checkLibraryFolder(folder);
    } catch (const Error& error) {
        std::fprintf(stderr, "tinct: %s\n", error.what());
        return folder.empty() ? 2 : 1;
    }
    std::vector<Path> paths;
    for (const char* path : std::span(argv + optind, argv + argc)) {
        paths.push_back(std::filesystem::current_path() / path);
    }
    return runWindow(argv[0], folder, paths);
}
