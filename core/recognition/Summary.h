#pragma once

#include "core/recognition/Codebooks.h"

namespace tinct {

/// The length of the vector for one of the three summary vocabularies.
[[nodiscard]] constexpr int summarySize(CodebookId part)
{
    return 2 * specOf(part).words * specOf(part).dimensions;
}

/// A photo in 6 kB, for scoring whole libraries: for three cues, how its patches differ from their words in mean and
/// in variance (the Fisher vector of Perronnin et al. 2010), with the subject's patches counting most, at two bits a
/// value.
class Summary {
public:
    Summary() = default;
    Summary(const QImage& pixels, const Codebooks& codebooks);

    /// Takes the output of bytes(), or throws Error.
    explicit Summary(Bytes bytes);

    /// Writes a unit vector of summarySize() values.
    void unpack(CodebookId part, std::span<float> vector) const;

    [[nodiscard]] const Bytes& bytes() const { return m_bytes; }

private:
    Bytes m_bytes; ///< For each word of each part, a byte for the scale and then the values, four to a byte.
};

} // namespace tinct
