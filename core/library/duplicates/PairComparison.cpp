#include "core/library/duplicates/PairComparison.h"

#include "core/catalog/Links.h"
#include "core/catalog/Storage.h"
#include "core/library/searching/ExampleRanking.h"
#include "core/search/CloseLook.h"
#include "core/search/Difference.h"
#include "core/search/Kinship.h"
#include "core/search/PixelComparison.h"
#include "core/search/Seams.h"

#include <algorithm>
#include <numeric>

namespace tinct {
namespace {

constexpr double wholeShare = 0.97;       ///< A picture that covers this much of another has the same frame.
constexpr double siblingBytes = 0.1;      ///< Two frames of a burst, or two filled-in forms, differ in size by less.
constexpr double leastPaper = 0.35;       ///< Of a page, the share that is bare.
constexpr float sameExposureShift = 2.0F; ///< In levels: what resampling and compression do to the colors.

// Similar shots are retakes, which is more than sharing a landmark, a typeface or a watermark.
constexpr std::size_t fewestShotInliers = 25;
constexpr float leastSpread = 0.07F;

/// One of the two contents, with its thumbnail decoded at most once.
class Subject {
public:
    Subject(Library& library, catalog::StoredPicture picture)
        : stored(std::move(picture))
        , features(storedFeatures(library, stored.id))
        , m_library(library)
    {
        if (features.count() == 0) {
            features.size = stored.info.size;
        }
    }

    const QImage& thumbnail()
    {
        if (!m_thumbnail) {
            m_thumbnail = m_library.thumbnail(stored.id);
        }
        return *m_thumbnail;
    }

    [[nodiscard]] PictureEvidence evidence()
    {
        return {features, [this] { return thumbnail(); }};
    }

    /// Without pixels, nothing can pass for a copy or an edit.
    [[nodiscard]] PictureEvidence featuresAlone() const
    {
        return {features, [] { return QImage(); }};
    }

    [[nodiscard]] bool isRaw() const { return stored.info.format == "RAW"; }

    [[nodiscard]] ColorSignature colors() const
    {
        return ColorDescription::fromBytes(stored.colors, Palette::builtIn().size()).signature;
    }

    catalog::StoredPicture stored;
    LocalFeatures features;

private:
    Library& m_library;
    std::optional<QImage> m_thumbnail;
};

Alignment alignmentOf(const LocalFeatures& first, const LocalFeatures& second)
{
    return align(first, second, matchFeatures(first, second, FeatureModel::builtIn()));
}

/// The share of a picture that holds most of the inliers, whatever a few strays do.
float spreadOf(const Alignment& alignment, const LocalFeatures& features, std::uint16_t FeatureMatch::* side)
{
    const auto extent = [&](float Region::* axis, int length) {
        std::vector<float> values;
        for (const FeatureMatch& match : alignment.inliers) {
            values.push_back(features.regions[match.*side].unpacked().*axis);
        }
        std::ranges::sort(values);
        const std::size_t strays = values.size() / 8;
        return (values[values.size() - 1 - strays] - values[strays]) / static_cast<float>(length);
    };
    return extent(&Region::x, features.size.width()) * extent(&Region::y, features.size.height());
}

/// Whether much of a picture is one exact shade, as paper and windows are and photos are not.
bool isPage(const QImage& pixels)
{
    std::array<int, 256> counts{};
    for (int y = 0; y < pixels.height(); ++y) {
        const uchar* row = pixels.constScanLine(y);
        for (int x = 0; x < pixels.width(); ++x) {
            ++counts[row[4 * x + 1]];
        }
    }
    const auto commonest = std::ranges::max_element(counts) - counts.begin();
    const int near = std::reduce(counts.begin() + std::max<std::ptrdiff_t>(commonest - 2, 0),
                                 counts.begin() + std::min(commonest + 3, std::ssize(counts)));
    return near >= leastPaper * pixels.width() * pixels.height();
}

class Comparison {
public:
    Comparison(Library& library, catalog::StoredPicture first, catalog::StoredPicture second, const Job& job)
        : m_library(library)
        , m_job(job)
        , m_first(library, std::move(first))
        , m_second(library, std::move(second))
        , m_alignment(alignmentOf(m_first.features, m_second.features))
    {
    }

