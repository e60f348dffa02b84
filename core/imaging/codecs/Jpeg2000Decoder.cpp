#include "core/imaging/Owned.h"
#include "core/imaging/Shrinker.h"
#include "core/imaging/Signatures.h"
#include "core/imaging/codecs/Codecs.h"

#include <openjpeg.h>

#include <algorithm>

namespace tinct {
namespace {

constexpr auto formatName = "JPEG 2000";

void check(bool succeeded)
{
    if (!succeeded) {
        throw unreadable(formatName);
    }
}

/// A file in memory, as OpenJPEG wants to read it.
class Stream {
public:
    explicit Stream(ByteView file)
        : m_file(file)
        , m_stream(opj_stream_default_create(OPJ_TRUE))
    {
        opj_stream_set_user_data(handle(), this, nullptr);
        opj_stream_set_user_data_length(handle(), file.size());
        opj_stream_set_read_function(handle(), [](void* out, OPJ_SIZE_T count, void* stream) {
            const std::size_t copied = readAt(self(stream).m_file, self(stream).m_position, out, count);
            return copied > 0 ? copied : OPJ_SIZE_T(-1);
        });
        opj_stream_set_skip_function(handle(), [](OPJ_OFF_T count, void* stream) {
            self(stream).m_position += count;
            return count;
        });
        opj_stream_set_seek_function(handle(), [](OPJ_OFF_T position, void* stream) -> OPJ_BOOL {
            self(stream).m_position = position;
            return OPJ_TRUE;
        });
    }
    Q_DISABLE_COPY_MOVE(Stream)

    [[nodiscard]] opj_stream_t* handle() const { return m_stream.get(); }

private:
    static Stream& self(void* stream) { return *static_cast<Stream*>(stream); }

    ByteView m_file;
    std::uint64_t m_position = 0;
    Owned<opj_stream_t, opj_stream_destroy> m_stream;
};

/// A file holds its picture at several sizes, each half of the one before. Returns how many halvings will do.
unsigned halvingsFor(opj_codec_t* codec, QSize size, int atLeast)
{
    opj_codestream_info_v2_t* info = opj_get_cstr_info(codec);
    check(info != nullptr);
    unsigned sizes = OPJ_J2K_MAXRLVLS;
    for (const opj_tccp_info_t& component : std::span(info->m_default_tile_info.tccp_info, info->nbcomps)) {
        sizes = std::min(sizes, component.numresolutions);
    }
    opj_destroy_cstr_info(&info);
    unsigned halvings = 0;
    while (halvings + 1 < sizes && std::max(size.width(), size.height()) >> (halvings + 1) >= std::max(atLeast, 1)) {
        ++halvings;
    }
    return halvings;
}

/// Writes a component's samples to every fourth of `out`, at 16 bits. Chroma may have fewer samples than the picture.
void readRow(const opj_image_comp_t& component, int y, QSize size, std::uint16_t* out)
{
    const std::int64_t white = (std::int64_t(1) << component.prec) - 1;
    const std::int64_t offset = component.sgnd != 0 ? white / 2 + 1 : 0;
    const OPJ_INT32* row = component.data + std::size_t(y) * component.h / size.height() * component.w;
    for (std::size_t x = 0; x < std::size_t(size.width()); ++x) {
        const std::int64_t sample = row[x * component.w / size.width()] + offset;
        out[4 * x] = std::uint16_t(std::clamp<std::int64_t>(sample, 0, white) * 65535 / white);
    }
}

/// IEC 61966-2-1, amendment 1.
void convertSycc(std::span<std::uint16_t> row)
{
    const auto level = [](float value) { return std::uint16_t(std::clamp(value, 0.0F, 65535.0F)); };
    for (std::size_t i = 0; i < row.size(); i += 4) {
        const float luma = row[i];
        const float blue = float(row[i + 1]) - 32768;
        const float red = float(row[i + 2]) - 32768;
        row[i] = level(luma + 1.402F * red);
        row[i + 1] = level(luma - 0.34414F * blue - 0.71414F * red);
        row[i + 2] = level(luma + 1.772F * blue);
    }
}

Decoded shrinkComponents(const opj_image_t& image, int atMost)
{
    using Model = ColorEncoding::Model;
    const std::span components(image.comps, std::min(image.numcomps, 4U));
    check(!components.empty() && std::ranges::all_of(components, [](const opj_image_comp_t& component) {
        return component.data != nullptr && component.w > 0 && component.h > 0 && component.prec > 0
            && component.prec < 32;
    }));
    const bool isGray = components.size() < 3;
    const bool isInk = image.color_space == OPJ_CLRSPC_CMYK && components.size() == 4;
    const bool hasAlpha = components.size() % 2 == 0 && !isInk;
    const bool isSycc = !isGray && (image.color_space == OPJ_CLRSPC_SYCC || components[1].w < components[0].w);

    const QSize size = checkedSize(components[0].w, components[0].h);
    Shrinker shrinker(size, fitted(size, atMost),
                      {.alpha = hasAlpha ? RowFormat::Alpha::Straight : RowFormat::Alpha::None, .deep = true});
    std::vector<std::uint16_t> row(4 * std::size_t(size.width()), 65535);
    for (int y = 0; y < size.height(); ++y) {
        for (std::size_t channel = 0; channel < (hasAlpha || isInk ? 4 : 3); ++channel) {
            readRow(components[isGray ? channel / 3 : channel], y, size, &row[channel]);
        }
        if (isSycc) {
            convertSycc(row);
        }
        shrinker.addRow(row.data());
    }
    return {.format = formatName,
            .pixels = shrinker.take(),
            .color = {.model = isInk  ? Model::Cmyk
                             : isGray ? Model::Gray
                                      : Model::Rgb,
                      .profile = copyOf({image.icc_profile_buf, image.icc_profile_len})}};
}

} // namespace

Decoded decodeJpeg2000(ByteView file, const DecodeOptions& options)
{
    const bool isBareCodestream = startsWith(file, "\xFF");
    const Stream stream(file);
    const Owned<opj_codec_t, opj_destroy_codec> codec(
        opj_create_decompress(isBareCodestream ? OPJ_CODEC_J2K : OPJ_CODEC_JP2));
    opj_dparameters_t parameters;
    opj_set_default_decoder_parameters(&parameters);
    check(opj_setup_decoder(codec.get(), &parameters) == OPJ_TRUE);

    opj_image_t* image = nullptr;
    const bool hasHeader = opj_read_header(stream.handle(), codec.get(), &image) == OPJ_TRUE;
    const Owned<opj_image_t, opj_image_destroy> owner(image);
    check(hasHeader);
    const QSize size = checkedSize(image->x1 - image->x0, image->y1 - image->y0);
    const unsigned halvings = halvingsFor(codec.get(), size, options.atLeast);
    constexpr std::uint64_t bytesPerSample = 8; // In a tile and in the result.
    reserveMemory(bytesPerSample * image->numcomps * (areaOf(size) >> (2 * halvings)), options);
    check(opj_set_decoded_resolution_factor(codec.get(), halvings) == OPJ_TRUE
          && opj_decode(codec.get(), stream.handle(), image) == OPJ_TRUE);

    Decoded result = shrinkComponents(*image, options.atMost);
    result.size = size;
    if (!isBareCodestream) {
        result.metadata = readPhotoMetadata({.file = file});
    }
    return result;
}

} // namespace tinct
