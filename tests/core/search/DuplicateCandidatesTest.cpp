#include "core/search/DuplicateCandidates.h"

#include "core/base/Parallel.h"

#include <QTest>

#include <algorithm>
#include <random>

using namespace tinct;

class DuplicateCandidatesTest : public QObject {
    Q_OBJECT

    using Features = std::vector<std::pair<Word, ShapeCode>>;

    std::mt19937_64 m_random{1};

    Features fresh(std::size_t count)
    {
        Features features(count);
        std::ranges::generate(features, [this] { return std::pair(Word(m_random()), m_random()); });
        return features;
    }

    /// A fresh photo that also has some features of another, with a sixteenth of their bits flipped.
    Features sharing(const Features& other, std::size_t count, Word mirror = 0)
    {
        Features features = fresh(100);
        for (const auto& [word, shape] : std::span(other).first(count)) {
            features.emplace_back(word ^ mirror, shape ^ (m_random() & m_random() & m_random() & m_random()));
        }
        return features;
    }

    /// Photo i is content i + 1. Each segment holds 100.
    static Snapshot snapshotOf(const std::vector<Features>& photos)
    {
        Snapshot snapshot{Palette::builtIn()};
        for (std::size_t first = 0; first < photos.size(); first += 100) {
            const std::size_t count = std::min<std::size_t>(100, photos.size() - first);
            const WordSegmentBuilder builder(count, [&](const WordSegmentBuilder::Visitor& visit) {
                for (std::size_t slot = 0; slot < count; ++slot) {
                    Features sorted = photos[first + slot];
                    std::ranges::sort(sorted);
                    LocalFeatures stored;
                    for (const auto& [word, shape] : sorted) {
                        stored.words.push_back(word);
                        stored.shapes.push_back(shape);
                    }
                    stored.colors.resize(sorted.size());
                    stored.regions.resize(sorted.size());
                    visit(WordSegment::Slot(slot), stored.toBytes());
                    snapshot.live.insert(ContentId(first + slot + 1));
                }
            });
            snapshot.words.push_back({ContentId(first + 1), builder.build()});
        }
        return snapshot;
    }

    /// Each content's likeliest candidate, as "content:other".
    static QStringList best(const Snapshot& snapshot, int first, int last)
    {
        QStringList found;
        for (const auto& [content, others, standingOut] :
             findCandidates(snapshot, snapshot.live, ContentId(first), ContentId(last))) {
            found << QStringLiteral("%1:%2").arg(int(content)).arg(int(others.front()));
        }
        return found;
    }

private slots:
    void onlyPhotosThatShareFeaturesAreCandidates()
    {
        std::vector<Features> photos(250);
        std::ranges::generate(photos, [this] { return fresh(100); });
        photos[229] = sharing(photos[4], 15);
        photos[239] = sharing(photos[149], 15, 1);
        Snapshot snapshot = snapshotOf(photos);

        QCOMPARE(best(snapshot, 1, 250), (QStringList{"5:230", "150:240", "230:5", "240:150"}));
        QCOMPARE(best(snapshot, 231, 250), QStringList{"240:150"});
        QCOMPARE(best(snapshot, 1, 235), (QStringList{"5:230", "230:5"}));

        snapshot.live.erase(ContentId(5));
        QCOMPARE(best(snapshot, 201, 250), QStringList{"240:150"});
    }

    void watermarkOnEveryPhotoDoesNotHideACrop()
    {
        const Features watermark = fresh(60);
        std::vector<Features> photos(300);
        std::ranges::generate(photos, [&] { return sharing(watermark, 60); });
        const Features cropped = sharing(photos[9], 20);
        photos[199].insert(photos[199].end(), cropped.begin(), cropped.end());

        const QStringList found = best(snapshotOf(photos), 1, 300);

        QVERIFY(found.contains("200:10") && found.contains("10:200"));
    }

    void crowdedTalliesEndAlikeOnOneThreadAndOnAll()
    {
        const Features common = fresh(1500);
        std::vector<Features> photos(400);
        for (Features& photo : photos) {
            std::ranges::sample(common, std::back_inserter(photo), 60, m_random);
        }
        const Snapshot snapshot = snapshotOf(photos);
        const auto search = [&] {
            std::vector<std::vector<ContentId>> all;
            std::ranges::transform(findCandidates(snapshot, snapshot.live, ContentId(1), ContentId(400)),
                                   std::back_inserter(all), &Candidates::others);
            return all;
        };

        const auto onAll = search();
        std::array<std::vector<std::vector<ContentId>>, 2> onOne;
        parallelFor(onOne.size(), [&](std::size_t i) { onOne[i] = search(); }); // A nested one has one thread.

        QVERIFY(onAll.size() > 300);
        QVERIFY(onOne[0] == onAll && onOne[1] == onAll);
    }
};

QTEST_GUILESS_MAIN(DuplicateCandidatesTest)
#include "DuplicateCandidatesTest.moc"
