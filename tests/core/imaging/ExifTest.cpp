#include "core/imaging/Exif.h"

#include "core/imaging/Signatures.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/support/Mutations.h"

#include <QTest>

using namespace tinct;
using namespace tinct::test;

class ExifTest : public QObject {
    Q_OBJECT

private slots:
    void bigEndianBlockIsRead()
    {
        QCOMPARE(readExif(bytesOf("Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0\6\0\0"sv)).orientation, 6);
    }

    void unsetClockGivesNoDate()
    {
        for (const char* date : {"0000:00:00 00:00:00", "    :  :     :  :  ", "", "2019:13:45 10:00:00"}) {
            QVERIFY(!readExif(exifBlock({.captured = date})).captured.isValid());
        }
    }

    void subsecondsAreADecimalFraction()
    {
        for (const auto& [digits, milliseconds] :
             {std::pair("5", 500), {"07", 70}, {"123456", 123}, {"  ", 0}, {"x", 0}}) {
            QCOMPARE(readExif(exifBlock({.subseconds = digits})).captured.time(), QTime(18, 30, 5, milliseconds));
        }
    }

    void unknownOrientationIsUpright() { QCOMPARE(readExif(exifBlock({.orientation = 9})).orientation, 1); }

    void xmpDateIsTheWallClock()
    {
        const auto dateIn = [](std::string_view packet) {
            return xmpCaptureDate(bytesOf(packet)).toString(Qt::ISODate);
        };
        QCOMPARE(dateIn("exif:DateTimeOriginal=\"2011-04-25T01:55:30.2-07:00\""), "2011-04-25T01:55:30Z");
        QCOMPARE(dateIn("<photoshop:DateCreated>1987-06-05</photoshop:DateCreated>"), "1987-06-05T00:00:00Z");
        QCOMPARE(dateIn("xmp:ModifyDate='2020-01-01T00:00:00'"), "");
    }

    void cameraIsNamedOnce()
    {
        QCOMPARE(cameraName("Canon", "Canon EOS 6D"), "Canon EOS 6D");
        QCOMPARE(cameraName("EASTMAN KODAK COMPANY", "KODAK DC240"), "KODAK DC240");
        QCOMPARE(cameraName("OLYMPUS IMAGING CORP.", "E-P3"), "OLYMPUS E-P3");
        QCOMPARE(cameraName("Phase One", "IQ180"), "Phase One IQ180");
        QCOMPARE(cameraName("", ""), "");
    }

    void damageGivesValuesInRange()
    {
        const auto parse = [](ByteView bytes) {
            const Exif exif = readExif(bytes);
            QVERIFY(exif.orientation >= 1 && exif.orientation <= 8 && exif.camera.size() <= 257);
            std::ignore = readOffsetExif(bytes);
            std::ignore = xmpCaptureDate(bytes);
            std::ignore = listsOtherViews(bytes);
            std::ignore = containerOf(bytes);
        };
        for (const Bytes& seed : {exifBlock(), TiffStructure::text("exif:DateTimeOriginal='2011-04-25'").value,
                                  TiffStructure::text(std::string("\0\0\0\24ftypheic\0\0\0\0mif1"sv)).value}) {
            QCOMPARE(fuzz(seed, parse, 1000), 0);
        }
    }
};

QTEST_GUILESS_MAIN(ExifTest)
#include "ExifTest.moc"
