#include "core/search/Families.h"

#include <QTest>

#include <algorithm>
#include <random>
#include <set>

using namespace tinct;
using enum LinkKind;

class FamiliesTest : public QObject {
    Q_OBJECT

    /// Contents are named by letters.
    static std::vector<LinkedContent> contentsNamed(std::string_view letters)
    {
        std::vector<LinkedContent> contents;
        for (const char letter : letters) {
            contents.push_back({ContentId(letter), {0, std::uint64_t(letter)}});
        }
        return contents;
    }

    static PhotoLink link(char inner, LinkKind kind, char outer, int strength = 100, float share = 0.5F)
    {
        return {ContentId(inner), ContentId(outer), kind, strength, share};
    }

    /// Such as "ab c".
    static QString groups(const std::vector<LinkedContent>& contents, const std::vector<PhotoLink>& links,
                          std::size_t Kin::* field = &Kin::family)
    {
        const std::vector<Kin> kin = findFamilies(contents, links);
        QMap<std::size_t, QString> names;
        for (std::size_t i = 0; i < kin.size(); ++i) {
            QString& name = names[kin[i].*field] += QChar(char(contents[i].id));
            std::ranges::sort(name);
        }
        QStringList all = names.values();
        all.sort();
        return all.join(' ');
    }

    static QDateTime at(int milliseconds) { return QDateTime::fromMSecsSinceEpoch(milliseconds, Qt::UTC); }

private slots:
    void editsJoinTheFamilyButNotTheVersion()
    {
        const std::vector links{link('a', Copy, 'b'), link('b', SameFrame, 'c'), link('d', Crop, 'c'),
                                link('a', Inset, 'e'), link('f', SimilarShot, 'd')};
        const auto contents = contentsNamed("abcdef");

        QCOMPARE(groups(contents, links), "abcde f");
        QCOMPARE(groups(contents, links, &Kin::version), "ab c d e f");
        QCOMPARE(groups(contents, links, &Kin::series), "abcdef");
        const std::vector<Kin> kin = findFamilies(contents, links);
        QVERIFY(kin[0].isWhole && kin[2].isWhole && !kin[3].isWhole && !kin[4].isWhole);
    }

    void collageJoinsNeitherPhotoEvenThroughTheirCrops()
    {
        QCOMPARE(groups(contentsNamed("abcxy"),
                        {link('a', Inset, 'c'), link('b', Inset, 'c'), link('x', Crop, 'a'), link('y', Crop, 'b'),
                         link('x', Crop, 'c', 200), link('y', Crop, 'c', 200)}),
                 "ax by c");
    }

    void logoDoesNotJoinThePhotosThatBearIt()
    {
        QCOMPARE(groups(contentsNamed("abl"), {link('l', Inset, 'a', 50, 0.04F), link('l', Inset, 'b', 50, 0.04F)}),
                 "a b l");
    }

    void cropThatFitsTwoShotsGoesWithTheBetterFit()
    {
        QCOMPARE(groups(contentsNamed("abx"), {link('x', Crop, 'a', 80), link('x', Crop, 'b', 90)}), "a bx");
    }

    void copyWithoutADateDoesNotBridgeTwoMoments()
    {
        auto contents = contentsNamed("abx");
        contents[0].captured = at(1100);
        contents[1].captured = at(1300);
        const std::vector links{link('a', Copy, 'x', 90), link('b', Copy, 'x', 80)};
        QCOMPARE(groups(contents, links), "ax b");

        contents[1].captured = at(1000); // An editor has dropped the fraction.
        QCOMPARE(groups(contents, links), "abx");
    }

    void randomLinksNeverOverruleTheUserOrDependOnOrder()
    {
        std::mt19937 random(7);
        for (int round = 0; round < 200; ++round) {
            auto contents = contentsNamed("abcdefghij");
            contents[0].sides = {{DecisionId(1), 0}};
            contents[1].sides = {{DecisionId(1), 1}};
            std::vector<PhotoLink> links;
            std::set<std::pair<char, char>> linked;
            for (int i = 0; i < 14; ++i) {
                const char inner = char('a' + random() % 10);
                const char outer = char('a' + random() % 10);
                if (inner != outer && linked.insert(std::minmax(inner, outer)).second) {
                    links.push_back(link(inner, LinkKind(random() % 7), outer, int(random() % 3)));
                }
            }
            const std::vector<Kin> kin = findFamilies(contents, links);
            QVERIFY(kin[0].family != kin[1].family && kin[0].series != kin[1].series);

            const QString expected = groups(contents, links);
            std::ranges::shuffle(contents, random);
            std::ranges::shuffle(links, random);
            QCOMPARE(groups(contents, links), expected);
        }
    }
};

QTEST_GUILESS_MAIN(FamiliesTest)
#include "FamiliesTest.moc"
