#include "core/recognition/PhotoWords.h"

namespace tinct {

PhotoWords::PhotoWords(const QImage& pixels, const Codebooks& codebooks)
    : m_size(pixels.size())
{
    const DensePicture picture(pixels, true);
    const std::vector<Patch> all = patches();
    const auto wordsIn = [&](CodebookId vocabulary) {
        return codebooks[vocabulary].wordsOf(codebooks[vocabulary].project(picture, all));
    };
    const auto shape = wordsIn(CodebookId::Shape);
    const auto color = wordsIn(CodebookId::Color);
    const auto early = wordsIn(CodebookId::Early);
    const auto coarseShape = wordsIn(CodebookId::CoarseShape);
    const auto coarseColor = wordsIn(CodebookId::CoarseColor);
    const auto narrow = [](std::uint32_t word) { return static_cast<std::uint16_t>(word); };
    m_words.reserve(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        m_words.push_back({narrow(shape[i]), narrow(color[i]), narrow(early[i]),
                           narrow(coarseShape[i] * specOf(CodebookId::CoarseColor).words + coarseColor[i])});
    }
}

PhotoWords::PhotoWords(ByteView bytes)
{
    ByteReader reader(bytes, "A photo's visual words");
    m_size = reader.get<QSize>();
    m_words = reader.getArray<PatchWords>();
    reader.require(!m_size.isEmpty() && m_words.size() == patches().size());
    reader.require(std::ranges::all_of(m_words, [](const PatchWords& patch) {
        return patch.shape < specOf(CodebookId::Shape).words && patch.color < specOf(CodebookId::Color).words
            && patch.early < specOf(CodebookId::Early).words && patch.product < productWordCount;
    }));
}

Bytes PhotoWords::bytes() const
{
    ByteWriter writer;
    writer.put(m_size);
    writer.putArray(m_words);
    return writer.take();
}

} // namespace tinct
