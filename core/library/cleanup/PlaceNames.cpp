#include "core/library/cleanup/PlaceNames.h"

#include <QRegularExpression>

#include <array>

namespace tinct {
namespace {

/// White space in a pattern is only for the eye.
QRegularExpression pattern(const QString& text)
{
    return QRegularExpression(text, QRegularExpression::CaseInsensitiveOption
                                        | QRegularExpression::ExtendedPatternSyntaxOption);
}

/// A regular expression never matches text with a lone surrogate, so bytes that are not UTF-8 are replaced.
QString textOf(const Path& name)
{
    return QString::fromStdString(name.native()).normalized(QString::NormalizationForm_C);
}

bool matches(const Path& name, const QRegularExpression& expression)
{
    return expression.match(textOf(name)).hasMatch();
}

/// One of the words, with no letter on either side. Unlike \b, this lets digits and underscores end a word.
QString anyWord(const QString& words)
{
    return R"((?<!\pL) (?:)" + words + R"() (?!\pL))";
}

/// How file managers and synchronizers name a copy, in the commonest languages.
const QString copyName = R"(^(?:copy|kopie|copie|copia) \s (?:\(\d+\)\s)? (?:of|von|de|di) \s
    | [\s_(-] (?:copy|kopie|copie|copia|cópia|копия|副本|コピー) [\s_-]* \(? \d* \)* $
    | conflicted \s copy | sync-conflict)";

const QString partialEnding = R"(\. (?:part|partial|filepart|crdownload|download|opdownload|!qb|!ut|aria2|tmp) $)";

/// Words that people and programs put beside "backup" or "cache", and that do not make it the name of an album.
const QString plainWords =
    anyWord(R"(my|the|new|old|full|final|from|of|photos?|fotos?|pictures?|pics|bilder|images?|media
    |files?|folder|data|storage|items|internet|documents|desktop|camera|card|sd|usb|nas|external|home|i?phone|ipad|android
    |laptop|pc|computer|mac|macbook|disk|drive|hdd|ssd|google|i?cloud|chrome|firefox|browser|v
    |jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?
    |dec(?:ember)?)");

/// How to tell one purpose from a folder's name.
struct Sign {
    FolderPurpose purpose;
    QRegularExpression certain;  ///< Any match settles it.
    QRegularExpression keyword;  ///< It is certain if nothing but plain words stands beside this.
    QRegularExpression doubtful; ///< This is never certain.
};

const std::array<Sign, 3>& signs()
{
    static const QString none = QStringLiteral("(?!)");
    static const std::array<Sign, 3> all{{
        {FolderPurpose::Cache, pattern(partialEnding + R"(| [._] cache $)"),
         pattern(anyWord(R"(cached?s?|te?mp|temporary|thumbs|thumbnails?|previews|incomplete|partial|unfinished|trash
             |trashbin|deleted|recently \s deleted|recycle \s bin|papierkorb|corbeille|papelera|cestino)")
                 + R"((?: \s downloads?)?)"),
         pattern(anyWord("snapshots?"))},
        {FolderPurpose::Download, pattern(R"(^ (?:messages|messenger|signal|bluetooth) $)"),
         pattern(
             anyWord(R"(downloads?|downloaded|téléchargements|descargas|scaricati|transferências|pobrane|загрузки|下载
             |ダウンロード|whats \s? app|telegram|attachments|received)")),
         pattern(none)},
        {FolderPurpose::Backup,
         pattern(copyName + R"(| (?:back[\s_-]?ups? | sicherung) \PL* $ | ^ back[\s_-]?up \s (?:of|from) \s | backupdb
             | [._-] (?:old|bak) $ | ^ old $ | \(old\) | ^ (?:hourly|daily|weekly|monthly) \. \d+ $)"),
         pattern(anyWord(R"(back[\s_-]?ups?|sicherung|bak|bkp|bkup|sauvegardes?|respaldos?|copia \s de \s seguridad
             |timeshift|rsnapshot|backintime|file \s? history|time \s? machine|recovered|recup_dir|duplicates
             |old [\s_-] (?:laptop|pc|computer|mac|phone|disk|drive|hdd|home))")),
         pattern(anyWord("old"))},
    }};
    return all;
}

} // namespace

PurposeGuess purposeByName(const Path& name)
{
    // Photos and iPhoto, Aperture, Lightroom, Capture One, Luminar, Eagle, iMovie, Final Cut, and macOS bundles; where
    // programs and web sites keep their data; and the pictures of a saved web page.
    static const QRegularExpression managed = pattern(R"(
        \. (?:photoslibrary|photolibrary|migratedphotolibrary|aplibrary|migratedaplibrary|lrdata|lrlibrary|lrcat-data
            |cocatalog|luminar|library|imovielibrary|fcpbundle|theater|app|bundle|framework) (?:$|[\s._(])
        | ^ (?:iphoto \s library|photo \s booth \s library|mylio.*|shotwell|piwigo|joplin.*|collection\.media|appdata
            |application \s support|wp-content|node_modules|site-packages|steamapps) $
        | . _files $)");
    if (matches(name, managed)) {
        return {FolderPurpose::Managed};
    }
    static const QRegularExpression humps(QStringLiteral(R"((?<=\p{Ll})(?=\p{Lu}))"));
    static const QRegularExpression noise = pattern(plainWords + R"(|\PL)");
    const QString words = textOf(name).replace(humps, QStringLiteral(" ")); // "CacheStorage" is two words.
    PurposeGuess guess;
    for (const Sign& sign : signs()) {
        const bool hasKeyword = words.contains(sign.keyword);
        if (words.contains(sign.certain)
            || (hasKeyword && QString(words).remove(sign.keyword).remove(noise).isEmpty())) {
            return {sign.purpose};
        }
        if (guess.isCertain && (hasKeyword || words.contains(sign.doubtful))) {
            guess = {sign.purpose, false};
        }
    }
    return guess;
}

bool marksManagedFolder(const Path& name)
{
    // Version control; then the catalogs of Lightroom, Capture One, digiKam, Photos, Immich, PhotoPrism, Calibre,
    // Zotero, Obsidian, Messages, Zim, Anki and WordPress.
    static const QRegularExpression marker = pattern(R"(
        ^ (?:\.git|\.hg|\.svn|\.bzr|\.jj|\.pijul|_darcs|\.fslckout|_FOSSIL_|\.dvc|(?-i:CVS)) $
        | \. (?:lrcat|cosessiondb|cocatalogdb) $
        | ^ (?:digikam4\.db|AlbumData\.xml|\.immich|\.photoprism|\.ppstorage|metadata\.db|zotero\.sqlite
            |\.obsidian|chat\.db|notebook\.zim|collection\.anki2|wp-config\.php) $)");
    return matches(name, marker);
}

Path withoutCopyNumber(const Path& name)
{
    static const QRegularExpression numbered = pattern(R"(^ (.+?) \s? \( \d{1,2} \) $)");
    return numbered.match(textOf(name)).captured(1).toStdString();
}

bool isPartialDownload(const Path& name)
{
    static const QRegularExpression partial = pattern(partialEnding);
    return matches(name, partial) || matches(name.stem(), partial);
}

int nameMerit(const Path& name)
{
    static const QRegularExpression copy = pattern(copyName + R"(| \( \d{1,3} \) $ | ~ \d* $)");
    static const QRegularExpression fromCamera = pattern(R"(^ _? [a-z]{0,5} [_-]? \d{4} | ^ [0-9a-f-]{16,} $)");
    return matches(name.stem(), copy) ? 0 : matches(name.stem(), fromCamera) ? 1 : 2;
}

} // namespace tinct
