#include "core/imaging/Exif.h"

#include "core/imaging/Signatures.h"

#include <QStringList>
#include <QtEndian>

#include <algorithm>
#include <optional>

namespace tinct {
namespace {

/// From TIFF 6.0, EXIF 2.32 and CIPA DC-007.
enum Tag : std::uint16_t {
    InteroperabilityIndex = 0x0001,
    NewSubfileType = 0x00FE,
    ImageWidth = 0x0100,
    ImageLength = 0x0101,
    PhotometricInterpretation = 0x0106,
    Make = 0x010F,
    Model = 0x0110,
    Orientation = 0x0112,
    ExifDirectory = 0x8769,
    DateTimeOriginal = 0x9003,
    DateTimeDigitized = 0x9004,
    SubSecTimeOriginal = 0x9291,
    ColorSpace = 0xA001,
    PixelXDimension = 0xA002,
    PixelYDimension = 0xA003,
    InteroperabilityDirectory = 0xA005,
    MultiPictureEntries = 0xB002,
};

/// An image file directory: a count, then entries of a tag, a type, a count, and a value or the offset of one.
class Directory {
public:
    [[nodiscard]] static Directory first(ByteView tiff)
    {
        const bool isTiff = startsWith(tiff, "II"sv) || startsWith(tiff, "MM"sv);
        const Directory header(isTiff ? tiff : ByteView(), 0);
        return {header.m_tiff, header.read<std::uint32_t>(4)};
    }

    [[nodiscard]] std::optional<std::uint32_t> number(Tag tag) const
    {
        constexpr int shortType = 3;
        const auto entry = find(tag);
        if (!entry) {
            return std::nullopt;
        }
        const bool isShort = read<std::uint16_t>(*entry + 2) == shortType;
        return isShort ? read<std::uint16_t>(*entry + 8) : read<std::uint32_t>(*entry + 8);
    }

    [[nodiscard]] QString text(Tag tag) const
    {
        constexpr std::size_t longest = 128;
        const auto entry = find(tag);
        if (!entry) {
            return {};
        }
        const std::size_t count = read<std::uint32_t>(*entry + 4);
        const std::size_t offset = count <= 4 ? *entry + 8 : read<std::uint32_t>(*entry + 8);
        const std::string_view all = textOf(m_tiff).substr(std::min(offset, m_tiff.size()), std::min(count, longest));
        return QString::fromUtf8(QByteArrayView(all.substr(0, all.find('\0')))).simplified();
    }

    /// The 32-bit number that starts each of a field's records.
    [[nodiscard]] std::vector<std::uint32_t> recordHeads(Tag tag, std::size_t recordSize) const
    {
        std::vector<std::uint32_t> heads;
        if (const auto entry = find(tag)) {
            const std::size_t start = read<std::uint32_t>(*entry + 8);
            const std::size_t end = std::min(start + read<std::uint32_t>(*entry + 4), m_tiff.size());
            for (std::size_t offset = start; offset < end; offset += recordSize) {
                heads.push_back(read<std::uint32_t>(offset));
            }
        }
        return heads;
    }

    [[nodiscard]] QSize size(Tag width, Tag height) const
    {
        return {int(number(width).value_or(0)), int(number(height).value_or(0))};
    }

    [[nodiscard]] Directory child(Tag tag) const { return {m_tiff, number(tag).value_or(0)}; }

private:
    Directory(ByteView tiff, std::size_t offset)
        : m_tiff(tiff)
        , m_offset(offset)
    {
    }

    /// Zero past the end.
    template <typename T>
    [[nodiscard]] T read(std::size_t offset) const
    {
        if (offset + sizeof(T) > m_tiff.size()) {
            return 0;
        }
        return m_tiff[0] == 'M' ? qFromBigEndian<T>(&m_tiff[offset]) : qFromLittleEndian<T>(&m_tiff[offset]);
    }

    [[nodiscard]] std::optional<std::size_t> find(Tag tag) const
    {
        constexpr std::size_t entrySize = 12;
        const std::size_t count = m_offset == 0 ? 0 : read<std::uint16_t>(m_offset);
        for (std::size_t i = 0; i < count; ++i) {
            if (const std::size_t entry = m_offset + 2 + i * entrySize; read<std::uint16_t>(entry) == tag) {
                return entry;
            }
        }
        return std::nullopt;
    }

