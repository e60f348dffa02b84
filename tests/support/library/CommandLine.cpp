#include "tests/support/library/CommandLine.h"

#include <QCoreApplication>
#include <QJsonDocument>

namespace tinct::test {

Outcome runCommand(const Path& library, const QStringList& arguments, const Path& workingFolder)
{
    QProcess process;
    process.setWorkingDirectory(toText(workingFolder));
    startCommand(process, library, arguments);
    return finishCommand(process);
}

void startCommand(QProcess& process, const Path& library, const QStringList& arguments)
{
    process.start(QCoreApplication::applicationDirPath() + "/../bin/tinct-cli",
                  QStringList{"--library", toText(library)} + arguments);
}

Outcome finishCommand(QProcess& process)
{
    process.waitForFinished(-1);
    Outcome outcome{
        process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, {}, process.readAllStandardError()};
    while (!process.atEnd()) {
        const QByteArray line = process.readLine();
        outcome.output += line;
        outcome.records.append(QJsonDocument::fromJson(line).object());
    }
    return outcome;
}

} // namespace tinct::test
