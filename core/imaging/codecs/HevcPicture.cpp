#include "core/imaging/codecs/HevcPicture.h"

#include "core/imaging/codecs/HeifContainer.h"

#include <limits>

namespace tinct {
namespace {

struct Row {
    const void* luma = nullptr;
    const void* blue = nullptr; ///< Like `red`, null in a gray picture.
    const void* red = nullptr;
    bool isChromaHalved = false;
    int bits = 0;
};

template <typename Sample>
void interleave(Row row, std::ptrdiff_t count, std::uint16_t* out)
{
    constexpr std::uint16_t neutral = 0x8000;
    const int shift = sizeof(Sample) == 1 ? 8 : 16 - row.bits;
    const int halvings = row.isChromaHalved ? 1 : 0;
    const auto at = [=](const void* plane, std::ptrdiff_t x) {
        return std::uint16_t(static_cast<const Sample*>(plane)[x] << shift);
    };
    for (std::ptrdiff_t x = 0; x < count; ++x, out += 3) {
        out[0] = at(row.luma, x);
        out[1] = row.blue != nullptr ? at(row.blue, x >> halvings) : neutral;
        out[2] = row.blue != nullptr ? at(row.red, x >> halvings) : neutral;
    }
}

} // namespace

HevcPicture::HevcPicture(ByteView configuration, ByteView data, Filters filters)
    : m_decoder(de265_new_decoder())
{
    if (!m_decoder) {
        throw std::bad_alloc();
    }
    de265_set_parameter_bool(m_decoder.get(), DE265_DECODER_PARAM_DISABLE_DEBLOCKING, filters == Filters::Skip);
    de265_set_parameter_bool(m_decoder.get(), DE265_DECODER_PARAM_DISABLE_SAO, filters == Filters::Skip);

    constexpr std::size_t profileBytes = 21;
    FieldReader header(configuration);
    header.take(profileBytes);
    const std::size_t lengthBytes = 1 + (header.number(1) & 3);
    for (std::uint64_t kindsLeft = header.number(1); kindsLeft > 0; --kindsLeft) {
        header.take(1); // The kind of parameter set.
        for (std::uint64_t left = header.number(2); left > 0; --left) {
            push(header.take(header.number(2)));
        }
    }
    for (FieldReader units(data); !units.rest().empty();) {
        push(units.take(units.number(lengthBytes)));
    }
    de265_flush_data(m_decoder.get());

    for (int more = 1; more != 0 && m_image == nullptr && de265_decode(m_decoder.get(), &more) == DE265_OK;) {
        m_image = de265_peek_next_picture(m_decoder.get());
    }
    if (m_image == nullptr || bits() < 8 || bits() > 16
        || (de265_get_chroma_format(m_image) != de265_chroma_mono && de265_get_bits_per_pixel(m_image, 1) != bits())) {
        throw HeifContainer::Damaged();
    }
    for (de265_error warning{}; (warning = de265_get_warning(m_decoder.get())) != DE265_OK;) {
        m_isDamaged |= warning == DE265_WARNING_PREMATURE_END_OF_SLICE_SEGMENT
                    || warning == DE265_WARNING_CTB_OUTSIDE_IMAGE_AREA || warning == DE265_WARNING_EOSS_BIT_NOT_SET;
    }
}

void HevcPicture::push(ByteView unit)
{
    constexpr std::size_t headerBytes = 2;
    if (unit.size() < headerBytes) {
        return; // Padding.
    }
    if (unit.size() > std::size_t(std::numeric_limits<int>::max())
        || de265_push_NAL(m_decoder.get(), unit.data(), int(unit.size()), 0, nullptr) != DE265_OK) {
        throw HeifContainer::Damaged();
    }
}

QSize HevcPicture::size() const
{
    return {de265_get_image_width(m_image, 0), de265_get_image_height(m_image, 0)};
}

int HevcPicture::bits() const
{
    return de265_get_bits_per_pixel(m_image, 0);
}

LumaChromaCoding HevcPicture::coding() const
{
    return {de265_get_image_matrix_coefficients(m_image), de265_get_image_full_range_flag(m_image) != 0};
}

void HevcPicture::copyRow(int y, int count, std::uint16_t* out) const
{
    const de265_chroma chroma = de265_get_chroma_format(m_image);
    const auto rowOf = [&](int plane, int index) {
        int stride = 0;
        const std::uint8_t* rows = de265_get_image_plane(m_image, plane, &stride);
        return rows + std::ptrdiff_t(stride) * index;
    };
    Row row{.luma = rowOf(0, y), .isChromaHalved = chroma != de265_chroma_444, .bits = bits()};
    if (chroma != de265_chroma_mono) {
        row.blue = rowOf(1, chroma == de265_chroma_420 ? y / 2 : y);
        row.red = rowOf(2, chroma == de265_chroma_420 ? y / 2 : y);
    }
    (row.bits > 8 ? interleave<std::uint16_t> : interleave<std::uint8_t>)(row, count, out);
}

} // namespace tinct
