#include "core/color/WholeLab.h"

#include "core/color/LabConstants.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/color/WholeLab.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tinct::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t batch = 256;
using Floats = hn::CappedTag<float, batch>;
using Integers = hn::RebindToSigned<Floats>;

/// A third of a float's bits is a guess at its cube root. Newton's method then refines the inverse, without dividing.
HWY_INLINE hn::Vec<Floats> cubeRoot(hn::Vec<Floats> value)
{
    const Floats d;
    const auto third = hn::Set(d, 1.0F / 3);
    const auto thirdOfBits =
        hn::ConvertTo(Integers(), hn::Mul(hn::ConvertTo(d, hn::BitCast(Integers(), value)), third));
    auto inverse = hn::BitCast(d, hn::Sub(hn::Set(Integers(), 0x54A2'FA8C), thirdOfBits));
    for (int step = 0; step < 3; ++step) {
        const auto error = hn::NegMulAdd(hn::Mul(value, inverse), hn::Mul(inverse, inverse), hn::Set(d, 1));
        inverse = hn::MulAdd(hn::Mul(inverse, third), error, inverse);
    }
    return hn::Mul(value, hn::Mul(inverse, inverse));
}

HWY_INLINE hn::Vec<Floats> compressed(const float* linear, const std::array<float, 3>& weights, float white)
{
    using cie::knee;
    const Floats d;
    auto ratio = hn::Zero(d);
    for (std::size_t channel = 0; channel < 3; ++channel) {
        ratio = hn::MulAdd(hn::LoadU(d, linear + channel * batch), hn::Set(d, weights[channel] / white), ratio);
    }
    const auto lowest = hn::Set(d, knee * knee * knee);
    return hn::IfThenElse(hn::Gt(ratio, lowest), cubeRoot(hn::Max(ratio, lowest)),
                          hn::MulAdd(ratio, hn::Set(d, 1 / (3 * knee * knee)), hn::Set(d, 4.0F / 29)));
}

/// `linear` holds a batch of each channel. Gives -1 where toLab(), whose last bits differ, might round otherwise.
void roundBatch(const float* linear, WholeLab* wholes)
{
    const Floats d;
    for (std::size_t i = 0; i < batch; i += hn::Lanes(d)) {
        const auto x = compressed(linear + i, cie::toX, cie::whiteX);
        const auto y = compressed(linear + i, cie::toY, 1);
        const auto z = compressed(linear + i, cie::toZ, cie::whiteZ);
        auto whole = hn::Zero(Integers());
        auto worst = hn::Zero(d);
        for (const auto value : {hn::MulAdd(y, hn::Set(d, 116), hn::Set(d, -16)),
                                 hn::MulAdd(hn::Sub(x, y), hn::Set(d, 500), hn::Set(d, 128)),
                                 hn::MulAdd(hn::Sub(y, z), hn::Set(d, 200), hn::Set(d, 128))}) {
            const auto nearest = hn::NearestInt(value);
            whole = hn::Or(hn::ShiftLeft<8>(whole), nearest);
            worst = hn::Max(worst, hn::Abs(hn::Sub(value, hn::ConvertTo(d, nearest))));
        }
        const auto isDoubtful = hn::RebindMask(Integers(), hn::Gt(worst, hn::Set(d, 0.4995F)));
        hn::StoreU(hn::Or(whole, hn::VecFromMask(Integers(), isDoubtful)), Integers(), wholes + i);
    }
}

} // namespace tinct::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tinct {
namespace {

HWY_EXPORT(roundBatch);

constexpr std::size_t batch = HWY_STATIC_DISPATCH(batch);

} // namespace

WholeLab toWholeLab(Lab color)
{
    return static_cast<WholeLab>(std::lrint(color.l) << 16 | (std::lrint(color.a) + 128) << 8
                                 | (std::lrint(color.b) + 128));
}

Lab fromWholeLab(WholeLab color)
{
    return {static_cast<float>(color >> 16), static_cast<float>((color >> 8 & 255) - 128),
            static_cast<float>((color & 255) - 128)};
}

void toWholeLab(std::span<const Rgb> colors, std::span<WholeLab> wholes)
{
    const std::array<float, 256>& levels = cie::linearLevels();
    std::array<float, 3 * batch> linear{};
    std::array<WholeLab, batch> rounded{};
    for (std::size_t first = 0; first < colors.size(); first += batch) {
        const auto some = colors.subspan(first, std::min(batch, colors.size() - first));
        for (std::size_t i = 0; i < some.size(); ++i) {
            linear[i] = levels[some[i].r];
            linear[i + batch] = levels[some[i].g];
            linear[i + 2 * batch] = levels[some[i].b];
        }
        HWY_DYNAMIC_DISPATCH(roundBatch)(linear.data(), rounded.data());
        for (std::size_t i = 0; i < some.size(); ++i) {
            wholes[first + i] = rounded[i] < 0 ? toWholeLab(toLab(some[i])) : rounded[i];
        }
    }
}

} // namespace tinct
#endif
