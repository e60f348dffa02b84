#include "app/cli/Console.h"

#include "core/base/Error.h"
#include "core/base/Installation.h"

#include <QJsonDocument>
#include <QLocale>

#include <sys/ioctl.h>
#include <unistd.h>

namespace tinct::cli {
namespace {

using namespace std::chrono_literals;

/// Shows control characters and bytes that are not UTF-8 as escapes, so that a file name cannot drive the terminal.
QByteArray printable(const QString& text)
{
    QString shown;
    shown.reserve(text.size());
    for (qsizetype i = 0; i < text.size(); ++i) {
        const bool isStrayByte = text[i].isLowSurrogate() && (i == 0 || !text[i - 1].isHighSurrogate());
        if (isStrayByte || text[i].category() == QChar::Other_Control) {
            shown += QString::asprintf("\\x%02x", text[i].cell());
        } else {
            shown += text[i];
        }
    }
    return shown.toUtf8();
}

void checkOutput()
{
    if (std::ferror(stdout) != 0) {
        throw Error(QStringLiteral("Cannot write the output: %1.").arg(qt_error_string()));
    }
}

int terminalWidth()
{
    winsize size{};
    return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

} // namespace

Library& Console::library()
{
    if (!m_library) {
        m_library = std::make_unique<Library>(libraryFolder.empty() ? defaultLibraryPath() : Path(libraryFolder));
    }
    return *m_library;
}

Job Console::job()
{
    return {{}, [this](const Progress& progress) { showProgress(progress); }};
}

void Console::print(const QJsonObject& record, const QStringList& lines)
{
    if (json) {
        write(stdout, QJsonDocument(record).toJson(QJsonDocument::Compact));
    } else {
        for (const QString& line : lines) {
            write(stdout, printable(line));
        }
    }
    checkOutput();
}

void Console::flush()
{
    std::fflush(stdout);
    checkOutput();
}

void Console::note(const QString& message)
{
    std::fflush(stdout); // Both may go to one file.
    write(stderr, printable(message));
}

void Console::fail(const QString& message)
{
    m_hasFailed = true;
    note("tinct-cli: " + message);
}

void Console::clearProgress()
{
    const std::scoped_lock lock(m_mutex);
    if (std::exchange(m_isBarShowing, false)) {
        std::fputs("\r\x1b[K", stderr);
    }
}

void Console::showProgress(const Progress& progress)
{
    const std::scoped_lock lock(m_mutex);
    const auto now = ProgressMeter::Clock::now();
    if (now - m_lastDrawn < 100ms) {
        return;
    }
    m_lastDrawn = now;
    QString line = m_meter.describe(progress, now);
    if (::isatty(STDERR_FILENO) == 0) {
        if (progress.done == 0 && progress.total == 0 && std::exchange(m_lastNoted, line) != line) {
            note(line);
        }
        return;
    }
    if (progress.total > 0) {
        constexpr qsizetype width = 20;
        line.prepend(QString(width * progress.done / progress.total, u'█').leftJustified(width, u'░') + ' ');
    }
    std::fprintf(stderr, "\r%s\x1b[K", printable(line.left(terminalWidth() - 1)).constData());
    m_isBarShowing = true;
}

void Console::write(std::FILE* stream, const QByteArray& line)
{
    const std::scoped_lock lock(m_mutex);
    clearProgress();
    std::fprintf(stream, "%s\n", line.constData());
}

std::vector<Path> toPaths(const std::vector<std::string>& arguments)
{
    return {arguments.begin(), arguments.end()};
}

QString counted(std::int64_t count, const QString& noun)
{
    return QLocale(QLocale::English).toString(count) + ' ' + noun + (count == 1 ? "" : "s");
}

} // namespace tinct::cli
