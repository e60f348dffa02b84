#pragma once

#include "core/base/Ids.h"

#include <bit>
#include <cstddef>
#include <vector>

namespace tinct {

/// A bit for each content id.
class ContentSet {
public:
    [[nodiscard]] bool contains(ContentId content) const
    {
        return wordOf(content) < m_words.size() && (m_words[wordOf(content)] & bitOf(content)) != 0;
    }

    void insert(ContentId content)
    {
        if (wordOf(content) >= m_words.size()) {
            m_words.resize(wordOf(content) + 1);
        }
        m_words[wordOf(content)] |= bitOf(content);
    }

    void erase(ContentId content)
    {
        if (contains(content)) {
            m_words[wordOf(content)] &= ~bitOf(content);
        }
    }

    void intersect(const ContentSet& other)
    {
        m_words.resize(other.m_words.size());
        for (std::size_t word = 0; word < m_words.size(); ++word) {
            m_words[word] &= other.m_words[word];
        }
    }

    /// In rising order.
    [[nodiscard]] std::vector<ContentId> toVector() const
    {
        std::vector<ContentId> contents;
        for (std::size_t word = 0; word < m_words.size(); ++word) {
            for (std::uint64_t bits = m_words[word]; bits != 0; bits &= bits - 1) {
                contents.push_back(static_cast<ContentId>(word * 64 + std::countr_zero(bits)));
            }
        }
        return contents;
    }

private:
    static std::size_t wordOf(ContentId content) { return static_cast<std::size_t>(content) / 64; }
    static std::uint64_t bitOf(ContentId content) { return std::uint64_t{1} << static_cast<std::size_t>(content) % 64; }

    std::vector<std::uint64_t> m_words;
};

} // namespace tinct
