#pragma once

#include "core/recognition/Codebooks.h"

namespace tinct {

/// The visual words of one patch, in the vocabularies of the same names.
struct PatchWords {
    std::uint16_t shape = 0;
    std::uint16_t color = 0;
    std::uint16_t early = 0;
    std::uint16_t product = 0; ///< A CoarseShape word and a CoarseColor word (van de Weijer and Khan, equation 5).
};

constexpr int productWordCount = specOf(CodebookId::CoarseShape).words * specOf(CodebookId::CoarseColor).words;

/// A photo as a bag of words, from which all of the paper's methods start. It takes about 20 kB.
class PhotoWords {
public:
    PhotoWords() = default;
    PhotoWords(const QImage& pixels, const Codebooks& codebooks);

    /// Reads the output of bytes(), or throws Error.
    explicit PhotoWords(ByteView bytes);

    [[nodiscard]] std::span<const PatchWords> words() const { return m_words; }

    /// Where each of words() is.
    [[nodiscard]] std::vector<Patch> patches() const { return patchesOf(m_size, PatchDensity::Sparse); }

    [[nodiscard]] Bytes bytes() const;

private:
    QSize m_size;
    std::vector<PatchWords> m_words;
};

} // namespace tinct
