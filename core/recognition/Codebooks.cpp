#include "core/recognition/Codebooks.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Installation.h"
#include "core/base/Parallel.h"
#include "core/color/PixelSample.h"
#include "core/imaging/Thumbnail.h"
#include "core/numeric/Stacking.h"

#include <random>

namespace tinct {
namespace {

constexpr std::string_view magic = "TINCTRV1";
constexpr std::size_t cueCount = 5;
constexpr std::size_t mostPhotos = 2000;

/// Vivid patches are favored: they are rare in everyday photos, yet they are what tells categories apart.
std::vector<Patch> samplePatches(const QImage& pixels, std::uint32_t seed)
{
    constexpr int attempts = 200;
    constexpr float dullWeight = 5;
    constexpr float vividChroma = 40;
    const std::vector<Patch> patches = patchesOf(pixels.size(), PatchDensity::Dense);
    std::mt19937 random(seed);
    std::vector<Patch> chosen;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const Patch& patch = patches[random() % patches.size()];
        const QPointF center = patch.area.center();
        const Pixel& pixel = pixelRow(
            pixels, static_cast<int>(center.y() * pixels.height()))[static_cast<int>(center.x() * pixels.width())];
        if (static_cast<float>(random() % 1000) < 1000 * (chroma(toLab(pixel.color)) + dullWeight) / vividChroma) {
            chosen.push_back(patch);
        }
    }
    return chosen;
}

} // namespace

Codebooks::Codebooks(std::size_t photoCount, const PhotoSource& photo, const Job& job)
{
    const std::size_t count = std::min(photoCount, mostPhotos);
    std::array<std::vector<Matrix>, cueCount> samples;
    samples.fill(std::vector<Matrix>(count));
    parallelFor(count, job, QObject::tr("Reading photos"), [&](std::size_t index) {
        const QImage pixels = photo(index * photoCount / count);
        if (pixels.isNull()) {
            return;
        }
        const DensePicture picture(decodeThumbnail(encodeThumbnail(pixels)), true);
        const auto patches = samplePatches(picture.pixels(), index);
        for (std::size_t cue = 0; cue < cueCount; ++cue) {
            samples[cue][index] = picture.describe(static_cast<Cue>(cue), patches);
        }
    });
    for (const CodebookSpec& spec : codebookSpecs) {
        const Matrix descriptors = stacked(samples[static_cast<std::size_t>(spec.cue)], descriptorSize(spec.cue));
        if (descriptors.rows() == 0) {
            throw Error(QObject::tr("There are no readable photos to learn from."));
        }
        m_codebooks.emplace_back(spec, descriptors, job);
    }
}

Codebooks::Codebooks(ByteView bytes)
{
    ByteReader reader(bytes, "The vocabulary for categories");
    reader.expectMagic(magic);
    for (const CodebookSpec& spec : codebookSpecs) {
        m_codebooks.emplace_back(spec, reader);
    }
}

const Codebooks& Codebooks::builtIn()
{
    static const Codebooks codebooks(mapFile(resourcePath("categories.bin")).view());
    return codebooks;
}

std::uint64_t Codebooks::fingerprint() const
{
    return hashOf(bytes()).low;
}

Bytes Codebooks::bytes() const
{
    ByteWriter writer;
    writer.putMagic(magic);
    for (const Codebook& codebook : m_codebooks) {
        codebook.write(writer);
    }
    return writer.take();
}

} // namespace tinct