    std::optional<PhotoLink> link()
    {
        const PhotoInfo& first = m_first.stored.info;
        const PhotoInfo& second = m_second.stored.info;
        const bool areTwoMoments = areDifferentMoments(first.captured, second.captured) && !haveSamePixels();
        const Kinship kinship = kinshipBetween(areTwoMoments ? m_first.featuresAlone() : m_first.evidence(),
                                               areTwoMoments ? m_second.featuresAlone() : m_second.evidence(),
                                               m_alignment, colorSimilarity(m_first.colors(), m_second.colors()));
        if (m_first.isRaw() || m_second.isRaw()) { // Only its preview was seen, and nothing can stand in for it.
            const bool isOneMoment = first.captured.isValid() && second.captured.isValid() && !areTwoMoments;
            const bool isPair = kinship.relation <= (isOneMoment ? Relation::SameScene : Relation::Edit);
            return isPair && m_first.isRaw() != m_second.isRaw() ? linkOf(LinkKind::RawPair) : similarShot();
        }
        if (kinship.relation == Relation::Copy) {
            return linkOf(haveSamePixels() ? LinkKind::SamePixels
                          : filesDiffer()  ? LinkKind::SimilarShot
                                           : LinkKind::Copy);
        }
        return kinship.relation == Relation::Edit ? edit(kinship.placement) : similarShot();
    }

private:
    [[nodiscard]] PhotoLink linkOf(LinkKind kind) const
    {
        return {m_first.stored.id, m_second.stored.id, kind, static_cast<int>(m_alignment.inliers.size())};
    }

    [[nodiscard]] bool haveSamePixels() const
    {
        ThumbnailStore& thumbnails = m_library.storage().thumbnails();
        return haveSameSize() && m_first.features == m_second.features
            && thumbnails.get(m_first.stored.id) == thumbnails.get(m_second.stored.id);
    }

    [[nodiscard]] bool haveSameSize() const { return m_first.stored.info.size == m_second.stored.info.size; }

    [[nodiscard]] bool arePages() { return isPage(m_first.thumbnail()) && isPage(m_second.thumbnail()); }

    /// A file of each, online if possible.
    [[nodiscard]] std::optional<std::pair<Photo, Photo>> files() const
    {
        const std::vector<Photo> firsts = m_library.photosOf(m_first.stored.id);
        const std::vector<Photo> seconds = m_library.photosOf(m_second.stored.id);
        if (firsts.empty() || seconds.empty()) {
            return std::nullopt;
        }
        return std::pair(std::ranges::max(firsts, {}, &Photo::online), std::ranges::max(seconds, {}, &Photo::online));
    }

    /// Copying and editing seldom leave size, format and bytes all as they were, but the camera's next frame does.
    [[nodiscard]] bool areSiblings() const
    {
        const auto both =
            haveSameSize() && m_first.stored.info.format == m_second.stored.info.format ? files() : std::nullopt;
        return both
            && std::abs(both->first.bytes - both->second.bytes)
                   <= siblingBytes * static_cast<double>(both->first.bytes);
    }

    /// Only siblings and pages are worth reading the files for. Other copies get this look before they go to the trash.
    [[nodiscard]] bool filesDiffer()
    {
        const auto both = areSiblings() || arePages() ? files() : std::nullopt;
        if (!both || !both->first.online || !both->second.online) {
            return false;
        }
        try {
            const PictureFile one = m_library.readFile(both->first.path, closeLookOptions(), m_job);
            const PictureFile other = m_library.readFile(both->second.path, closeLookOptions(), m_job);
            return one.hash == both->first.hash && other.hash == both->second.hash
                && differInDetail(one.picture.pixels, other.picture.pixels);
        } catch (const Error&) {
            return false;
        }
    }

