#include "core/library/cleanup/PlaceNames.h"

#include <QRegularExpression>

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

} // namespace

FolderPurpose purposeByName(const Path& name)
{
    // Photos and iPhoto, Aperture, Lightroom, Capture One, Luminar, Eagle, iMovie, Final Cut, and macOS bundles.
    static const QRegularExpression managed = pattern(R"(
        \. (?:photoslibrary|photolibrary|migratedphotolibrary|aplibrary|migratedaplibrary|lrdata|lrlibrary|lrcat-data
            |cocatalog|luminar|library|imovielibrary|fcpbundle|theater|app|bundle|framework) $
        | ^ (?:iphoto \s library|photo \s booth \s library|node_modules|site-packages|steamapps) $)");
    static const QRegularExpression cache = pattern(partialEnding + R"(
        | caches? \d* $ | ^ \.? (?:cached?s? [\s_.-] | (?:te?mp|thumbs?|thumbnails|previews|incomplete) \d* $)
        | ^ temporary \s (?:files|items|internet) | ^ (?:partial|incomplete|unfinished) (?:[\s_-] downloads?)? $)");
    static const QRegularExpression download = pattern(anyWord(R"(
        downloads?|downloaded|téléchargements|descargas|scaricati|transferências|pobrane|загрузки|下载|ダウンロード
        |whatsapp|telegram|attachments|received)") + "| ^ (?:messages|messenger|signal|bluetooth) $");
    static const QRegularExpression backup = pattern(
        R"(back[\s_-]?ups? (?!\pL) | backupdb | sicherung | )" + copyName + '|'
        + anyWord(R"(bak|bkp|bkup|sauvegardes?|respaldos?|copia \s de \s seguridad|timeshift|rsnapshot|backintime
            |filehistory|time \s? machine|recovered|recup_dir|duplicates
            |old [\s_-] (?:laptop|pc|computer|mac|phone|disk|drive|hdd|home))")
        + R"(| ^ old $ | [._-] old $ | \(old\) | ^ (?:hourly|daily|weekly|monthly) \. \d+ $)");

    return matches(name, managed)  ? FolderPurpose::Managed
         : matches(name, cache)    ? FolderPurpose::Cache
         : matches(name, download) ? FolderPurpose::Download
         : matches(name, backup)   ? FolderPurpose::Backup
                                   : FolderPurpose::Organized;
}

bool marksManagedFolder(const Path& name)
{
    // Version control; then the catalogs of Lightroom, Capture One, digiKam, Photos, Immich, PhotoPrism, Calibre,
    // Zotero and Obsidian.
    static const QRegularExpression marker = pattern(R"(
        ^ (?:\.git|\.hg|\.svn|\.bzr|\.jj|\.pijul|_darcs|\.fslckout|_FOSSIL_|\.dvc) $
        | \. (?:lrcat|cosessiondb|cocatalogdb) $
        | ^ (?:digikam4\.db|AlbumData\.xml|\.immich|\.photoprism|\.ppstorage|metadata\.db|zotero\.sqlite|\.obsidian) $)");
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
