#include "core/imaging/JpegSource.h"

#include "core/imaging/Decoders.h"
#include "core/imaging/Owned.h"

#include <jerror.h>

namespace tinct {

JpegSource::JpegSource()
{
    m_jpeg.err = jpeg_std_error(&m_errors);
    m_errors.error_exit = [](j_common_ptr jpeg) {
        checkMemory(jpeg->err->msg_code != JERR_OUT_OF_MEMORY);
        std::array<char, JMSG_LENGTH_MAX> message{};
        jpeg->err->format_message(jpeg, message.data());
        throw unreadable("JPEG", message.data());
    };
    m_errors.emit_message = [](j_common_ptr jpeg, int level) {
        const JpegSource& self = *static_cast<JpegSource*>(jpeg->client_data);
        if (level < 0 && self.m_onWarning) {
            self.m_onWarning(jpeg->err->msg_code);
        }
    };
    m_jpeg.client_data = this;
    jpeg_create_decompress(&m_jpeg);
}

// Delegating makes the destructor run if the header turns out to be bad.
JpegSource::JpegSource(ByteView file)
    : JpegSource()
{
    constexpr int profileMarker = JPEG_APP0 + 2;
    jpeg_mem_src(&m_jpeg, file.data(), file.size());
    jpeg_save_markers(&m_jpeg, profileMarker, 0xFFFF);
    jpeg_read_header(&m_jpeg, TRUE);
}

JpegSource::~JpegSource()
{
    jpeg_destroy_decompress(&m_jpeg);
}

Bytes JpegSource::profile()
{
    JOCTET* profile = nullptr;
    unsigned int size = 0;
    jpeg_read_icc_profile(&m_jpeg, &profile, &size);
    const Owned<JOCTET, std::free> owner(profile);
    return {profile, profile + size};
}

} // namespace tinct
