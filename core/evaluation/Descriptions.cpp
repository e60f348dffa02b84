#include "core/evaluation/Descriptions.h"

#include "core/base/Parallel.h"
#include "core/evaluation/Gist.h"
#include "core/evaluation/OpponentSift.h"
#include "core/evaluation/WordModel.h"
#include "core/features/Descriptors.h"

#include <QObject>

namespace tinct::evaluation {
namespace {

void describeLocally(const QImage& pixels, const Describers& describers, std::size_t index, Descriptions& all)
{
    const Descriptors found = describePicture(pixels, Palette::builtIn(), {}, Exposure::AsShot);
    all.sift[index] = describers.sift->encode(found.shapes, found.colors);
    if (describers.large != nullptr) {
        all.large[index] = describers.large->encode(found.shapes);
    }
    if (describers.opponent != nullptr) {
        all.opponent[index] = describers.opponent->encode(describeOpponentSift(workingPicture(pixels), found.regions));
    }
}

} // namespace

Descriptions describe(std::span<const LabelledPhoto> photos, const Describers& describers, const Observer& observer)
{
    const std::vector<CodedFeatures> none(photos.size());
    Descriptions all{{}, Vectors(photos.size()), none, none, none};
    for (const ColorCodebook& codebook : describers.codebooks) {
        all.histograms.emplace_back(photos.size(), ColorHistogram(codebook.colors.size()));
    }
    parallelFor(photos.size(), observer.job, QObject::tr("Describing photos"), [&](std::size_t index) {
        const QImage pixels = pixelsOf(photos[index], observer);
        if (pixels.isNull()) {
            return;
        }
        const PixelSample sample = samplePixels(pixels);
        for (std::size_t codebook = 0; codebook < describers.codebooks.size(); ++codebook) {
            all.histograms[codebook][index] = describers.codebooks[codebook].count(sample);
        }
        if (describers.wantsGist) {
            all.gists[index] = colorGist(pixels);
        }
        if (describers.sift != nullptr) {
            describeLocally(pixels, describers, index, all);
        }
    });
    return all;
}

} // namespace tinct::evaluation
