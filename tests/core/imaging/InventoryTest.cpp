#include "core/imaging/Inventory.h"

#include "core/imaging/JpegSegments.h"
#include "core/imaging/Profiles.h"
#include "core/imaging/Signatures.h"
#include "tests/core/imaging/Likeness.h"
#include "tests/core/imaging/encoders/Editing.h"
#include "tests/core/imaging/encoders/Encoders.h"
#include "tests/core/imaging/encoders/HeicGrid.h"
#include "tests/core/imaging/encoders/TiffStructure.h"
#include "tests/support/Mutations.h"

#include <QColorSpace>
#include <tiff.h>

#include <random>

using namespace tinct;
using namespace tinct::test;
using T = TiffStructure;

namespace {

constexpr int commentMarker = 0xFE;

const QImage photo = softScene();
const QImage small = softScene({80, 56});

Bytes original()
{
    return jpegFile(photo, {.exif = exifBlock({.size = photo.size()})});
}

Bytes copyWith(const ExifFields& fields)
{
    return jpegFile(small, {.exif = exifBlock(fields)});
}

Bytes profileOf(QColorSpace::NamedColorSpace space)
{
    return copyOf(bytesOf(QColorSpace(space).iccProfile()));
}

QImage withAlpha(int alphaOfOnePixel)
{
    QImage image = small.convertToFormat(QImage::Format_RGBA8888);
    image.setPixelColor(40, 30, QColor(9, 9, 9, alphaOfOnePixel));
    return image;
}

/// Each as "topic: value".
QStringList beyond(ByteView file, ByteView other)
{
    ByteWriter writer; // As it comes from the worker.
    takeInventory(file).write(writer);
    const Bytes message = writer.take();
    ByteReader reader(message, "The inventory");
    QStringList lines;
    for (const Holding& holding : holdingsBeyond(Inventory::read(reader), takeInventory(other))) {
        lines << holding.topic + ": " + holding.value;
    }
    return lines;
}

int originality(ByteView file)
{
    return takeInventory(file).originality;
}

/// libjpeg's file, without the JFIF segment and with steps of its own.
Bytes asFromCamera(Bytes jpeg)
{
    constexpr int jfifBytes = 18;
    jpeg.erase(jpeg.begin() + 2, jpeg.begin() + 2 + jfifBytes);
    ++jpeg[textOf(jpeg).find("\xFF\xDB") + 6];
    return jpeg;
}

void addRow(const char* name, const Bytes& file, const char* holding)
{
    QTest::newRow(name) << file << QString(holding);
}

void addMetadataRows()
{
    const Bytes jpeg = jpegFile(small);
    const auto bag = [](const std::string& name, const std::string& member) {
        return "<" + name + "><rdf:Bag><rdf:li>" + member + "</rdf:li></rdf:Bag></" + name + ">";
    };
    addRow("GPS", copyWith({.gps = {{1, T::text("N")}, {2, T::fractions({48, 6, 0})}}}), "Location: 48.1° N");
    addRow("caption", copyWith({.image = {{TIFFTAG_IMAGEDESCRIPTION, T::text("Lake")}}}), "Caption: Lake");
    addRow("second string", copyWith({.image = {{TIFFTAG_COPYRIGHT, T::text({"\0Ann", 4})}}}), "Copyright");
    addRow("other date", copyWith({.captured = "2020:01:02 03:04:05"}), "Capture date: 2020:01:02 03:04:05");
    addRow("setting", copyWith({.photo = {{EXIFTAG_FNUMBER, T::fractions({2.8})}}}), "Camera settings");
    addRow("maker notes", copyWith({.photo = {{EXIFTAG_MAKERNOTE, T::bytes(Bytes(40, 7))}}}), "Maker notes");
    addRow("private tag", copyWith({.image = {{0xFDE8, T::number(5)}}}), "Other metadata");
    addRow("only date", withXmp(jpeg, "<xmp:ModifyDate>2020-01-02</xmp:ModifyDate>"), "Modification date");
    addRow("own date", withXmp(copyWith({}), "<own:DateTime>2020-01-02</own:DateTime>"), "Other metadata");
    addRow("IPTC keyword", withIptc(jpeg, {{25, "family"}}), "Keywords: family");
    addRow("XMP keyword", withXmp(jpeg, bag("dc:subject", "family")), "Keywords: family");
    addRow("rating", withXmp(jpeg, "<xmp:Rating>5</xmp:Rating>"), "Rating: 5");
    addRow("face", withXmp(jpeg, "<mwg-rs:Regions mwg-rs:Name='Ann'/>"), "Faces");
    addRow("unknown namespace", withXmp(jpeg, "<own:Box>17</own:Box>"), "Other metadata");
    addRow(
        "after a structure",
        withXmp(
            jpeg,
            "<own:Box><rdf:Description xmlns:in='urn:example:in/' in:Size='1'/></own:Box><xmp:Rating>4</xmp:Rating>"),
        "Rating: 4");
    addRow("comment", withJpegSegment(jpeg, commentMarker, "Lavc58.1 at the lake"), "Comment: Lavc58.1 at the lake");
    addRow("broken XMP", withXmp(jpeg, "<own:Box>"), "Data that could not be read");
    addRow("broken EXIF", withJpegSegment(jpeg, jpegApp0 + 1, "Exif\0\0II*\0\xFF\xFF\0\0"sv), "Data that could not");
    addRow("PNG text", withPngChunk(pngFile(small), "tEXt", "parameters\0a cat"sv), "Text: parameters: a cat");
    addRow("WebP XMP", withWebpChunk(webpFile({small}), "XMP ", xmpPacket(bag("dc:subject", "cat"))), "Keywords: cat");
    const Metadata captioned{.exif = exifBlock({.image = {{TIFFTAG_IMAGEDESCRIPTION, T::text("Lake")}}})};
    addRow("HEIC EXIF", heifFile(small, captioned), "Caption: Lake");
    addRow("JPEG XL EXIF", jpegXlFile(small, captioned), "Caption: Lake");
}

void addContainerRows()
{
    const Bytes jpeg = jpegFile(small);
    const ByteView video = bytesOf("\0\0\0\20ftypmp42\0\0\0\0"sv);
    const ByteView archive = bytesOf("PK\3\4 an archive"sv);
    addRow("unknown segment", withJpegSegment(jpeg, jpegApp0 + 11, "JP\0\0"sv), "Unknown data: APP11 JP");
    addRow("stray bytes", withInserted(jpeg, 20, archive), "Data that could not be read");
    addRow("cut JPEG", Bytes(jpeg.begin(), jpeg.end() - 100), "Data that could not be read");
    addRow("JPEG after a cut one", withAppended(Bytes(jpeg.begin(), jpeg.end() - 2), jpegFile(scene(1, {1200, 900}))),
           "Data that could not be read");
    addRow("no picture", copyOf(archive), "Data that was not examined");
    addRow("unknown chunk", withPngChunk(pngFile(small), "mkBF", "layers"), "Unknown data: mkBF");
    addRow("unknown WebP chunk", withWebpChunk(webpFile({small}), "PSAI", "layers"), "Unknown data: PSAI");
    addRow("motion photo", withAppended(jpeg, video), "Video");
    addRow("HEIC with a video", withAppended(heifFile(small), video), "Unknown data");
    addRow("archive after JPEG", withAppended(jpeg, archive), "Data after the picture");
    addRow("archive after PNG", withAppended(pngFile(small), archive), "Data after the picture");
    addRow("archive after WebP", withAppended(webpFile({small}), archive), "Data after the picture");
    addRow("stereo pair", withAppended(jpeg, jpeg), "Further pictures");
    addRow("gain map", withAppended(jpeg, withXmp(jpeg, "<own:GainMapMax>2</own:GainMapMax>")), "Gain map");
    addRow("HEIC gain map", heicGridFile(small, {.tileSide = 64, .gainMap = true}), "Gain map");
    addRow("HEIC of two", heifFile(small, {}, {.pictures = 2}), "Further pictures");
    addRow("animated PNG", withPngChunk(pngFile(small), "acTL", "\0\0\0\2\0\0\0\0"sv), "Animation");
    addRow("animated WebP", webpFile({small, small.mirrored()}), "Animation");
    addRow("animated GIF", gifFile({small, small}), "Animation");
    addRow("animated JPEG XL", jpegXlFile(small, {}, {.frames = 2}), "Animation");
    addRow("pages", tiffFile(small.size(), samplesOf(small), {.pages = 2}), "Further pages");
    addRow("RAW", dngFile(photo, photo), "RAW sensor data");
}

void addPixelRows()
{
    addRow("16 bits", pngFile(small.convertToFormat(QImage::Format_RGBX64)), "Bit depth: 16 bits");
    addRow("wide gamut", jpegFile(small, {.profile = profileOf(QColorSpace::DisplayP3)}), "Color space: Display P3");
    addRow("damaged profile", jpegFile(small, {.profile = Bytes(300, 1)}), "Color space");
    addRow("Adobe RGB mark", copyWith({.interoperability = "R03"}), "Color space: Adobe RGB");
    addRow("HDR", withPngChunk(pngFile(small), "cICP", "\11\20\0\1"sv), "Color space: BT.2020 HDR");
    addRow("HDR AVIF", heifFile(small, {}, {.av1 = true, .primaries = 9, .transfer = 16}), "Color space: BT.2020 HDR");
    addRow("CMYK", jpegFile(small, {}, {.model = JpegSettings::Model::Cmyk}), "Color space: CMYK");
    addRow("one faint pixel", pngFile(withAlpha(254)), "Transparency");
    addRow("transparent WebP", webpFile({withAlpha(0)}), "Transparency");
}

} // namespace

