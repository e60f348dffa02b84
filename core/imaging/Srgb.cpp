#include "core/imaging/Srgb.h"

#include "core/imaging/Owned.h"
#include "core/imaging/PrimariesTable.h"
#include "core/imaging/Profiles.h"
#include "core/imaging/SrgbLevels.h"

#include <lcms2.h>

#include <algorithm>
#include <limits>
#include <map>
#include <mutex>
#include <optional>

namespace tinct {
namespace {

using Model = ColorEncoding::Model;
using Profile = Owned<void, cmsCloseProfile>;

/// From one profile to sRGB. It writes three samples of four, and so leaves alpha alone.
struct Transform {
    Owned<void, cmsDeleteTransform> handle; ///< Null if there is nothing to convert with, or no need to.
    bool deep = false;                      ///< Whether it reads 16 bits a sample.
    std::unique_ptr<PrimariesTable> table;  ///< If there is one, it does the same faster.
    bool isSrgb = false;                    ///< Whether there is no need to.
};

bool isInk(Model model)
{
    return model == Model::Cmyk || model == Model::InvertedCmyk;
}

/// Little CMS's name for our pixels, less the sample size. Nothing if the profile is not for this model.
std::optional<cmsUInt32Number> layoutOf(Model model, cmsColorSpaceSignature space)
{
    if (space == cmsSigRgbData && (model == Model::Rgb || model == Model::Gray)) {
        return COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1);
    }
    if (space == cmsSigGrayData && model == Model::Gray) {
        return COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3);
    }
    if (space == cmsSigCmykData && isInk(model)) {
        return COLORSPACE_SH(PT_CMYK) | CHANNELS_SH(4) | FLAVOR_SH(model == Model::InvertedCmyk ? 1 : 0);
    }
    return std::nullopt;
}

using Pixel = PrimariesTable::Pixel;

Pixel converted(const Transform& transform, Pixel pixel)
{
    cmsDoTransform(transform.handle.get(), pixel.data(), pixel.data(), 1);
    return pixel;
}

