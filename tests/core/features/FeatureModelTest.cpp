#include "core/base/Error.h"
#include "core/features/Descriptors.h"
#include "core/features/Sift.h"
#include "core/features/Training.h"
#include "tests/support/Mutations.h"
#include "tests/support/Scenes.h"
#include "tests/support/SimdTargets.h"

#include <QTest>

#include <random>
#include <set>

using namespace tinct;

namespace {

FeatureModel smallModel(std::uint32_t firstSeed)
{
    const auto photo = [=](std::size_t index) {
        return index == 1 ? QImage() : test::scene(firstSeed + index, {60, 45});
    };
    return trainFeatureModel(4, photo, Palette::builtIn(), {.cells = 2, .wordsPerCell = 8});
}

std::set<std::pair<Word, ShapeCode>> codesOf(const LocalFeatures& features, Word flip = 0)
{
    std::set<std::pair<Word, ShapeCode>> codes;
    for (std::size_t i = 0; i < features.count(); ++i) {
        codes.emplace(features.words[i] ^ flip, features.shapes[i]);
    }
    return codes;
}

double sharedPart(const std::set<std::pair<Word, ShapeCode>>& codes, const LocalFeatures& features)
{
    const auto count = std::ranges::count_if(codesOf(features), [&](const auto& code) { return codes.contains(code); });
    return static_cast<double>(count) / static_cast<double>(codes.size());
}

} // namespace

class FeatureModelTest : public QObject {
    Q_OBJECT

    const FeatureModel& m_model = FeatureModel::builtIn();

private slots:
    void featuresSurviveStorageAndFitTheirBudget()
    {
        const LocalFeatures features = m_model.extract(test::scene(1));

        const Bytes bytes = features.toBytes();

        QVERIFY(features.count() > 900);
        QVERIFY(bytes.size() < 25'000);
        QVERIFY(LocalFeatures::fromBytes(bytes) == features);
    }

    void flatPictureHasNoFeatures()
    {
        for (const QSize size : {QSize(1, 1), QSize(640, 480)}) {
            const LocalFeatures features = m_model.extract(test::flat(Qt::darkCyan, size));

            QCOMPARE(features.count(), 0U);
            QVERIFY(LocalFeatures::fromBytes(features.toBytes()) == features);
        }
    }

    void everyProcessorExtractsNearlyTheSameFeatures()
    {
        const QImage pixels = test::scene(2, {100, 75});
        const auto expected = codesOf(m_model.extract(pixels));

        test::forEachSimdTarget([&] { QVERIFY(sharedPart(expected, m_model.extract(pixels)) > 0.8); });
    }

    void mirrorImageHasTheOtherWordOfEachPairAndTheSameCodes()
    {
        Descriptors descriptors = describePicture(test::scene(3), Palette::builtIn());
        const LocalFeatures plain = m_model.encode(descriptors, 1);
        descriptors.shapes = mirroredDescriptors(descriptors.shapes);

        QVERIFY(sharedPart(codesOf(plain, 1), m_model.encode(descriptors, 1)) > 0.99);
    }

    void queryFindsNearlyAllThatWasStored()
    {
        const QImage pixels = test::scene(4);

        QVERIFY(sharedPart(codesOf(m_model.extract(pixels)), m_model.extractQuery(pixels)) > 0.9);
    }

    void packedRegionKeepsItsGeometry()
    {
        std::mt19937 random(5);
        const auto upTo = [&](float limit) { return std::uniform_real_distribution<float>(0, limit)(random); };
        for (int round = 0; round < 500; ++round) {
            const float scale = std::exp2(upTo(7));
            const Region region =
                Region{upTo(2000), upTo(2000), scale, 0, 0, scale * (0.3F + upTo(0.7F))}.turned(upTo(7));

            const Region back = PackedRegion(region).unpacked();

            QVERIFY(std::hypot(back.x - region.x, back.y - region.y) < 0.03F);
            QVERIFY(std::hypot(back.ux - region.ux, back.uy - region.uy) < 0.025F * scale);
            QVERIFY(std::hypot(back.vx - region.vx, back.vy - region.vy) < 0.025F * scale);
        }
    }

    void trainingIsReproducibleAndFingerprinted()
    {
        const FeatureModel model = smallModel(10);

        QVERIFY(std::ranges::equal(model.bytes(), smallModel(10).bytes()));
        QVERIFY(model.fingerprint() != smallModel(20).fingerprint());
        QVERIFY(model.extract(test::scene(6)).words.back() < 2 * 2 * 8);
    }

    void trainingRefusesPhotosWithoutDetail()
    {
        const auto photo = [](std::size_t) { return test::flat(Qt::red); };

        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = trainFeatureModel(3, photo, Palette::builtIn()));
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = trainFeatureModel(0, photo, Palette::builtIn()));
    }

    void damagedModelIsRefusedOrHarmless()
    {
        const Descriptors descriptors = describePicture(test::scene(7, {40, 30}), Palette::builtIn(), {.count = 5});

        const int refused = test::fuzz(smallModel(10).bytes(), [&](ByteView bytes) {
            const FeatureModel damaged(SharedBytes(Bytes(bytes.begin(), bytes.end())));
            QVERIFY(std::ranges::is_sorted(damaged.encode(descriptors, 3).words));
        });

        QVERIFY(refused > 0);
    }
};

QTEST_GUILESS_MAIN(FeatureModelTest)
#include "FeatureModelTest.moc"