class InventoryTest : public QObject {
    Q_OBJECT

private slots:
    void whatOnlyTheCopyHasIsListed_data()
    {
        QTest::addColumn<Bytes>("file");
        QTest::addColumn<QString>("holding");
        addMetadataRows();
        addContainerRows();
        addPixelRows();
    }
    void whatOnlyTheCopyHasIsListed()
    {
        QFETCH(Bytes, file);
        QFETCH(QString, holding);
        const QStringList lines = beyond(file, original());
        QVERIFY2(!lines.filter(holding).isEmpty(), qPrintable(lines.join("; ")));
        QCOMPARE(beyond(file, file), QStringList());
    }

    void plainCopyHoldsNothingMore_data()
    {
        QTest::addColumn<Bytes>("file");
        const Metadata carried{.exif = exifBlock({.orientation = 6, .size = small.size()})};
        const Bytes jpeg = jpegFile(small);
        QTest::newRow("JPEG") << jpeg;
        QTest::newRow("progressive") << jpegFile(small, carried, {.progressive = true, .restartUnits = 2});
        QTest::newRow("PNG") << pngFile(small, carried, {.gamma = 0.45455});
        QTest::newRow("opaque alpha") << pngFile(withAlpha(255));
        QTest::newRow("WebP") << webpFile({small}, carried);
        QTest::newRow("HEIC") << heifFile(small, carried);
        QTest::newRow("AVIF") << heifFile(small, carried, {.av1 = true});
        QTest::newRow("sRGB profile") << jpegFile(small, {.profile = profileOf(QColorSpace::SRgb)});
        QTest::newRow("padding") << withAppended(jpeg, Bytes(100));
        QTest::newRow("banner") << withJpegSegment(jpeg, commentMarker,
                                                   "CREATOR: gd-jpeg v1.0 (using IJG JPEG v62), quality = 90\n");
        QTest::newRow("XMP of the program") << withXmp(jpeg, "<xmp:CreatorTool>Resizer</xmp:CreatorTool>");
        QTest::newRow("blank comment") << copyWith({.photo = {{EXIFTAG_USERCOMMENT, T::bytes(Bytes(264))}}});
        QTest::newRow("saved again") << copyWith(
            {.image = {{TIFFTAG_SOFTWARE, T::text("Resizer")}, {TIFFTAG_DATETIME, T::text("2024:01:01 10:00:00")}}});
    }
    void plainCopyHoldsNothingMore()
    {
        QFETCH(Bytes, file);
        QCOMPARE(beyond(file, original()), QStringList());
    }

