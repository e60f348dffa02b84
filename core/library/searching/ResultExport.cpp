#include "core/library/searching/ResultExport.h"

#include "core/base/Csv.h"
#include "core/base/Files.h"
#include "core/base/Html.h"
#include "core/catalog/Storage.h"
#include "core/library/ManyPhotos.h"

#include <QLocale>

namespace tinct {
namespace {

using Use = std::function<void(const SearchResult&)>;

/// Hands over the rows in turn. A photo that no search found has a score of 0.
using Rows = std::function<void(const Use&)>;

QByteArray table(const Rows& rows)
{
    QByteArray csv = toCsv({{"rank", "path", "score", "relation", "width", "height", "bytes", "taken", "camera"}});
    std::size_t rank = 0;
    rows([&](const SearchResult& result) {
        const auto& [photo, score, relation, via] = result;
        csv += toCsvLine({QString::number(++rank), toText(photo.path),
                          score > 0 ? QString::number(score, 'f', 4) : QString(),
                          score > 0 ? toText(relation) : QString(), QString::number(photo.info.size.width()),
                          QString::number(photo.info.size.height()), QString::number(photo.bytes),
                          photo.taken.date().toString(Qt::ISODate) + u' ' + photo.taken.time().toString(Qt::ISODate),
                          photo.info.camera});
    });
    return csv;
}

QByteArray contactSheet(Library& library, const Rows& rows, const QString& title)
{
    constexpr auto style = R"(
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(220px, 1fr)); gap: 24px 16px; }
figure { margin: 0; break-inside: avoid; overflow-wrap: anywhere; }
img { display: block; width: 100%; height: 200px; object-fit: scale-down; margin-bottom: 6px; }
span { display: grid; place-items: center; height: 200px; margin-bottom: 6px; }
small { display: block; opacity: 0.7; }
)";
    QByteArray body = "<main>\n";
    rows([&](const SearchResult& result) {
        const auto& [photo, score, relation, via] = result;
        const QByteArray link = "file://" + QByteArray::fromStdString(photo.path.native()).toPercentEncoding("/");
        QString detail = score > 0 ? QStringLiteral("%1 · %2").arg(displayName(relation)).arg(score, 0, 'f', 2)
                                   : photo.taken.date().toString(Qt::ISODate);
        if (!via.empty()) {
            detail += QObject::tr(" · found through %1").arg(toText(via.filename()));
        }
        const Bytes thumbnail = library.storage().thumbnails().get(photo.content);
        const QByteArray image = thumbnail.empty() ? "<span>" + toHtml(QObject::tr("No thumbnail")) + "</span>"
                                                   : "<img alt=\"\" src=\"" + dataUri(thumbnail) + "\">";
        body += "<figure><a href=\"" + link + "\">" + image + "</a><figcaption>" + toHtml(toText(photo.path.filename()))
              + "<small>" + toHtml(detail) + "</small></figcaption></figure>\n";
    });
    return htmlPage(title, style, body.append("</main>"));
}

bool isTable(const Path& file)
{
    const QString extension = toText(file.extension()).toLower();
    if (extension != u".csv" && extension != u".html" && extension != u".htm") {
        throw Error(QObject::tr("%1: the name must end in .csv or .html.").arg(toText(file)));
    }
    return extension == u".csv";
}

void write(Library& library, const Rows& rows, const QString& title, const Path& file)
{
    writeFile(file, bytesOf(isTable(file) ? table(rows) : contactSheet(library, rows, title)));
}

} // namespace

void exportResults(Library& library, std::span<const SearchResult> results, const QString& title, const Path& file,
                   const Job& job)
{
    const auto rows = [&](const Use& use) {
        for (const SearchResult& result : results) {
            job.throwIfCancelled();
            use(result);
        }
    };
    write(library, rows, title, file);
}

void exportPhotos(Library& library, std::span<const FileId> files, const QString& title, const Path& file,
                  const Job& job)
{
    if (!isTable(file) && files.size() > mostPhotosOnASheet) {
        throw Error(QObject::tr("%1: a contact sheet can have up to %2 photos. Select fewer, or export a table.")
                        .arg(toText(file), QLocale().toString(qulonglong{mostPhotosOnASheet})));
    }
    const auto rows = [&](const Use& use) {
        forEachPhoto(library, files, job, [&](Photo&& photo) { use({std::move(photo)}); });
    };
    write(library, rows, title, file);
}

} // namespace tinct
