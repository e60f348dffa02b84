#include "core/color/ColorNames.h"

#include "core/base/Files.h"
#include "core/base/Installation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tinct {
namespace {

constexpr std::string_view magic = "TINCTCN1";

struct Term {
    const char* text;
    Rgb typical;
};

constexpr std::array<Term, colorNameCount> basicTerms{{
    {"black", {16, 16, 16}},
    {"brown", {120, 76, 40}},
    {"blue", {40, 96, 200}},
    {"gray", {128, 128, 128}},
    {"green", {64, 144, 56}},
    {"orange", {240, 128, 24}},
    {"pink", {244, 140, 184}},
    {"purple", {120, 56, 160}},
    {"red", {200, 28, 32}},
    {"white", {244, 244, 244}},
    {"yellow", {244, 216, 40}},
}};

} // namespace

QString toText(ColorName name)
{
    return basicTerms[static_cast<std::size_t>(name)].text;
}

std::optional<ColorName> colorNameFrom(QStringView text)
{
    const QString wanted = text.toString().toLower().replace("grey", "gray").replace("violet", "purple");
    const auto found = std::ranges::find_if(basicTerms, [&](const Term& term) { return wanted == term.text; });
    return found == basicTerms.end() ? std::nullopt : std::optional(static_cast<ColorName>(found - basicTerms.begin()));
}

Rgb typicalColor(ColorName name)
{
    return basicTerms[static_cast<std::size_t>(name)].typical;
}

std::array<float, ColorNames::termCount> ColorNames::termsOf(Rgb color)
{
    // Chroma is compressed, because names change fastest near the gray axis.
    constexpr float chromaKnee = 20;
    const Lab lab = toLab(color);
    const float chromaScale = 1 / (chromaKnee + chroma(lab) * 0.8F);
    const float x = lab.l / 50 - 1;
    const float y = lab.a * chromaScale;
    const float z = lab.b * chromaScale;

    std::array<float, termCount> terms{};
    std::size_t next = 0;
    float xPower = 1;
    for (int i = 0; i <= degree; ++i, xPower *= x) {
        float xyPower = xPower;
        for (int j = i; j <= degree; ++j, xyPower *= y) {
            float term = xyPower;
            for (int k = j; k <= degree; ++k, term *= z) {
                terms[next++] = term;
            }
        }
    }
    return terms;
}

ColorNames::ColorNames(std::span<const float> weights)
    : m_weights(weights.begin(), weights.end())
{
}

ColorNames ColorNames::read(ByteView bytes)
{
    ByteReader reader(bytes, "The color names");
    reader.expectMagic(magic);
    const auto weights = reader.getArray<float>();
    reader.require(std::ssize(weights) == std::ptrdiff_t{colorNameCount} * termCount);
    reader.require(std::ranges::all_of(weights, [](float weight) { return std::abs(weight) < 1e6F; }));
    return ColorNames(weights);
}

const ColorNames& ColorNames::builtIn()
{
    static const ColorNames names = read(mapFile(resourcePath("color-names.bin")).view());
    return names;
}

NameProbabilities ColorNames::probabilities(Rgb color) const
{
    const auto terms = termsOf(color);
    NameProbabilities values{};
    for (std::size_t name = 0; name < values.size(); ++name) {
        values[name] = std::transform_reduce(terms.begin(), terms.end(), &m_weights[name * termCount], 0.0F);
    }
    const float largest = std::ranges::max(values);
    float sum = 0;
    for (float& value : values) {
        value = std::exp(value - largest);
        sum += value;
    }
    for (float& value : values) {
        value /= sum;
    }
    return values;
}

ColorName ColorNames::nameOf(Rgb color) const
{
    const NameProbabilities values = probabilities(color);
    return static_cast<ColorName>(std::ranges::max_element(values) - values.begin());
}

Bytes ColorNames::bytes() const
{
    ByteWriter writer;
    writer.putMagic(magic);
    writer.putArray(m_weights);
    return writer.take();
}

} // namespace tinct
