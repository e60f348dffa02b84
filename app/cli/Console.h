#pragma once

#include "core/base/ProgressMeter.h"
#include "core/library/Library.h"

#include <QJsonArray>
#include <QJsonObject>

#include <mutex>

namespace tinct::cli {

/// What all commands share: the library, and the ways to talk to the user. Results go to standard output, either as
/// JSON or as text, and everything else goes to standard error.
class Console {
public:
    /// Set by the options that come with any command.
    std::string libraryFolder;
    bool json = false;

    [[nodiscard]] Library& library();

    /// Shows progress as a bar on a terminal. Elsewhere it says only what is being waited for.
    [[nodiscard]] Job job();

    /// Writes a line of JSON if that was asked for, and else the lines of text.
    void print(const QJsonObject& record, const QStringList& lines);

    /// Sends on what print() has buffered. Throws Error, as that does, if the output cannot be written.
    static void flush();

    void note(const QString& message);

    /// Reports a failure. The command may go on, but it will exit with status 1.
    void fail(const QString& message);

    [[nodiscard]] bool hasFailed() const { return m_hasFailed; }

    /// Erases the progress bar, if it is showing.
    void clearProgress();

private:
    void showProgress(const Progress& progress);
    void write(std::FILE* stream, const QByteArray& line);

    std::unique_ptr<Library> m_library;
    bool m_hasFailed = false;

    std::recursive_mutex m_mutex;
    ProgressMeter m_meter;
    ProgressMeter::Clock::time_point m_lastDrawn = ProgressMeter::Clock::now();
    QString m_lastNoted;
    bool m_isBarShowing = false;
};

[[nodiscard]] std::vector<Path> toPaths(const std::vector<std::string>& arguments);

/// Such as "1 photo" or "1,200 photos".
[[nodiscard]] QString counted(std::int64_t count, const QString& noun);

} // namespace tinct::cli