    void keywordsCountOneByOne()
    {
        const Bytes both = withIptc(original(), {{25, "family"}, {25, "lake"}});
        const Bytes one = withIptc(jpegFile(small), {{25, "lake"}});
        QCOMPARE(beyond(one, both), QStringList());
        QCOMPARE(beyond(both, one).filter("Keywords"), QStringList("Keywords: family"));
    }

    void colorCountsOnlyAgainstGray()
    {
        const Bytes gray = jpegFile(photo, {}, {.model = JpegSettings::Model::Gray});
        QImage grayInColor = small.convertToFormat(QImage::Format_Grayscale8).convertToFormat(small.format());
        QCOMPARE(beyond(jpegFile(grayInColor), gray), QStringList());
        grayInColor.setPixelColor(70, 50, Qt::red);
        QCOMPARE(beyond(jpegFile(grayInColor), gray), QStringList("Color: "));
    }

    void anyChangedByteOfAValueIsAHolding()
    {
        std::mt19937 random(1);
        const auto fileWith = [](const std::string& value, int place) {
            const std::array files{
                copyWith({.image = {{TIFFTAG_ARTIST, T::text(value)}}}), withIptc(original(), {{120, value}}),
                withXmp(original(), "<own:Note>" + value + "</own:Note>"),
                withJpegSegment(original(), jpegApp0 + 5, value), withAppended(original(), bytesOf(value))};
            return files[place % files.size()];
        };
        for (int round = 0; round < 30; ++round) {
            const std::string value(1 + random() % 1000, 'a');
            std::string changed = value;
            changed[random() % value.size()] = 'b';
            QCOMPARE(beyond(fileWith(value, round), fileWith(changed, round)).size(), 1);
        }
    }

