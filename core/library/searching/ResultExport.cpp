#include "core/library/searching/ResultExport.h"

#include "core/base/Csv.h"
#include "core/base/Files.h"
#include "core/base/Html.h"
#include "core/catalog/Storage.h"

namespace tinct {
namespace {

QByteArray table(std::span<const SearchResult> results)
{
    QList<QStringList> rows{{"rank", "path", "score", "relation", "width", "height", "bytes", "taken", "camera"}};
    for (const auto& [photo, score, relation] : results) {
        rows.append({QString::number(rows.size()), toText(photo.path),
                     score > 0 ? QString::number(score, 'f', 4) : QString(), score > 0 ? toText(relation) : QString(),
                     QString::number(photo.info.size.width()), QString::number(photo.info.size.height()),
                     QString::number(photo.bytes), photo.taken.toString(u"yyyy-MM-dd HH:mm:ss"), photo.info.camera});
    }
    return toCsv(rows);
}

QByteArray contactSheet(Library& library, std::span<const SearchResult> results, const QString& title, const Job& job)
{
    constexpr auto style = R"(
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(220px, 1fr)); gap: 24px 16px; }
figure { margin: 0; break-inside: avoid; overflow-wrap: anywhere; }
img { display: block; width: 100%; height: 200px; object-fit: scale-down; margin-bottom: 6px; }
small { display: block; opacity: 0.7; }
)";
    QByteArray body = "<main>\n";
    std::size_t done = 0;
    for (const auto& [photo, score, relation] : results) {
        job.report(QObject::tr("Exporting"), done++, results.size());
        const QByteArray link = "file://" + QByteArray::fromStdString(photo.path.native()).toPercentEncoding("/");
        const QString detail = score > 0 ? QStringLiteral("%1 · %2").arg(displayName(relation)).arg(score, 0, 'f', 2)
                                         : photo.taken.date().toString(Qt::ISODate);
        body += "<figure><a href=\"" + link + "\"><img alt=\"\" src=\""
              + dataUri(library.storage().thumbnails().get(photo.content)) + "\"></a><figcaption>"
              + toHtml(toText(photo.path.filename())) + "<small>" + toHtml(detail) + "</small></figcaption></figure>\n";
    }
    return htmlPage(title, style, body + "</main>");
}

} // namespace

void exportResults(Library& library, std::span<const SearchResult> results, const QString& title, const Path& file,
                   const Job& job)
{
    const QString extension = toText(file.extension()).toLower();
    if (extension == u".csv") {
        writeFile(file, bytesOf(table(results)));
    } else if (extension == u".html" || extension == u".htm") {
        writeFile(file, bytesOf(contactSheet(library, results, title, job)));
    } else {
        throw Error(QObject::tr("%1: the name must end in .csv or .html.").arg(toText(file)));
    }
}

} // namespace tinct