/// Most embedded profiles are one of sRGB's many spellings.
bool changesNothing(const Transform& transform, Model model)
{
    constexpr std::array<std::uint8_t, 6> levels{0, 16, 48, 112, 192, 255};
    for (const auto red : levels) {
        for (const auto green : levels) {
            for (const auto blue : levels) {
                const Pixel before = model == Model::Gray ? Pixel{red, red, red} : Pixel{red, green, blue};
                // In the weak channel of a vivid color, a profile's rounding moves several levels that nobody sees.
                const int tolerance = 1 + (std::max({red, green, blue}) - std::min({red, green, blue})) / 64;
                const auto isClose = [&](int a, int b) { return std::abs(a - b) <= tolerance; };
                if (!std::ranges::equal(before, converted(transform, before), isClose)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/// Linear light has too few of 256 levels in the shadows.
bool needsDepth(const Transform& transform)
{
    constexpr std::uint8_t shadow = 16;
    return converted(transform, {shadow, shadow, shadow})[1] > 3 * shadow;
}

constexpr cmsUInt32Number intent = INTENT_RELATIVE_COLORIMETRIC;

/// Null unless the profile is no more than three curves and a matrix.
std::unique_ptr<PrimariesTable> tableFor(cmsHPROFILE source)
{
    if (cmsGetColorSpace(source) != cmsSigRgbData || !cmsIsMatrixShaper(source) || cmsIsTag(source, cmsSigAToB0Tag)
        || cmsIsTag(source, cmsSigAToB1Tag) || cmsIsTag(source, cmsSigDToB1Tag)) {
        return nullptr;
    }
    const Bytes bytes = gammaProfile(srgbChromaticities, 1);
    const Profile linear(cmsOpenProfileFromMem(bytes.data(), cmsUInt32Number(bytes.size())));
    const Owned<void, cmsDeleteTransform> toLinear(
        cmsCreateTransform(source, TYPE_RGB_FLT, linear.get(), TYPE_RGB_FLT, intent,
                           cmsFLAGS_NOOPTIMIZE | cmsFLAGS_BLACKPOINTCOMPENSATION));
    return toLinear ? std::make_unique<PrimariesTable>(toLinear.get()) : nullptr;
}

Transform makeTransform(const ColorEncoding& encoding, bool deep)
{
    const Profile source(cmsOpenProfileFromMem(encoding.profile.data(), cmsUInt32Number(encoding.profile.size())));
    const auto layout = source ? layoutOf(encoding.model, cmsGetColorSpace(source.get())) : std::nullopt;
    if (!layout) {
        return {};
    }
    const Profile srgb(cmsCreate_sRGBProfile());
    const auto make = [&](int bytes, cmsUInt32Number flags) {
        cmsHTRANSFORM handle = cmsCreateTransform(source.get(), *layout | BYTES_SH(bytes), srgb.get(), TYPE_RGBA_8,
                                                  intent, flags | cmsFLAGS_BLACKPOINTCOMPENSATION);
        return Transform{.handle = Owned<void, cmsDeleteTransform>(handle), .deep = bytes == 2};
    };
    Transform transform = make(1, 0);
    if (!transform.handle || isInk(encoding.model)) {
        return transform;
    }
    if (changesNothing(transform, encoding.model)) {
        return {.isSrgb = true};
    }
    if (deep && needsDepth(transform)) {
        return make(2, cmsFLAGS_NOOPTIMIZE);
    }
    transform.table = tableFor(source.get());
    return transform;
}

/// Making a transform takes milliseconds, and a collection has few profiles.
std::shared_ptr<const Transform> cachedTransform(const ColorEncoding& encoding, bool deep)
{
    constexpr std::size_t capacity = 32;
    static std::mutex mutex;
    static std::map<std::tuple<ContentHash, Model, bool>, std::shared_ptr<const Transform>> cache;

    if (encoding.profile.empty()) {
        return std::make_shared<Transform>();
    }
    const std::tuple key(hashOf(profileWithoutHeader(encoding.profile)), encoding.model, deep);
    const std::scoped_lock lock(mutex);
    if (!cache.contains(key)) {
        if (cache.size() == capacity) {
            cache.clear();
        }
        cache.emplace(key, std::make_shared<Transform>(makeTransform(encoding, deep)));
    }
    return cache.at(key);
}

// A Shrinker's images have no gaps between rows.
std::span<Pixel> pixelsOf(QImage& image)
{
    return {reinterpret_cast<Pixel*>(image.bits()), std::size_t(image.width()) * image.height()};
}

QImage narrowed(const QImage& deep)
{
    QImage result(deep.size(), deep.hasAlphaChannel() ? QImage::Format_RGBA8888 : QImage::Format_RGBX8888);
    const auto* samples = reinterpret_cast<const std::uint16_t*>(deep.constBits());
    // Divides by 257 and rounds, in a way that vectorizes well.
    std::transform(samples, samples + result.sizeInBytes(), result.bits(),
                   [](std::uint32_t sample) { return (sample + 128 - ((sample + 128) >> 8)) >> 8; });
    return result;
}

/// What programs that write CMYK without a profile mean by it.
void printWithIdealInks(std::span<Pixel> pixels, Model model)
{
    const int flip = model == Model::Cmyk ? 255 : 0;
    for (Pixel& pixel : pixels) {
        for (int channel = 0; channel < 3; ++channel) {
            pixel[channel] = static_cast<std::uint8_t>(((pixel[channel] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        }
    }
}

/// Little CMS gives the same, but takes several times as long unless it may blur the edge of the gamut.
template <typename Sample>
void convertLab(const Sample* lab, std::span<Pixel> pixels)
{
    constexpr float perLevel = 1.0F / std::numeric_limits<Sample>::max();
    // From XYZ, each as a share of its value in D50, to linear sRGB by Bradford's adaptation.
    constexpr std::array<std::array<float, 3>, 3> primaries{
        {{3.02173F, -1.61687F, -0.40486F}, {-0.94375F, 1.91614F, 0.02761F}, {0.06937F, -0.22899F, 1.15962F}}};
    const auto expanded = [](float f) { return f > 6 / 29.0F ? f * f * f : (f - 4 / 29.0F) * (108 / 841.0F); };
    const SrgbLevels& levelOf = SrgbLevels::table();
    for (Pixel& pixel : pixels) {
        const float level = (100 * perLevel * lab[0] + 16) * (1 / 116.0F);
        const float x = expanded(level + (255 * perLevel * lab[1] - 128) * (1 / 500.0F));
        const float y = expanded(level);
        const float z = expanded(level - (255 * perLevel * lab[2] - 128) * (1 / 200.0F));
        std::ranges::transform(primaries, pixel.begin(), [&](const std::array<float, 3>& row) {
            return levelOf(int(SrgbLevels::white * (row[0] * x + row[1] * y + row[2] * z)));
        });
        lab += 4;
    }
}

} // namespace

ColorEncoding withAdobeRgbAsDefault(ColorEncoding encoding)
{
    if (encoding.profile.empty() && !encoding.isStatedSrgb) {
        encoding.profile = adobeRgbProfile();
    }
    return encoding;
}

bool hasSrgbProfile(const ColorEncoding& encoding)
{
    return cachedTransform(encoding, false)->isSrgb;
}

QImage toSrgb(QImage pixels, const ColorEncoding& encoding)
{
    const QImage deep = pixels.depth() > 32 ? pixels : QImage();
    if (!deep.isNull()) {
        pixels = narrowed(deep);
    }
    const std::span<Pixel> all = pixelsOf(pixels);
    if (encoding.model == Model::Lab && deep.isNull()) {
        convertLab(pixels.constBits(), all);
    } else if (encoding.model == Model::Lab) {
        convertLab(reinterpret_cast<const std::uint16_t*>(deep.constBits()), all);
    } else if (const auto transform = cachedTransform(encoding, !deep.isNull()); transform->table) {
        transform->table->convert(all);
    } else if (transform->handle) {
        const void* source = transform->deep ? deep.constBits() : pixels.constBits();
        cmsDoTransform(transform->handle.get(), source, all.data(), cmsUInt32Number(all.size()));
    } else if (isInk(encoding.model)) {
        printWithIdealInks(all, encoding.model);
    }
    if (isInk(encoding.model)) {
        std::ranges::for_each(all, [](Pixel& pixel) { pixel[3] = 255; });
    }
    if (pixels.hasAlphaChannel() && std::ranges::all_of(all, [](const Pixel& pixel) { return pixel[3] == 255; })) {
        pixels.reinterpretAsFormat(QImage::Format_RGBX8888);
    }
    return pixels;
}

} // namespace tinct
