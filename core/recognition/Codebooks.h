#pragma once

#include "core/color/PaletteLearning.h"
#include "core/recognition/Codebook.h"

namespace tinct {

/// What each codebook is for. The first three make a Summary, and the others the paper's visual words.
enum class CodebookId { SummaryOpponent, SummaryShape, SummaryColor, Shape, Color, Early, CoarseShape, CoarseColor };

constexpr int summaryPartCount = 3;

inline constexpr std::array<CodebookSpec, 8> codebookSpecs{{
    {Cue::OpponentShape, 96, 64, 0.25F},
    {Cue::Shape, 32, 64, 0.25F},
    {Cue::ColorLayout, 64, 48, 0.25F},
    {Cue::Shape, 1024, 32, 0.1F},
    {Cue::Color, 512, 32, 0},
    {Cue::ShapeAndColor, 2048, 32, 0},
    {Cue::Shape, 256, 32, 0.1F},
    {Cue::Color, 24, 32, 0},
}};

[[nodiscard]] constexpr const CodebookSpec& specOf(CodebookId vocabulary)
{
    return codebookSpecs[static_cast<std::size_t>(vocabulary)];
}

/// All vocabularies. They come from everyday photos, not from any category, so a photo's features never go stale.
class Codebooks {
public:
    /// Learns from up to 2,000 evenly spaced photos. Throws Error if there is none.
    Codebooks(std::size_t photoCount, const PhotoSource& photo, const Job& job);

    /// Reads the output of bytes(), or throws Error.
    explicit Codebooks(ByteView bytes);

    /// The vocabularies that ship with Tinct.
    [[nodiscard]] static const Codebooks& builtIn();

    [[nodiscard]] const Codebook& operator[](CodebookId vocabulary) const
    {
        return m_codebooks[static_cast<std::size_t>(vocabulary)];
    }

    /// Differs between vocabularies whose features cannot be mixed.
    [[nodiscard]] std::uint64_t fingerprint() const;

    [[nodiscard]] Bytes bytes() const;

private:
    std::vector<Codebook> m_codebooks;
};

} // namespace tinct
