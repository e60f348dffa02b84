#include "core/imaging/Decoders.h"
#include "core/imaging/Profiles.h"
#include "core/imaging/Signatures.h"
#include "core/imaging/inventory/FileParts.h"

#include <QtEndian>
#include <zlib.h>

#include <algorithm>
#include <map>
#include <optional>

// The chunks are those of the PNG specification, third edition. libpng drops what it does not know or like.

namespace tinct {
namespace {

/// Nothing if the data is damaged or would grow past `mostBytes`.
std::optional<Bytes> inflated(ByteView data, std::size_t mostBytes)
{
    for (std::size_t room = 8 * data.size() + 256; room <= mostBytes; room *= 4) {
        Bytes result(room);
        uLongf size = room;
        const int status = ::uncompress(result.data(), &size, data.data(), data.size());
        if (status == Z_OK) {
            result.resize(size);
            return result;
        }
        if (status != Z_BUF_ERROR) {
            break;
        }
    }
    return std::nullopt;
}

/// Takes a string and its ending zero off the front of `data`.
std::string_view takeString(ByteView& data)
{
    const std::string_view text = textOf(data).substr(0, textOf(data).find('\0'));
    data = data.subspan(std::min(text.size() + 1, data.size()));
    return text;
}

/// What follows the keyword in a text or profile chunk.
std::optional<Bytes> contentOf(std::string_view type, ByteView data, std::size_t mostBytes)
{
    if (type == "tEXt") {
        return copyOf(data);
    }
    if (data.size() < 2) {
        return std::nullopt;
    }
    if (type != "iTXt") {
        return inflated(data.subspan(1), mostBytes);
    }
    const bool isCompressed = data[0] != 0;
    data = data.subspan(2);
    takeString(data); // The language.
    takeString(data); // The keyword in that language.
    return isCompressed ? inflated(data, mostBytes) : copyOf(data);
}

/// ImageMagick stores blocks of metadata as text: a line with a name, one with a length, then hexadecimal digits.
void addRawProfile(FileParts& parts, std::string_view name, ByteView text)
{
    const QByteArray lines = QByteArrayView(text).toByteArray();
    const QByteArray bytes = QByteArray::fromHex(lines.mid(lines.indexOf('\n', lines.indexOf('\n', 1) + 1)));
    const ByteView block = bytes.isEmpty() ? text : bytesOf(bytes);
    if (name == "exif" || (name == "APP1" && startsWith(block, "Exif"))) {
        parts.metadata.exif.push_back(plainExif(block));
    } else if (name == "xmp") {
        parts.metadata.xmp.push_back(copyOf(block));
    } else if ((name == "iptc" || name == "8bim") && startsWith(block, "8BIM")) {
        parts.addPhotoshopResources(block);
    } else if (name == "iptc") {
        parts.metadata.iptc.push_back(copyOf(block));
    } else {
        parts.addUnknown(name, text);
    }
}

void addText(FileParts& parts, std::string_view keyword, ByteView text)
{
    constexpr auto rawProfile = "Raw profile type "sv;
    if (keyword == "XML:com.adobe.xmp") {
        parts.metadata.xmp.push_back(copyOf(text));
    } else if (keyword.starts_with(rawProfile)) {
        addRawProfile(parts, keyword.substr(rawProfile.size()), text);
    } else if (keyword == "Comment" || keyword == "comment") {
        parts.addComment(textOf(text));
    } else {
        parts.metadata.fields.push_back(
            {"Png." + std::string(keyword), std::string(textOf(text)), decodeText(keyword), decodeText(textOf(text))});
    }
}

void addTime(FileParts& parts, ByteView time)
{
    const QString text = QString::asprintf("%04d-%02d-%02d %02d:%02d:%02d", qFromBigEndian<std::uint16_t>(time.data()),
                                           time[2], time[3], time[4], time[5], time[6]);
    parts.metadata.fields.push_back({.key = "File.ModifyDate", .value = text.toStdString(), .text = text});
}

class PngChunks {
public:
    void add(std::string_view type, ByteView data)
    {
        if (type == "tEXt" || type == "zTXt" || type == "iTXt" || type == "iCCP") {
            addNamed(type, data);
        } else if (type == "eXIf") {
            m_parts.metadata.exif.push_back(plainExif(data));
        } else if (type == "tIME" && data.size() == 7) {
            addTime(m_parts, data);
        } else if (type == "acTL" || type == "fcTL" || type == "fdAT") {
            m_parts.addExtra(QObject::tr("Animation"), data);
        } else if (type != "IDAT" && !(isStructure(type, data.size()) && m_structure.emplace(type, data).second)) {
            m_parts.addUnknown(type, data);
        }
    }

