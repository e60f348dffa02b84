#include "core/imaging/Profiles.h"

#include "core/imaging/Owned.h"

#include <lcms2.h>

#include <algorithm>
#include <cmath>

namespace tinct {
namespace {

using Curve = Owned<cmsToneCurve, cmsFreeToneCurve>;

/// Saves a profile and closes it.
Bytes serialized(cmsHPROFILE handle)
{
    const Owned<void, cmsCloseProfile> profile(handle);
    cmsUInt32Number size = 0;
    if (!profile || !cmsSaveProfileToMem(handle, nullptr, &size)) {
        return {};
    }
    Bytes bytes(size);
    cmsSaveProfileToMem(handle, bytes.data(), &size);
    return bytes;
}

Bytes rgbProfile(const Chromaticities& xy, const Curve& curve, const QString& name)
{
    const cmsCIExyY white{xy[0], xy[1], 1};
    const cmsCIExyYTRIPLE primaries{{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    const std::array curves{curve.get(), curve.get(), curve.get()};
    cmsHPROFILE profile = curve ? cmsCreateRGBProfile(&white, &primaries, curves.data()) : nullptr;
    if (profile != nullptr) {
        const Owned<cmsMLU, cmsMLUfree> description(cmsMLUalloc(nullptr, 1));
        cmsMLUsetASCII(description.get(), "en", "US", name.toLatin1().constData());
        cmsWriteTag(profile, cmsSigProfileDescriptionTag, description.get());
    }
    return serialized(profile);
}

/// H.273, table 2.
Chromaticities codedChromaticities(int primaries)
{
    switch (primaries) {
    case 5: // BT.601, 625 lines
        return {0.3127, 0.3290, 0.64, 0.33, 0.29, 0.60, 0.15, 0.06};
    case 6: // BT.601, 525 lines
    case 7:
        return {0.3127, 0.3290, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070};
    case 9: // BT.2020
        return {0.3127, 0.3290, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046};
    case 11: // DCI P3
        return {0.314, 0.351, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060};
    case 12: // Display P3
        return {0.3127, 0.3290, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060};
    default:
        return srgbChromaticities;
    }
}

/// The perceptual quantizer of BT.2100, table 4.
double pqNits(double signal)
{
    const double root = std::pow(signal, 1 / 78.84375);
    return 10000 * std::pow(std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125);
}

/// Hybrid log-gamma on the reference display of 1000 nits: BT.2100, table 5.
double hlgNits(double signal)
{
    const double scene =
        signal <= 0.5 ? signal * signal / 3 : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return 1000 * std::pow(scene, 1.2);
}

/// Keeps shadows and midtones as they are, and rolls highlights off toward white.
Curve toneMappedCurve(double (*nitsOf)(double))
{
    constexpr double paperWhiteNits = 203; // BT.2408
    constexpr double knee = 0.75;
    std::array<std::uint16_t, 1024> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
        const double light = nitsOf(double(i) / (table.size() - 1)) / paperWhiteNits;
        const double mapped = light <= knee ? light : knee + (1 - knee) * std::tanh((light - knee) / (1 - knee));
        table[i] = static_cast<std::uint16_t>(std::lround(65535 * mapped));
    }
    return Curve(cmsBuildTabulatedToneCurve16(nullptr, table.size(), table.data()));
}

/// H.273, table 3. Like browsers, we show the video curves (BT.709 and its twins) as sRGB.
Curve codedCurve(int transfer)
{
    constexpr std::array srgb{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    switch (transfer) {
    case 4:
        return Curve(cmsBuildGamma(nullptr, 2.2));
    case 5:
        return Curve(cmsBuildGamma(nullptr, 2.8));
    case 8:
        return Curve(cmsBuildGamma(nullptr, 1.0));
    case 16:
        return toneMappedCurve(pqNits);
    case 17:
        return Curve(cmsBuildGamma(nullptr, 2.6));
    case 18:
        return toneMappedCurve(hlgNits);
    default:
        return Curve(cmsBuildParametricToneCurve(nullptr, 4, srgb.data()));
    }
}

} // namespace

Bytes gammaProfile(const Chromaticities& chromaticities, double gamma)
{
    // Writers that know only gamma say 2.2 when they mean sRGB.
    constexpr int srgbTransfer = 13;
    const bool meansSrgb = std::abs(gamma - 2.2) < 0.05;
    return rgbProfile(chromaticities, meansSrgb ? codedCurve(srgbTransfer) : Curve(cmsBuildGamma(nullptr, gamma)),
                      QStringLiteral("Gamma %1").arg(gamma, 0, 'f', 1));
}

Bytes adobeRgbProfile()
{
    return rgbProfile({0.3127, 0.3290, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06}, Curve(cmsBuildGamma(nullptr, 563.0 / 256)),
                      "Adobe RGB");
}

Bytes codedProfile(int primaries, int transfer)
{
    const QString gamut = primaries == 9 ? "BT.2020" : primaries == 11 || primaries == 12 ? "P3" : "Video";
    const bool isHdr = transfer == 16 || transfer == 18;
    return rgbProfile(codedChromaticities(primaries), codedCurve(transfer), isHdr ? gamut + " HDR" : gamut);
}

ByteView profileWithoutHeader(ByteView profile)
{
    constexpr std::size_t headerBytes = 128;
    return profile.size() > headerBytes ? profile.subspan(headerBytes) : profile;
}

QString profileName(ByteView profile)
{
    const Owned<void, cmsCloseProfile> handle(cmsOpenProfileFromMem(profile.data(), cmsUInt32Number(profile.size())));
    std::array<char, 80> name{};
    if (handle) {
        cmsGetProfileInfoASCII(handle.get(), cmsInfoDescription, "en", "US", name.data(), name.size());
    }
    return QString::fromLatin1(name.data()).simplified();
}

} // namespace tinct
