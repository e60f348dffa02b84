// The examples of van de Weijer and Khan, section 3, in the vocabularies of their figure 2: three shapes, three colors.

#include "core/recognition/Learner.h"

#include <QTest>

#include <random>

using namespace tinct;

namespace {

enum Shape : std::uint16_t { Circle, Star, Triangle };
enum Color : std::uint16_t { Red, Yellow, Blue };
using Contents = std::vector<std::pair<Shape, Color>>;

/// Each patch shows one of the things, at random.
PhotoFeatures photoOf(const Contents& things, std::mt19937& random)
{
    const QSize size(320, 40);
    std::vector<PatchWords> words(patchesOf(size, PatchDensity::Sparse).size());
    for (PatchWords& patch : words) {
        const auto [shape, color] = things[random() % things.size()];
        const auto both = static_cast<std::uint16_t>(3 * shape + color);
        patch = {shape, color, both, both};
    }
    ByteWriter writer;
    writer.put(size);
    writer.putArray(words);
    return {.words = PhotoWords(writer.take())};
}

/// Photos of two categories by turns, each category going round its kinds of photo.
TrainingSet setOf(const std::array<std::vector<Contents>, 2>& kinds, int count, std::uint32_t seed)
{
    std::mt19937 random(seed);
    TrainingSet set{2};
    for (int photo = 0; photo < count; ++photo) {
        const std::vector<Contents>& choices = kinds[photo % 2];
        set.photos.push_back(photoOf(choices[photo / 2 % choices.size()], random));
        set.labels.push_back({{photo % 2}});
    }
    return set;
}

double accuracyOn(const TrainingSet& test, const Classifier& classifier)
{
    const Matrix scores = classifier.score(test.photos);
    int right = 0;
    for (Eigen::Index photo = 0; photo < scores.rows(); ++photo) {
        right += test.labels[photo].isIn(scores(photo, 0) > scores(photo, 1) ? 0 : 1) ? 1 : 0;
    }
    return right / static_cast<double>(scores.rows());
}

} // namespace

class CueBindingTest : public QObject {
    Q_OBJECT

private slots:
    void yellowStarNeedsCueBinding_data()
    {
        QTest::addColumn<Method>("method");
        QTest::addColumn<bool>("binds");
        for (const Method method : {Method::Shape, Method::Color, Method::Late, Method::KernelProduct}) {
            QTest::newRow(qPrintable(toText(method))) << method << false;
        }
        // It binds a color only if that color is telling alone, which here none is.
        QTest::newRow("attention") << Method::Attention << false;
        for (const Method method : {Method::Early, Method::Product, Method::Mkl}) {
            QTest::newRow(qPrintable(toText(method))) << method << true;
        }
    }

    /// Every photo has stars and has yellow. Only where they meet differs.
    void yellowStarNeedsCueBinding()
    {
        QFETCH(Method, method);
        QFETCH(bool, binds);
        const std::array<std::vector<Contents>, 2> kinds{
            {{{{Star, Yellow}, {Circle, Red}}}, {{{Star, Red}, {Circle, Yellow}}}}};

        const double accuracy = accuracyOn(setOf(kinds, 200, 2), Learner(setOf(kinds, 20, 1)).learn(method).classifier);

        QVERIFY2(binds ? accuracy == 1 : accuracy < 0.62, qPrintable(QString::number(accuracy)));
    }

    /// Attention and Portmanteau words start from each cue's own evidence, so some other photos must lack stars and
    /// yellow. They then see through what fools late fusion: a red star beside a yellow circle.
    void topDownMethodsBindCuesThatAreTellingOnTheirOwn()
    {
        const std::vector<Contents> yellowStars{{{Star, Yellow}, {Circle, Red}}};
        const Contents decoy{{Star, Red}, {Circle, Yellow}};
        const TrainingSet training = setOf({yellowStars, {decoy, {{Triangle, Blue}, {Circle, Red}}}}, 20, 1);
        const TrainingSet test = setOf({yellowStars, {decoy}}, 200, 2);
        Learner learner(training);

        QCOMPARE(accuracyOn(test, learner.learn(Method::Attention).classifier), 1.0);
        QCOMPARE(accuracyOn(test, learner.learn(Method::Portmanteau).classifier), 1.0);
        QVERIFY(accuracyOn(test, learner.learn(Method::Late).classifier) < 0.62);
    }

    /// The examples are red and yellow, and the photos to judge are blue.
    void balloonDoesNotNeedCueBinding()
    {
        const TrainingSet training =
            setOf({{{{{Circle, Red}}, {{Circle, Yellow}}}, {{{Star, Red}}, {{Star, Yellow}}}}}, 20, 1);
        const TrainingSet blue = setOf({{{{{Circle, Blue}}}, {{{Star, Blue}}}}}, 20, 2);
        Learner learner(training);

        for (const Method compact : {Method::Shape, Method::Late, Method::Attention}) {
            QCOMPARE(accuracyOn(blue, learner.learn(compact).classifier), 1.0);
        }
        for (const Method joint : {Method::Early, Method::Product}) {
            QCOMPARE(accuracyOn(blue, learner.learn(joint).classifier), 0.5);
        }
    }
};

QTEST_GUILESS_MAIN(CueBindingTest)
#include "CueBindingTest.moc"
