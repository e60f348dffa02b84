#include "core/search/Families.h"

#include <algorithm>
#include <unordered_map>

namespace tinct {
namespace {

constexpr float smallestInset = 0.15F; ///< A logo covers less of a photo, and does not make the photo its edit.

/// A PhotoLink between places in the list of contents.
struct Edge {
    std::uint32_t inner;
    std::uint32_t outer;
    LinkKind kind;
    int strength;
    float share;
};

/// Strongest first.
std::vector<Edge> edgesAmong(std::span<const LinkedContent> contents, std::span<const PhotoLink> links)
{
    std::unordered_map<ContentId, std::uint32_t> places;
    for (const LinkedContent& content : contents) {
        places.emplace(content.id, places.size());
    }
    std::vector<Edge> edges;
    edges.reserve(links.size());
    for (const PhotoLink& link : links) {
        if (places.contains(link.inner) && places.contains(link.outer)) {
            edges.push_back({places[link.inner], places[link.outer], link.kind, link.strength, link.share});
        }
    }
    std::ranges::sort(edges, std::greater(), [&](const Edge& edge) {
        return std::tie(edge.strength, contents[edge.inner].hash, contents[edge.outer].hash);
    });
    return edges;
}

/// Disjoint sets that refuse to join what the user or the cameras' clocks keep apart.
class Clusters {
public:
    enum Clocks { Heeded, Ignored };

    explicit Clusters(std::span<const LinkedContent> contents)
    {
        m_nodes.reserve(contents.size());
        for (const LinkedContent& content : contents) {
            m_nodes.push_back({m_nodes.size(), content.captured, content.sides});
        }
    }

    std::size_t of(std::size_t content)
    {
        while (m_nodes[content].parent != content) {
            content = m_nodes[content].parent = m_nodes[m_nodes[content].parent].parent;
        }
        return content;
    }

    /// The cluster of each content, as things stand.
    std::vector<std::size_t> all()
    {
        std::vector<std::size_t> clusters(m_nodes.size());
        for (std::size_t content = 0; content < clusters.size(); ++content) {
            clusters[content] = of(content);
        }
        return clusters;
    }

    /// Returns whether two clusters became one.
    bool join(const Edge& edge, Clocks clocks = Heeded)
    {
        Node& kept = m_nodes[of(edge.outer)];
        Node& added = m_nodes[of(edge.inner)];
        const auto isOpposed = [&](const Sides::value_type& side) {
            return kept.sides.contains(side.first) && kept.sides[side.first] != side.second;
        };
        if (&kept == &added || std::ranges::any_of(added.sides, isOpposed)
            || (clocks == Heeded && areDifferentMoments(kept.captured, added.captured))) {
            return false;
        }
        added.parent = kept.parent;
        kept.sides.merge(added.sides);
        kept.captured = std::max(kept.captured, added.captured); // A time beats none, and a fraction beats none.
        return true;
    }

private:
    struct Node {
        std::size_t parent;
        QDateTime captured;
        Sides sides;
    };

    std::vector<Node> m_nodes;
};

/// Makes trees of frames, which are the clusters of whole-picture copies and edits: each gets one source at most.
class FrameTrees {
public:
    FrameTrees(Clusters& clusters, std::span<const Edge> edges)
        : m_clusters(clusters)
        , m_frames(clusters.all())
        , m_hasSource(m_frames.size())
    {
        for (const Edge& edge : edges) {
            if (edge.kind == LinkKind::Inset) {
                std::vector<Edge>& insets = m_insets[m_frames[edge.outer]];
                if (insets.empty()) {
                    m_framings.push_back(m_frames[edge.outer]);
                }
                insets.push_back(edge);
            } else if (edge.kind == LinkKind::Crop) {
                m_crops.push_back(edge);
            }
        }
    }

    /// A crop also fits every picture that its original was set into, so those are its last resort.
    void grow()
    {
        for (const Edge& crop : m_crops) {
            if (!m_insets.contains(m_frames[crop.outer])) {
                attach(crop.inner, crop);
            }
        }
        attachFramings();
        for (const Edge& crop : m_crops) {
            attach(crop.inner, crop);
        }
    }

    [[nodiscard]] bool isWhole(std::size_t content) const { return !m_hasSource[m_frames[content]]; }

private:
    void attach(std::size_t derived, const Edge& edge)
    {
        if (isWhole(derived) && m_clusters.join(edge)) {
            m_hasSource[m_frames[derived]] = true;
        }
    }

    /// A screenshot of a bordered photo holds two pictures, which are one family once the border has been attached.
    void attachFramings()
    {
        for (int depth = 0; depth < 2; ++depth) {
            for (const std::size_t frame : m_framings) {
                const std::vector<Edge>& insets = m_insets[frame];
                const Edge& main = insets.front();
                const auto isOfMain = [&](const Edge& inset) {
                    return m_clusters.of(inset.inner) == m_clusters.of(main.inner);
                };
                const auto isLarge = [](const Edge& inset) { return inset.share >= smallestInset; };
                if (std::ranges::all_of(insets, isOfMain) && std::ranges::any_of(insets, isLarge)) {
                    attach(main.outer, main);
                }
            }
        }
    }

    Clusters& m_clusters;
    std::vector<std::size_t> m_frames; ///< For each content.
    std::vector<bool> m_hasSource;     ///< For each frame.
    std::map<std::size_t, std::vector<Edge>> m_insets;
    std::vector<std::size_t> m_framings; ///< The frames that have insets, by their strongest.
    std::vector<Edge> m_crops;
};

} // namespace

std::vector<Kin> findFamilies(std::span<const LinkedContent> contents, std::span<const PhotoLink> links)
{
    const std::vector<Edge> edges = edgesAmong(contents, links);
    Clusters clusters(contents);
    const auto joinAll = [&](LinkKind kind, Clusters::Clocks clocks) {
        for (const Edge& edge : edges) {
            if (edge.kind == kind) {
                clusters.join(edge, clocks);
            }
        }
        return clusters.all();
    };

    joinAll(LinkKind::SamePixels, Clusters::Ignored); // Someone has corrected the date.
    const std::vector<std::size_t> versions = joinAll(LinkKind::Copy, Clusters::Heeded);
    joinAll(LinkKind::Damaged, Clusters::Ignored);
    joinAll(LinkKind::FewBytesApart, Clusters::Ignored);
    joinAll(LinkKind::SameFrame, Clusters::Heeded);
    FrameTrees trees(clusters, edges);
    trees.grow();
    const std::vector<std::size_t> families = clusters.all();
    const std::vector<std::size_t> exposures = joinAll(LinkKind::RawPair, Clusters::Ignored);
    const std::vector<std::size_t> series = joinAll(LinkKind::SimilarShot, Clusters::Ignored);

    std::vector<Kin> kin;
    kin.reserve(contents.size());
    for (std::size_t content = 0; content < contents.size(); ++content) {
        kin.push_back(
            {families[content], versions[content], trees.isWhole(content), exposures[content], series[content]});
    }
    for (const Edge& edge : edges) {
        kin[edge.inner].isCutShort |= edge.kind == LinkKind::Damaged;
        kin[edge.inner].mayBeDamaged |= edge.kind == LinkKind::FewBytesApart;
        kin[edge.outer].mayBeDamaged |= edge.kind == LinkKind::FewBytesApart;
    }
    return kin;
}

} // namespace tinct
