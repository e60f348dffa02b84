#pragma once

#include "core/base/Path.h"

#include <QJsonObject>
#include <QProcess>

namespace tinct::test {

struct Outcome {
    int status = 0; ///< -1 if it was killed.
    QByteArray output;
    QByteArray messages;
    QList<QJsonObject> records; ///< The output's lines, as JSON.

    [[nodiscard]] QJsonObject record(int line = 0) const { return records.value(line); }
};

/// Runs the built tinct-cli to its end.
Outcome runCommand(const Path& library, const QStringList& arguments, const Path& workingFolder = {});

/// The two halves of that, for tests that meddle with the process.
void startCommand(QProcess& process, const Path& library, const QStringList& arguments);
Outcome finishCommand(QProcess& process);

} // namespace tinct::test