    [[nodiscard]] FileParts finish()
    {
        constexpr std::size_t headerBytes = 13;
        constexpr int colorBit = 2;
        constexpr int alphaBit = 4;
        const ByteView header = m_structure["IHDR"];
        if (header.size() != headerBytes) {
            throw unreadable("PNG");
        }
        m_parts.size =
            checkedSize(qFromBigEndian<std::uint32_t>(&header[0]), qFromBigEndian<std::uint32_t>(&header[4]));
        m_parts.compression.kind = Compression::Kind::Lossless;
        m_parts.bitDepth = std::max<int>(header[8], 8);
        m_parts.hasAlphaChannel = (header[9] & alphaBit) != 0 || m_structure.contains("tRNS");
        m_parts.color.model = (header[9] & colorBit) != 0 ? ColorEncoding::Model::Rgb : ColorEncoding::Model::Gray;
        chooseProfile();
        return std::move(m_parts);
    }

private:
    /// Whether a chunk only says how to show the pixels, and is no larger than that takes.
    static bool isStructure(std::string_view type, std::size_t size)
    {
        // The last four are private chunks: ImageMagick's canvas and orientation, and Apple's index of the pixel data.
        static const std::map<std::string_view, std::size_t> largestSizes{
            {"IHDR", 13}, {"PLTE", 768}, {"IEND", 0}, {"tRNS", 256}, {"gAMA", 4}, {"cHRM", 32},
            {"sRGB", 1},  {"cICP", 4},   {"sBIT", 4}, {"bKGD", 6},   {"pHYs", 9}, {"hIST", 512},
            {"oFFs", 9},  {"caNv", 16},  {"vpAg", 9}, {"orNT", 1},   {"iDOT", 28}};
        return largestSizes.contains(type) && size <= largestSizes.at(type);
    }

    void addNamed(std::string_view type, ByteView chunk)
    {
        ByteView data = chunk;
        const std::string_view keyword = takeString(data);
        const std::optional<Bytes> content = contentOf(type, data, m_bytesLeft);
        m_bytesLeft -= std::min(m_bytesLeft, content ? content->size() : m_bytesLeft / 2);
        if (!content || (type == "iCCP" && !m_parts.color.profile.empty())) {
            m_parts.addUnknown(type, chunk);
        } else if (type == "iCCP") {
            m_parts.color.profile = *content;
        } else {
            addText(m_parts, keyword, *content);
        }
    }

    /// In the specification's order of precedence: color codes, a profile, sRGB, and last gamma with chromaticities.
    void chooseProfile()
    {
        const auto numberAt = [](ByteView data, std::size_t index) {
            return qFromBigEndian<std::uint32_t>(&data[4 * index]) / 100'000.0;
        };
        constexpr int unspecified = 2;
        Bytes& profile = m_parts.color.profile;
        const ByteView gamma = m_structure["gAMA"];
        if (const ByteView codes = m_structure["cICP"]; codes.size() == 4 && codes[0] != unspecified) {
            profile = codedProfile(codes[0], codes[1]);
        } else if (profile.empty() && m_structure.contains("sRGB")) {
            m_parts.color.isStatedSrgb = true;
        } else if (profile.empty() && gamma.size() == 4 && numberAt(gamma, 0) > 0) {
            Chromaticities xy = srgbChromaticities;
            if (const ByteView stated = m_structure["cHRM"]; stated.size() == 4 * xy.size()) {
                std::ranges::generate(xy, [&, index = 0]() mutable { return numberAt(stated, index++); });
            }
            profile = gammaProfile(xy, 1 / numberAt(gamma, 0));
        }
    }

    FileParts m_parts;
    std::size_t m_bytesLeft = 64'000'000; ///< For all inflated chunks together, which could otherwise fill the memory.
    std::map<std::string_view, ByteView> m_structure;
};

} // namespace

FileParts pngParts(ByteView file)
{
    constexpr std::size_t signatureBytes = 8;
    constexpr std::size_t frameBytes = 12; // A chunk is its length, its type, its data and a checksum.
    PngChunks chunks;
    ByteView rest = file.subspan(std::min(signatureBytes, file.size()));
    std::string_view type;
    while (type != "IEND" && rest.size() >= frameBytes) {
        const std::size_t size = qFromBigEndian<std::uint32_t>(rest.data());
        if (size > rest.size() - frameBytes) {
            break;
        }
        type = textOf(rest).substr(4, 4);
        chunks.add(type, rest.subspan(8, size));
        rest = rest.subspan(frameBytes + size);
    }
    FileParts parts = chunks.finish();
    if (type == "IEND") {
        parts.addTrailer(rest);
    } else {
        parts.addDamage(file);
    }
    return parts;
}

} // namespace tinct
