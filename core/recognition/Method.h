#pragma once

#include <QString>

#include <array>
#include <optional>

namespace tinct {

/// How categories are learned. The sections are those of van de Weijer and Khan, "Fusing Color and Shape for
/// Bag-of-Words based Object Recognition".
enum class Method : std::uint8_t {
    Best,          ///< Summaries, in the mix of cues that cross-validates best. It goes beyond the paper.
    Shape,         ///< Shape words alone.
    Color,         ///< Color words alone.
    Early,         ///< One vocabulary for both cues (section 3).
    Late,          ///< A histogram for each cue, weighted (section 3).
    Product,       ///< Every shape word with every color word (section 3).
    Attention,     ///< Shape words, weighted by how well their color suits each category (section 4).
    Portmanteau,   ///< The product vocabulary, compressed by DITC (section 5).
    KernelProduct, ///< The product of the shape and color kernels (section 1).
    Mkl,           ///< All of the paper's kernels, with learned weights (section 6).
};

inline constexpr std::array allMethods{Method::Best,          Method::Shape,   Method::Color,     Method::Early,
                                       Method::Late,          Method::Product, Method::Attention, Method::Portmanteau,
                                       Method::KernelProduct, Method::Mkl};

/// The name that commands take.
[[nodiscard]] QString toText(Method method);
[[nodiscard]] std::optional<Method> methodFrom(QStringView text);

/// The name that the window shows.
[[nodiscard]] QString titleOf(Method method);

} // namespace tinct
