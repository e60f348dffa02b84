#include "core/imaging/MovingPictures.h"

#include "core/imaging/Signatures.h"

#include <algorithm>
#include <array>

namespace tinct {

bool mayHoldMotion(ByteView file)
{
    const std::string_view text = textOf(file);
    const auto has = [](std::string_view part, std::string_view word) {
        return part.find(word) != std::string_view::npos;
    };
    constexpr std::array videoHeaders{"ftypmp4"sv, "ftypiso"sv, "ftypqt "sv};
    if (std::ranges::any_of(videoHeaders, [&](std::string_view header) { return has(text, header); })) {
        return true;
    }
    switch (containerOf(file)) {
    case Container::Webp: // The animation bit among the flags of the extended header.
        return startsWith(file, "VP8X", 12) && file.size() > 20 && (file[20] & 2U) != 0;
    case Container::Png:
        return has(text.substr(0, text.find("IDAT")), "acTL");
    case Container::Heic:
    case Container::Avif: // A sequence has tracks, as a video does.
        return has(text, "mvhd") && has(text, "trak");
    case Container::JpegXl:
        return true;
    default:
        return false;
    }
}

} // namespace tinct
