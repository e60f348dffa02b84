#include "core/library/cleanup/Companions.h"

#include "core/imaging/Decode.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace tinct {
namespace {

/// Google Takeout cuts the name of a JSON file to this many characters before ".json".
constexpr qsizetype takeoutNameLength = 46;

/// A file's name as names are compared: without regard to letter case, or to how accents are encoded.
struct Name {
    explicit Name(const std::string& name)
        : whole(QString::fromStdString(Path(name).filename()).normalized(QString::NormalizationForm_C).toCaseFolded())
        , stem(whole.left(whole.lastIndexOf(u'.')))
        , extension(whole.mid(stem.size() + 1))
    {
    }

    QString whole;
    QString stem;
    QString extension;
};

bool isSidecar(const Name& name)
{
    static const QStringList extensions =
        QStringLiteral("xmp aae json thm pp3 arp dop on1 cos acr rrdata xml yml txt wav mov mp4 m4v mp mv").split(u' ');
    return extensions.contains(name.extension);
}

bool isRaw(const Name& name)
{
    static const QStringList extensions = QStringLiteral("3fr arw cr2 cr3 crw dcr dng erf fff gpr iiq k25 kdc mef mos "
                                                         "mrw nef nrw orf ori pef raf raw rw2 rwl sr2 srf srw x3f")
                                              .split(u' ');
    return extensions.contains(name.extension);
}

/// What a file's stem and those of its other versions have in common. An iPhone writes IMG_E1234 and IMG_O1234 beside
/// IMG_1234, Takeout "-edited" in the user's language, and a Pixel ".RAW-01.COVER" beside ".RAW-02.ORIGINAL".
QString shotOf(QString stem)
{
    static const QRegularExpression version(
        R"((?<=^img_)[eo](?=\d{4})|(-(edited|bearbeitet|modifié|editado|modificato|bewerkt|redigerad|edytowane|編集済み)|_hevc|\.raw-\d\d\..*)$)");
    return stem.remove(version);
}

/// The names, stems and shots of the photos that a sidecar may belong to.
std::set<QString> ownersOf(const Name& sidecar)
{
    std::set<QString> owners{sidecar.whole, sidecar.stem, shotOf(sidecar.stem)}; // "a.MP" is the clip of "a.MP.jpg".
    for (qsizetype dot = sidecar.stem.indexOf(u'.'); dot >= 0; dot = sidecar.stem.indexOf(u'.', dot + 1)) {
        if (const QString start = sidecar.stem.left(dot);
            hasPictureExtension(toPath(start))) { // As in "a.jpg.out.pp3".
            owners.insert(start);
        }
    }
    if (sidecar.extension == u"json") {
        // The JSON of "a(1).jpg" is "a.jpg.supplemental-metadata(1).json", with any or all of the middle cut off.
        static const QRegularExpression takeout(R"(^(.+?)(\.\w{3,4})(?:\.(?:s[a-z-]*)?)?(\(\d+\))?$)");
        if (const QRegularExpressionMatch parts = takeout.match(sidecar.stem); parts.hasMatch()) {
            owners.insert(parts.captured(1) + parts.captured(3) + parts.captured(2));
        }
        owners.insert(sidecar.stem.left(takeoutNameLength));
    } else if (sidecar.extension == u"xmp") {
        static const QRegularExpression furtherEdit(R"(_\d\d(?=\.\w+$))"); // darktable's "a_01.jpg.xmp".
        owners.insert(QString(sidecar.stem).remove(furtherEdit));
    }
    return owners;
}

using NamesByKey = std::map<QString, std::set<std::string>>;

const std::set<std::string>& namesUnder(const QString& key, const NamesByKey& names)
{
    static const std::set<std::string> none;
    const auto found = names.find(key);
    return found == names.end() ? none : found->second;
}

std::set<std::string> sidecarsOf(const Name& photo, const NamesByKey& sidecarsByOwner)
{
    const QString shot = shotOf(photo.stem);
    std::set<std::string> sidecars;
    for (const QString& key :
         {photo.whole, photo.stem, shot, shot + u'.' + photo.extension, photo.whole.left(takeoutNameLength)}) {
        const std::set<std::string>& found = namesUnder(key, sidecarsByOwner);
        sidecars.insert(found.begin(), found.end());
    }
    return sidecars;
}

} // namespace

std::map<std::string, Companions> findCompanions(std::span<const std::string> names)
{
    NamesByKey sidecarsByOwner;
    std::set<QString> shotsWithRaw;
    std::vector<std::pair<std::string, Name>> photos;
    for (const std::string& file : names) {
        if (const Name name(file); isSidecar(name)) {
            for (const QString& owner : ownersOf(name)) {
                sidecarsByOwner[owner].insert(file);
            }
        } else if (isRaw(name)) {
            shotsWithRaw.insert(shotOf(name.stem));
            photos.emplace_back(file, name);
        } else if (hasPictureExtension(file) || name.extension.isEmpty()) {
            photos.emplace_back(file, name);
        }
    }
    if (sidecarsByOwner.empty() && shotsWithRaw.empty()) {
        return {};
    }

    // Photos are partners if they have a tie in common: a sidecar, or the shot that a RAW file is of.
    std::map<std::string, Companions> all;
    NamesByKey photosByTie;
    for (const auto& [file, name] : photos) {
        for (const std::string& sidecar : sidecarsOf(name, sidecarsByOwner)) {
            all[file].sidecars.push_back(sidecar);
            photosByTie[u'/' + toText(sidecar)].insert(file);
        }
        if (const QString shot = shotOf(name.stem); shotsWithRaw.contains(shot)) {
            photosByTie[shot].insert(file);
        }
    }
    for (const auto& [tie, tied] : photosByTie) {
        for (const std::string& file : tied) {
            for (const std::string& other : tied) {
                if (other != file && std::ranges::count(all[file].partners, other) == 0) {
                    all[file].partners.push_back(other);
                }
            }
        }
    }
    return all;
}

} // namespace tinct
