#pragma once

#include "core/base/Bytes.h"

#include <cstdio>
#include <functional>

#include <jpeglib.h>

namespace tinct {

/// libjpeg's decompressor, after it has read a file's header. Whatever libjpeg gives up on is thrown as an Error.
class JpegSource {
public:
    explicit JpegSource(ByteView file);
    ~JpegSource();
    Q_DISABLE_COPY_MOVE(JpegSource)

    [[nodiscard]] jpeg_decompress_struct& jpeg() { return m_jpeg; }

    /// `handler` gets the code of each later warning, such as JWRN_HIT_MARKER.
    void setWarningHandler(std::function<void(int)> handler) { m_onWarning = std::move(handler); }

    /// The embedded ICC profile. Empty if there is none, or if some of its parts are missing.
    [[nodiscard]] Bytes profile();

private:
    JpegSource();

    jpeg_decompress_struct m_jpeg{};
    jpeg_error_mgr m_errors{};
    std::function<void(int)> m_onWarning;
};

} // namespace tinct