    ByteView m_tiff;
    std::size_t m_offset; ///< Zero for a directory that is absent.
};

/// "2008:04:15 13:11:23" with any separators, and perhaps without the time. An unset clock writes zeros or blanks.
QDateTime parseDate(QStringView text)
{
    const auto field = [&](int start, int length) { return text.mid(start, length).toInt(); };
    const QDate date(field(0, 4), field(5, 2), field(8, 2));
    const QTime time(field(11, 2), field(14, 2), field(17, 2));
    return date.isValid() && time.isValid() ? QDateTime(date, time, Qt::UTC) : QDateTime();
}

} // namespace

Exif readExif(ByteView block)
{
    constexpr auto prefix = "Exif\0\0"sv;
    constexpr std::uint32_t adobeRgbSpace = 2;      // Not in the standard, but Sony writes it.
    constexpr std::uint32_t sensorPhotometry = 256; // CFA and LinearRaw are above this, plain pictures below.
    const Directory image = Directory::first(block.subspan(startsWith(block, prefix) ? prefix.size() : 0));
    const Directory photo = image.child(ExifDirectory);

    Exif exif;
    if (const std::uint32_t orientation = image.number(Orientation).value_or(1); orientation >= 1 && orientation <= 8) {
        exif.orientation = static_cast<int>(orientation);
    }
    exif.adobeRgb = photo.child(InteroperabilityDirectory).text(InteroperabilityIndex) == u"R03"
                 || photo.number(ColorSpace) == adobeRgbSpace;
    for (const QString& date :
         {photo.text(DateTimeOriginal), image.text(DateTimeOriginal), photo.text(DateTimeDigitized)}) {
        if (!exif.captured.isValid()) {
            exif.captured = parseDate(date);
        }
    }
    // The digits after the decimal point. They tell the frames of a burst apart.
    const uint milliseconds = photo.text(SubSecTimeOriginal).leftJustified(3, '0', true).toUInt();
    exif.captured = exif.captured.addMSecs(milliseconds);
    exif.camera = cameraName(image.text(Make), image.text(Model));
    exif.describedSize = photo.size(PixelXDimension, PixelYDimension);
    const bool isPreview = image.number(NewSubfileType).value_or(0) % 2 == 1;
    if (!isPreview && image.number(PhotometricInterpretation).value_or(sensorPhotometry) < sensorPhotometry) {
        exif.plainImageSize = image.size(ImageWidth, ImageLength);
    }
    return exif;
}

Exif readOffsetExif(ByteView block)
{
    if (block.size() < 4) {
        return {};
    }
    return readExif(
        block.subspan(std::min(4 + std::size_t(qFromBigEndian<std::uint32_t>(block.data())), block.size())));
}

bool listsOtherViews(ByteView index)
{
    constexpr std::size_t entrySize = 16;
    constexpr std::uint32_t multiFrameClass = 2; // Panorama, disparity or multi-angle.
    return std::ranges::any_of(Directory::first(index).recordHeads(MultiPictureEntries, entrySize),
                               [](std::uint32_t attributes) { return (attributes >> 16 & 0xFF) == multiFrameClass; });
}

QDateTime xmpCaptureDate(ByteView packet)
{
    const std::string_view text = textOf(packet);
    for (const std::string_view property : {"exif:DateTimeOriginal"sv, "photoshop:DateCreated"sv}) {
        // The value follows the name as an attribute or as an element's text.
        const std::size_t start =
            text.find_first_not_of("=\"'> \t\r\n", std::min(text.find(property), text.size()) + property.size());
        if (start != std::string_view::npos) {
            const std::string_view value = text.substr(start, "2008-04-15T13:11:23"sv.size());
            return parseDate(QString::fromLatin1(QByteArrayView(value.substr(0, value.find_first_of("\"'<+Z")))));
        }
    }
    return {};
}

QString cameraName(const QString& make, const QString& model)
{
    static const QStringList companyWords{"ag",          "camera",      "co",      "company", "computer", "corp",
                                          "corporation", "electronics", "imaging", "inc",     "ltd",      "optical"};
    QStringList brand;
    for (const QString& word : QString(make).replace('.', ' ').replace(',', ' ').split(' ', Qt::SkipEmptyParts)) {
        if (model.startsWith(word, Qt::CaseInsensitive)) {
            return model;
        }
        if (!companyWords.contains(word, Qt::CaseInsensitive)) {
            brand.append(word);
        }
    }
    return (brand.join(' ') + ' ' + model).trimmed();
}

} // namespace tinct
