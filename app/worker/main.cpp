#include "core/library/workers/WorkerServer.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv); // Qt finds its image plugins through it.
    tinct::worker::serveParent(tinct::decodePicture);
}
