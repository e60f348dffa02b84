#include "ui/duplicates/ReviewModel.h"

#include "core/library/cleanup/Policy.h"

#include <QSignalSpy>
#include <QTest>

#include <random>

using namespace tinct;

namespace {

/// Groups of two to four files, of which some are identical, some edits and some offline.
std::vector<PhotoGroup> madeUpGroups()
{
    std::mt19937 random(1);
    const auto place = std::make_shared<Place>();
    std::vector<PhotoGroup> groups(30);
    for (std::int64_t id = 0; PhotoGroup & group : groups) {
        group.members.resize(2 + random() % 3);
        for (std::size_t file = 0; GroupMember & member : group.members) {
            member.file = file++;
            member.place = place;
            member.version = random() % 2;
            member.photo = {
                .id = FileId{++id}, .hash = {member.version, 1}, .bytes = 1000 + id, .online = random() % 8 > 0};
        }
        applyPolicy(group);
    }
    return groups;
}

/// From the rows that the list shows.
Review::Totals countedByRows(const ReviewModel& model)
{
    Review::Totals totals;
    for (int place = 0; place < model.rowCount(); ++place) {
        const ReviewModel::Row row = model.rowAt(model.index(place));
        if (!row.member) {
            totals.reclaimableBytes += row.group->reclaimableBytes();
        } else if (model.index(place).data(Qt::CheckStateRole) == Qt::Checked) {
            ++totals.marked;
            totals.markedBytes += row.photo().bytes;
        }
    }
    return totals;
}

} // namespace

class ReviewModelTest : public QObject {
    Q_OBJECT

private slots:
    void totalsAgreeWithTheRowsWhateverTheUserDoes()
    {
        std::mt19937 random(2);
        ReviewModel model;
        model.setReview(std::make_shared<Review>(madeUpGroups()));
        QVERIFY(model.totals().marked > 0);

        for (int step = 0; step < 500; ++step) {
            const QModelIndex index = model.index(static_cast<int>(random() % model.rowCount()));
            const ReviewModel::Row row = model.rowAt(index);
            if (const auto choice = random() % 20; choice == 1 || model.groupCount() == 1) {
                model.setReview(std::make_shared<Review>(madeUpGroups()));
            } else if (choice == 2) {
                model.removeGroup(*row.group);
            } else if (choice < 8 && row.member) {
                model.setKeeper(index);
            } else {
                model.setData(index, random() % 2 == 0 ? Qt::Checked : Qt::Unchecked, Qt::CheckStateRole);
            }
            QCOMPARE(model.totals(), countedByRows(model));
            QCOMPARE(std::ssize(model.removals()), model.totals().marked);
        }
    }

    void onlyAReviewThatShowsSomethingElseResetsTheList()
    {
        std::vector<PhotoGroup> groups = madeUpGroups();
        ReviewModel model;
        model.setReview(std::make_shared<Review>(groups));
        model.removeGroup(*model.rowAt(model.index(0)).group);
        const QSignalSpy resets(&model, &ReviewModel::modelReset);

        groups.erase(groups.begin());
        model.setReview(std::make_shared<Review>(groups));
        QCOMPARE(resets.size(), 0);

        groups[5].members[1].photo.path = "/moved.jpg";
        model.setReview(std::make_shared<Review>(groups));
        QCOMPARE(resets.size(), 1);

        groups[5].members[0].mayBeDamaged = true;
        model.setReview(std::make_shared<Review>(groups));
        QCOMPARE(resets.size(), 2);
    }
};

QTEST_GUILESS_MAIN(ReviewModelTest)
#include "ReviewModelTest.moc"
