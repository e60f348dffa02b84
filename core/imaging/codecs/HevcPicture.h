#pragma once

#include "core/base/Bytes.h"
#include "core/imaging/Owned.h"
#include "core/imaging/codecs/LumaChroma.h"

#include <QSize>
#include <libde265/de265.h>

namespace tinct {

/// One HEVC picture of a HEIC file, decoded by libde265: a tile, or the whole.
class HevcPicture {
public:
    /// The deblocking and offset filters mend what only shows near full size.
    enum class Filters { Apply, Skip };

    /// `configuration` is the item's hvcC property (ISO/IEC 14496-15, 8.3.3.1). Throws HeifContainer::Damaged.
    HevcPicture(ByteView configuration, ByteView data, Filters filters);

    [[nodiscard]] QSize size() const;
    [[nodiscard]] int bits() const;
    [[nodiscard]] LumaChromaCoding coding() const;
    [[nodiscard]] bool isDamaged() const { return m_isDamaged; }

    /// Writes luma, blue chroma and red chroma for each of a row's first `count` pixels, in the high bits of 16.
    void copyRow(int y, int count, std::uint16_t* out) const;

private:
    void push(ByteView unit);

    Owned<de265_decoder_context, de265_free_decoder> m_decoder;
    const de265_image* m_image = nullptr; ///< Owned by the decoder.
    bool m_isDamaged = false;
};

} // namespace tinct