    void compressionIsDescribed()
    {
        const Metadata turned{.exif = exifBlock({.orientation = 6})};
        const Compression jpeg =
            takeInventory(jpegFile(photo, turned, {.lumaBlocks = {2, 1}, .quality = 50})).compression;
        QCOMPARE(jpeg.kind, Compression::Kind::Jpeg);
        QCOMPARE(jpeg.lumaSteps[1], 11);
        QCOMPARE(jpeg.lumaSteps[8], 12);
        QCOMPARE(jpeg.chromaSteps[0], 17);
        QCOMPARE(jpeg.chromaSubsampling, QSize(2, 1));
        QCOMPARE(jpeg.orientation, 6);
        QCOMPARE(takeInventory(pngFile(photo)).compression.kind, Compression::Kind::Lossless);
        QCOMPARE(takeInventory(webpFile({photo})).compression.kind, Compression::Kind::OtherLossy);
    }

    void camerasFileRanksAboveItsDescendants()
    {
        const Metadata exif{.exif = exifBlock({.size = photo.size()})};
        const Bytes camera = asFromCamera(original());
        const Bytes enlarged = jpegFile(softScene(2 * photo.size()), exif);
        const Bytes edited = asFromCamera(jpegFile(
            photo, {.exif = exifBlock({.size = photo.size(), .image = {{TIFFTAG_SOFTWARE, T::text("GIMP 2.10")}}})}));

        QVERIFY(originality(dngFile(photo, photo)) > originality(camera));
        QVERIFY(originality(camera) > originality(original()));
        QVERIFY(originality(camera) > originality(edited));
        QVERIFY(originality(camera) > originality(heifFile(photo, exif)));
        QVERIFY(originality(heifFile(photo, exif)) > originality(original()));
        QVERIFY(originality(original()) > originality(pngFile(photo, exif)));
        QVERIFY(originality(original()) > originality(enlarged));
        QVERIFY(takeInventory(camera).hasDescribedSize && !takeInventory(enlarged).hasDescribedSize);
        QCOMPARE(originality(withIptc(camera, {{25, "family"}})), originality(camera));
        QCOMPARE(originality(jpegFile(photo)), 0);
        QVERIFY(originality(original()) < Inventory::likelyOriginal);
    }

    void damageNeverThrows()
    {
        const Metadata metadata{.profile = profileOf(QColorSpace::DisplayP3), .exif = exifBlock()};
        for (const Bytes& file : {withIptc(withXmp(jpegFile(small, metadata), ""), {{25, "cat"}}),
                                  pngFile(small, metadata), webpFile({small}, metadata), heifFile(small, metadata)}) {
            QCOMPARE(fuzz(file, [](ByteView bytes) { std::ignore = takeInventory(bytes); }), 0);
        }
    }
};

QTEST_GUILESS_MAIN(InventoryTest)
#include "InventoryTest.moc"
