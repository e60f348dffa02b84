#include "core/color/ChosenColors.h"

#include "core/base/Error.h"
#include "core/color/ColorDescription.h"

#include <QColor>

#include <algorithm>
#include <cmath>

namespace tinct {
namespace {

/// CIE94, with lightness counting for less, since shade changes it across one colored thing.
float perceivedGap(Lab wanted, Lab other)
{
    const float strength = chroma(wanted);
    const float chromaGap = strength - chroma(other);
    const float planeGap = deltaE({0, wanted.a, wanted.b}, {0, other.a, other.b});
    const float hueGap = std::sqrt(std::max(0.0F, planeGap * planeGap - chromaGap * chromaGap));
    return std::hypot((wanted.l - other.l) / 1.5F, chromaGap / (1 + 0.045F * strength),
                      hueGap / (1 + 0.015F * strength));
}

/// How well each palette color passes for the chosen one, from 0 to 1.
std::vector<float> affinities(const ChosenColor& chosen, const Palette& palette)
{
    std::vector<float> values;
    const Lab wanted = toLab(chosen.color);
    // Pixels of the very color count in full, however far their palette color is from it.
    const float nearest = perceivedGap(wanted, palette.colors()[palette.indexOf(chosen.color)]);
    for (const Lab color : palette.colors()) {
        if (chosen.name) {
            const NameProbabilities names = ColorNames::builtIn().probabilities(toRgb(color));
            const float relative = names[static_cast<std::size_t>(*chosen.name)] / std::ranges::max(names);
            values.push_back(relative * relative);
        } else {
            constexpr float reach = 9;
            const float gap = std::max(0.0F, perceivedGap(wanted, color) - nearest) / reach;
            values.push_back(std::exp(-gap * gap));
        }
    }
    return values;
}

} // namespace

ChosenColor parseColor(const QString& text)
{
    const QString word = text.trimmed();
    if (const auto name = colorNameFrom(word)) {
        return {typicalColor(*name), 0, name};
    }
    for (const QColor& color : {QColor::fromString(word), QColor::fromString(QString('#' + word))}) {
        if (color.isValid() && color.alpha() == 255) {
            return {toRgb(color.rgb())};
        }
    }
    throw Error(QObject::tr("“%1” is not a color. Give a hex code such as #c0392b, or a name such as red.").arg(word));
}

std::vector<ChosenColor> parseChosenColors(const QString& text)
{
    std::vector<ChosenColor> colors;
    float rest = 1;
    for (const QString& item : text.split(',', Qt::SkipEmptyParts)) {
        ChosenColor& chosen = colors.emplace_back(parseColor(item.section(':', 0, 0)));
        if (item.contains(':')) {
            chosen.share = item.section(':', 1).remove('%').toFloat() / 100;
            if (!(chosen.share > 0 && chosen.share <= 1)) {
                throw Error(QObject::tr("The share in “%1” must be a percentage above 0, up to 100.").arg(item));
            }
            rest -= chosen.share;
        }
    }
    const auto open = static_cast<float>(std::ranges::count(colors, 0.0F, &ChosenColor::share));
    for (ChosenColor& chosen : colors) {
        chosen.share = chosen.share > 0 ? chosen.share : rest / open;
    }
    checkChosenColors(colors);
    return colors;
}

void checkChosenColors(std::span<const ChosenColor> colors)
{
    if (colors.empty() || colors.size() > ChosenColor::mostPerSearch) {
        throw Error(QObject::tr("Choose from one to %1 colors.").arg(ChosenColor::mostPerSearch));
    }
    float total = 0;
    for (const ChosenColor& chosen : colors) {
        total += chosen.share;
        if (!(chosen.share > 0.0001F) || total > 1.001F) {
            throw Error(QObject::tr("Each color needs a share, and the shares may add up to 100% at most."));
        }
    }
}

ColorWish::ColorWish(std::span<const ChosenColor> colors, const Palette& palette)
{
    checkChosenColors(colors);
    std::vector<std::vector<float>> all;
    for (const ChosenColor& chosen : colors) {
        all.push_back(affinities(chosen, palette));
        m_wanted.push_back({chosen.share, {}});
        m_totalShare += chosen.share;
    }
    for (int index = 0; index < palette.size(); ++index) {
        float claims = 0; // A pixel counts once, however many chosen colors it is near.
        for (const auto& values : all) {
            claims += values[index];
        }
        for (std::size_t chosen = 0; chosen < all.size(); ++chosen) {
            if (const float weight = all[chosen][index] / std::max(claims, 1.0F); weight > 0.02F) {
                m_wanted[chosen].neighbors.push_back({index, weight});
            }
        }
    }
}

float ColorWish::coverageOf(const Wanted& wanted, ByteView shares)
{
    float covered = 0;
    for (const auto [index, weight] : wanted.neighbors) {
        covered += weight * shareOf(shares[index]);
    }
    return covered;
}

float ColorWish::satisfaction(ByteView shares) const
{
    // Roots make a little of every color worth more than all of just one.
    float met = 0;
    float excess = 0;
    for (const Wanted& wanted : m_wanted) {
        const float covered = coverageOf(wanted, shares);
        met += std::sqrt(std::min(covered, wanted.share) * wanted.share);
        excess += std::max(0.0F, covered - wanted.share);
    }
    return met / m_totalShare * (1 - std::min(excess, 1.0F) / 3);
}

} // namespace tinct
