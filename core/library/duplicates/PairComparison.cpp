#include "core/library/duplicates/PairComparison.h"

#include "core/catalog/Links.h"
#include "core/catalog/Storage.h"
#include "core/library/searching/ExampleRanking.h"
#include "core/search/CloseLook.h"
#include "core/search/Kinship.h"
#include "core/search/Pages.h"
#include "core/search/PixelComparison.h"
#include "core/search/Retakes.h"
#include "core/search/Seams.h"

#include <algorithm>

namespace tinct {
namespace {

constexpr double wholeShare = 0.97;       ///< A picture that covers this much of another has the same frame.
constexpr double siblingBytes = 0.1;      ///< Two frames of a burst, or two filled-in forms, differ in size by less.
constexpr float sameExposureShift = 2.0F; ///< In levels: what resampling and compression do to the colors.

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

class Comparison {
public:
    Comparison(Library& library, catalog::StoredPicture first, catalog::StoredPicture second, const Job& job)
        : m_library(library)
        , m_job(job)
        , m_first(library, std::move(first))
        , m_second(library, std::move(second))
        , m_alignment(align(m_first.features, m_second.features,
                            matchFeatures(m_first.features, m_second.features, FeatureModel::builtIn())))
    {
    }

    std::optional<PhotoLink> link(Scrutiny scrutiny)
    {
        const PhotoInfo& first = m_first.stored.info;
        const PhotoInfo& second = m_second.stored.info;
        const bool areOfASeries = scrutiny == Scrutiny::InCrowd && haveSameSize() && first.format == second.format;
        const bool areTwoMoments =
            (areOfASeries || areDifferentMoments(first.captured, second.captured)) && !haveSamePixels();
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
        if (!haveSameSize() || m_first.features != m_second.features) {
            return false;
        }
        const Bytes thumbnail = thumbnails.get(m_first.stored.id); // It is empty if it has been lost.
        return !thumbnail.empty() && thumbnail == thumbnails.get(m_second.stored.id);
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
        return isRetake(m_alignment, m_first.features, m_second.features) ? std::optional(linkOf(LinkKind::SimilarShot))
                                                                          : std::nullopt;
    }

    Library& m_library;
    const Job& m_job;
    Subject m_first;
    Subject m_second;
    Alignment m_alignment;
};

} // namespace

std::optional<PhotoLink> compareContents(Library& library, ContentId first, ContentId second, Scrutiny scrutiny,
                                         const Job& job)
{
    std::optional<catalog::StoredPicture> one = catalog::storedPicture(*library.storage().read(), first);
    std::optional<catalog::StoredPicture> other = catalog::storedPicture(*library.storage().read(), second);
    if (!one || !other) {
        return std::nullopt;
    }
    if (other->hash < one->hash) {
        std::swap(one, other);
    }
    return Comparison(library, std::move(*one), std::move(*other), job).link(scrutiny);
}

} // namespace tinct
