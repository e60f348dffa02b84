#pragma once

#include "core/base/Bytes.h"

#include <cstdio>
#include <functional>

#include <jpeglib.h>

namespace tinct {

/// libjpeg's decompressor, after it has read a file's header. Whatever libjpeg gives up on is thrown as an Error.
class JpegSource {
public:
    /// `onWarning` gets the code of each warning, such as JWRN_HIT_MARKER.
    explicit JpegSource(ByteView file, std::function<void(int)> onWarning = {});
    ~JpegSource();
    Q_DISABLE_COPY_MOVE(JpegSource)

    [[nodiscard]] jpeg_decompress_struct& jpeg() { return m_jpeg; }

    /// The embedded ICC profile. Empty if there is none, or if some of its parts are missing.
    [[nodiscard]] Bytes profile();

private:
    explicit JpegSource(std::function<void(int)> onWarning);

    jpeg_decompress_struct m_jpeg{};
    jpeg_error_mgr m_errors{};
    std::function<void(int)> m_onWarning;
};

} // namespace tinct