    /// Two forms or screenshots with other words on them, and two frames that a camera took within one second, differ
    /// in places as a photo differs from its marked copy.
    bool isNextPageOrFrame(const QTransform& placement)
    {
        const bool areDated = m_first.stored.info.captured.isValid() && m_second.stored.info.captured.isValid();
        if (!placement.isIdentity() || !haveSameSize() || !((areDated && areSiblings()) || arePages())) {
            return false;
        }
        const PixelAgreement agreement = comparePixels(m_first.thumbnail(), m_second.thumbnail(), placement);
        return agreement.colorShift <= sameExposureShift || (!areDated && !agreement.changed.empty());
    }

    /// A second shot, zoomed in from the same spot, fits the first like a crop. But it has the same pixel size, where
    /// cropping loses pixels, and the camera has exposed it anew.
    bool isZoomedShot(const QTransform& placement)
    {
        return (haveSameSize() || m_first.stored.info.size == m_second.stored.info.size.transposed())
            && comparePixels(m_first.thumbnail(), m_second.thumbnail(), placement).colorShift > sameExposureShift;
    }

    PhotoLink edit(const QTransform& placement)
    {
        const double area = std::abs(placement.determinant());
        const double share = std::min(area, 1 / area);
        if (share >= wholeShare) {
            return linkOf(isNextPageOrFrame(placement) ? LinkKind::SimilarShot : LinkKind::SameFrame);
        }
        const bool isInset = area < 1 ? hasSeamsAround(m_second.thumbnail(), placement)
                                      : hasSeamsAround(m_first.thumbnail(), placement.inverted());
        PhotoLink link = linkOf(isInset                   ? LinkKind::Inset
                                : isZoomedShot(placement) ? LinkKind::SimilarShot
                                                          : LinkKind::Crop);
        link.share = static_cast<float>(share);
        if (area > 1) {
            std::swap(link.inner, link.outer);
        }
        return link;
    }

    [[nodiscard]] std::optional<PhotoLink> similarShot() const
    {
        const bool isSimilar = showsSameScene(m_alignment) && m_alignment.inliers.size() >= fewestShotInliers
                            && spreadOf(m_alignment, m_first.features, &FeatureMatch::query) >= leastSpread
                            && spreadOf(m_alignment, m_second.features, &FeatureMatch::result) >= leastSpread;
        return isSimilar ? std::optional(linkOf(LinkKind::SimilarShot)) : std::nullopt;
    }

    Library& m_library;
    const Job& m_job;
    Subject m_first;
    Subject m_second;
    Alignment m_alignment;
};

} // namespace

std::optional<PhotoLink> compareContents(Library& library, ContentId first, ContentId second, const Job& job)
{
    std::optional<catalog::StoredPicture> one = catalog::storedPicture(*library.storage().read(), first);
    std::optional<catalog::StoredPicture> other = catalog::storedPicture(*library.storage().read(), second);
    if (!one || !other) {
        return std::nullopt;
    }
    if (other->hash < one->hash) {
        std::swap(one, other);
    }
    return Comparison(library, std::move(*one), std::move(*other), job).link();
}

QTransform placementOf(Library& library, ContentId first, ContentId second)
{
    const LocalFeatures one = storedFeatures(library, first);
    const LocalFeatures other = storedFeatures(library, second);
    const Alignment alignment = alignmentOf(one, other);
    const Kinship kinship = kinshipBetween({one, [&] { return library.thumbnail(first); }},
                                           {other, [&] { return library.thumbnail(second); }}, alignment, 0);
    if (kinship.relation == Relation::SameScene) {
        return betweenUnitSquares(alignment.transform, one.size, other.size);
    }
    return kinship.relation == Relation::Edit ? kinship.placement : QTransform();
}

QImage differenceBetween(Library& library, const Photo& first, const Photo& second, const Job& job)
{
    const auto pixelsOf = [&](const Photo& photo) {
        try {
            return library.readFile(photo.path, closeLookOptions(), job).picture.pixels;
        } catch (const Error&) {
            return library.thumbnail(photo.content);
        }
    };
    return differencePicture(pixelsOf(first), pixelsOf(second), placementOf(library, first.content, second.content));
}

} // namespace tinct
