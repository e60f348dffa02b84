#include "core/base/Installation.h"

#include <QProcess>
#include <QTest>

using namespace tinct;

class StartTest : public QObject {
    Q_OBJECT

private slots:
    void programsStartWithoutTheHeavyCodecs()
    {
        for (const Path& program : {helperPath("tinct-worker"), helperPath("../../bin/tinct-cli")}) {
            QProcess ldd;
            ldd.start("ldd", {toText(program)});
            QVERIFY(ldd.waitForFinished());
            const QByteArray libraries = ldd.readAllStandardOutput();

            QVERIFY(libraries.contains("libQt6Core"));
            for (const char* name : {"libexiv2", "libheif", "libjxl", "libopenjp2", "libraw", "libtiff"}) {
                QVERIFY2(!libraries.contains(name), name);
            }
        }
    }
};

QTEST_GUILESS_MAIN(StartTest)
#include "StartTest.moc"
