#include "tests/core/imaging/encoders/HeicGrid.h"

#include "core/imaging/Owned.h"
#include "core/imaging/Signatures.h"
#include "tests/core/imaging/encoders/Encoders.h"

#include <QtEndian>
#include <libheif/heif.h>

#include <numeric>

namespace tinct::test {
namespace {

using std::string;
using namespace std::string_literals;

string number(std::size_t value, int bytes)
{
    const quint64 field = qToBigEndian<quint64>(value);
    return {reinterpret_cast<const char*>(&field) + 8 - bytes, std::size_t(bytes)};
}

string box(const string& type, const string& content)
{
    return number(8 + content.size(), 4) + type + content;
}

string fullBox(const string& type, int version, const string& content)
{
    return box(type, number(version, 1) + number(0, 3) + content);
}

string contentOf(const Bytes& file, std::string_view type)
{
    const std::size_t at = textOf(file).find(type);
    return string(textOf(file).substr(at + 4, qFromBigEndian<quint32>(&file[at - 4]) - 8));
}

string sizeBox(QSize size)
{
    return fullBox("ispe", 0, number(size.width(), 4) + number(size.height(), 4));
}

/// The grid is item 1, and the tiles follow. `data` is that of each item, and starts at `offset` in the file.
string metaBox(QSize size, const string& configuration, const std::vector<string>& data, std::size_t offset,
               const HeicGridSettings& settings)
{
    const string codes =
        number(1, 2) + number(13, 2) + number(settings.matrix, 2) + number(settings.fullRange ? 0x80 : 0, 1);
    string properties = box("colr", "nclx" + codes) + sizeBox({settings.tileSide, settings.tileSide}) + sizeBox(size);
    string ofGrid = "\1\3";
    for (const auto& [type, value] : settings.turns) {
        properties += box(type, number(value, 1));
        ofGrid += number(0x80 + ofGrid.size() + 2, 1);
    }
    properties += box("hvcC", configuration);
    const string ofTile = "\1\2" + number(0x80 + ofGrid.size() + 2, 1);
    const std::size_t itemCount = data.size() + (settings.gainMap ? 2 : 0);
    string names = number(itemCount, 2);
    string places = number(0x4400, 2) + number(data.size(), 2);
    string associations = number(itemCount, 4);
    string tiles = number(1, 2) + number(data.size() - 1, 2);
    for (std::size_t i = 0; i < data.size(); offset += data[i++].size()) {
        const string id = number(i + 1, 2);
        const string& own = i == 0 ? ofGrid : ofTile;
        names += fullBox("infe", 2, id + number(0, 2) + (i == 0 ? "grid" : "hvc1") + '\0');
        places += id + number(0, 2) + number(1, 2) + number(offset, 4) + number(data[i].size(), 4);
        associations += id + number(own.size(), 1) + own;
        tiles += i == 0 ? "" : id;
    }
    string references = box("dimg", tiles);
    if (settings.gainMap) {
        const string map = number(data.size() + 1, 2);
        const string derived = number(data.size() + 2, 2);
        names += fullBox("infe", 2, map + number(0, 2) + "hvc1" + '\0')
               + fullBox("infe", 2, derived + number(0, 2) + "tmap" + '\0');
        associations += map + number(ofTile.size() + 1, 1) + ofTile + number(ofGrid.size() + 3, 1) + derived + "\1\3";
        properties += fullBox("auxC", 0, "urn:com:apple:photo:2020:aux:hdrgainmap"s + '\0');
        references += box("auxl", map + number(2, 2) + number(1, 2) + derived)
                    + box("dimg", derived + number(2, 2) + number(1, 2) + map);
    }
    return fullBox("meta", 0,
                   fullBox("hdlr", 0, number(0, 4) + "pict" + string(13, '\0')) + fullBox("pitm", 0, number(1, 2))
                       + fullBox("iinf", 0, names) + fullBox("iref", 0, references) + fullBox("iloc", 0, places)
                       + box("iprp", box("ipco", properties) + fullBox("ipma", 0, associations)));
}

} // namespace

Bytes heicGridFile(const QImage& image, const HeicGridSettings& settings)
{
    const int side = settings.tileSide;
    const int lastRow = (image.height() - 1) / side;
    const int lastColumn = (image.width() - 1) / side;
    std::vector data{number(0, 2) + number(lastRow, 1) + number(lastColumn, 1) + number(image.width(), 2)
                     + number(image.height(), 2)};
    string configuration;
    for (int row = 0; row <= lastRow; ++row) {
        for (int column = 0; column <= lastColumn; ++column) {
            const Bytes tile = heifFile(image.copy(column * side, row * side, side, side));
            configuration = contentOf(tile, "hvcC");
            data.push_back(contentOf(tile, "mdat"));
        }
    }
    const string type = box("ftyp", "heic" + number(0, 4) + "mif1heic");
    const std::size_t offset = type.size() + metaBox(image.size(), configuration, data, 0, settings).size() + 8;
    const string file = type + metaBox(image.size(), configuration, data, offset, settings)
                      + box("mdat", std::accumulate(data.begin(), data.end(), string()));
    return {file.begin(), file.end()};
}

QImage decodedByLibheif(ByteView file)
{
    const Owned<heif_context, heif_context_free> context(heif_context_alloc());
    heif_image_handle* handle = nullptr;
    heif_image* image = nullptr;
    if (heif_context_read_from_memory_without_copy(context.get(), file.data(), file.size(), nullptr).code
            == heif_error_Ok
        && heif_context_get_primary_image_handle(context.get(), &handle).code == heif_error_Ok) {
        heif_decode_image(handle, &image, heif_colorspace_RGB, heif_chroma_interleaved_RGB, nullptr);
        heif_image_handle_release(handle);
    }
    const Owned<heif_image, heif_image_release> owner(image);
    if (!owner) {
        return {};
    }
    int stride = 0;
    const std::uint8_t* rows = heif_image_get_plane_readonly(image, heif_channel_interleaved, &stride);
    return QImage(rows, heif_image_get_primary_width(image), heif_image_get_primary_height(image), stride,
                  QImage::Format_RGB888)
        .convertToFormat(QImage::Format_RGBX8888);
}

} // namespace tinct::test
