#include "core/imaging/Signatures.h"
#include "core/imaging/metadata/Dates.h"
#include "core/imaging/metadata/PhotoMetadata.h"
#include "tests/core/imaging/Likeness.h"
#include "tests/core/imaging/encoders/Editing.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/support/Mutations.h"

#include <tiff.h>

using namespace tinct;
using namespace tinct::test;
using T = TiffStructure;

namespace {

PhotoMetadata metadataOf(const Bytes& exif)
{
    return readPhotoMetadata({.exif = {exif}});
}

/// With a tilde if it is not the time of the exposure.
QString dateText(const QDateTime& date, bool isExact)
{
    return date.isValid() ? date.toString(u"yyyy-MM-dd HH:mm:ss") + (isExact ? "" : "~") : "";
}

void addRow(const char* name, const Bytes& file, const char* date)
{
    QTest::newRow(name) << file << QString(date);
}

} // namespace

class MetadataTest : public QObject {
    Q_OBJECT

private slots:
    void datesAreReadAsTheWallClock()
    {
        for (const auto& [text, date] : {std::pair("2021:01:14 18:31:30", "2021-01-14 18:31:30"),
                                         {"2021-01-14T18:31:30.2-07:00", "2021-01-14 18:31:30"},
                                         {"2021-01-14T18:31-05:00", "2021-01-14 18:31:00~"},
                                         {"2021-01-14T18:31Z", "2021-01-14 18:31:00~"},
                                         {"Thu, 14 Jan 2021 18:31:30 GMT", "2021-01-14 18:31:30"},
                                         {"Thu 14 Jan 2021 06:31:30 PM CET", "2021-01-14 18:31:30"},
                                         {"2021:01:14   :  :  ", "2021-01-14 00:00:00~"},
                                         {"20210114", "2021-01-14 00:00:00~"},
                                         {"1987-06", "1987-06-01 00:00:00~"},
                                         {"1987", "1987-01-01 00:00:00~"},
                                         {"1987:00:00 00:00:00", "1987-01-01 00:00:00~"},
                                         {"0000:00:00 00:00:00", ""},
                                         {"    :  :     :  :  ", ""},
                                         {"2019:13:45 10:00:00", ""},
                                         {"1610649090", ""},
                                         {"last summer", ""}}) {
            const StatedDate parsed = parseDate(text);
            QCOMPARE(dateText(parsed.wallClock, parsed.isComplete), date);
        }
    }

    void bestDateIsUsed_data()
    {
        QTest::addColumn<Bytes>("file");
        QTest::addColumn<QString>("date");
        const QImage photo = softScene({32, 24});
        const T::Directory saved{{TIFFTAG_DATETIME, T::text("2022:02:02 02:02:02")}};
        const Bytes modified = jpegFile(photo, {.exif = exifBlock({.captured = "", .image = saved})});
        const std::string created = "<xmp:CreateDate>2021-01-14T18:31:30-05:00</xmp:CreateDate>";
        const Bytes stamped = withPngChunk(pngFile(photo), "tIME", "\7\345\1\16\22\37\36");

        addRow("none", jpegFile(photo), "");
        addRow("EXIF first", withXmp(jpegFile(photo, {.exif = exifBlock({.image = saved})}), created),
               "2019-07-14 18:30:05");
        addRow("EXIF modification", modified, "2022-02-02 02:02:02~");
        addRow("XMP creation", withXmp(modified, created), "2021-01-14 18:31:30~");
        addRow("XMP capture", withXmp(modified, "<exif:DateTimeOriginal>2011-04-25T01:55:30Z</exif:DateTimeOriginal>"),
               "2011-04-25 01:55:30");
        addRow("XMP year", withXmp(modified, "<photoshop:DateCreated>1987</photoshop:DateCreated>"),
               "1987-01-01 00:00:00~");
        addRow("IPTC day", withIptc(modified, {{55, "20210114"}}), "2021-01-14 00:00:00~");
        addRow("IPTC year", withIptc(modified, {{55, "19870000"}}), "1987-01-01 00:00:00~");
        addRow("IPTC time", withIptc(modified, {{55, "20210114"}, {60, "183130-0500"}}), "2021-01-14 18:31:30");
        addRow("PNG modification", stamped, "2021-01-14 18:31:30~");
        addRow("PNG creation", withPngChunk(stamped, "tEXt", "Creation Time\0Sun, 3 May 2020 10:00:00 +0200"sv),
               "2020-05-03 10:00:00~");
        addRow("WebP", withWebpChunk(webpFile({photo}), "XMP ", xmpPacket(created)), "2021-01-14 18:31:30~");
        for (const char* mode : {"w", "w8", "wb8"}) {
            addRow(mode, tiffFile(photo.size(), samplesOf(photo), {.mode = mode, .captured = "2021:01:14 18:31:30"}),
                   "2021-01-14 18:31:30");
        }
    }
    void bestDateIsUsed()
    {
        QFETCH(Bytes, file);
        const PhotoInfo info = decodePicture(file, {}).info;
        QTEST(dateText(info.captured, info.isCaptureTime), "date");
    }

    void subsecondsAreADecimalFraction()
    {
        for (const auto& [digits, milliseconds] :
             {std::pair("5", 500), {"07", 70}, {"123456", 123}, {"  ", 0}, {"x", 0}}) {
            QCOMPARE(metadataOf(exifBlock({.subseconds = digits})).captured.time(), QTime(18, 30, 5, milliseconds));
        }
    }

    void bigEndianBlockIsRead()
    {
        const ByteView block = bytesOf("Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0\6\0\0"sv);
        QCOMPARE(metadataOf(plainExif(block)).orientation, 6);
    }

    void unknownOrientationIsIgnored() { QVERIFY(!metadataOf(exifBlock({.orientation = 9})).orientation); }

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
            const PhotoMetadata metadata = metadataOf(exifAfterOffset(bytes));
            QVERIFY(metadata.orientation.value_or(1) >= 1 && metadata.orientation <= 8
                    && metadata.camera.size() <= 257);
        };
        QCOMPARE(fuzz(withAppended(Bytes(4), exifBlock()), parse, 1000), 0);
    }
};

QTEST_GUILESS_MAIN(MetadataTest)
#include "MetadataTest.moc"
