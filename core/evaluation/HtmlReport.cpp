#include "core/evaluation/HtmlReport.h"

#include "core/base/Html.h"
#include "core/evaluation/Photos.h"
#include "core/evaluation/Plot.h"
#include "core/imaging/Thumbnail.h"

namespace tinct::evaluation {
namespace {

constexpr int thumbnailPixels = 200;

constexpr auto style = R"(
body { max-width: 1080px; margin-inline: auto; padding-inline: 24px; --rule: #8884; }
h2 { font-size: 16px; font-weight: 600; margin: 40px 0 4px; }
p, details { max-width: 76ch; margin: 6px 0; }
.quiet, summary, small { opacity: 0.68; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; margin: 12px 0; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: 4px 10px; text-align: left; border-bottom: 1px solid var(--rule); }
th { font-weight: 600; }
.number { text-align: right; }
.row { display: flex; flex-wrap: wrap; gap: 16px 32px; margin: 12px 0; align-items: start; }
.row:empty { display: none; }
figure { margin: 0; }
.palette { display: grid; grid-template-columns: repeat(8, 32px); grid-auto-rows: 32px; gap: 2px; }
.query { display: grid; grid-template-columns: repeat(7, 1fr); gap: 10px; margin: 12px 0; overflow-wrap: anywhere; }
.query img { display: block; width: 100%; aspect-ratio: 4 / 3; object-fit: contain; background: #8882;
             border-bottom: 3px solid var(--mark); margin-bottom: 2px; }
small { display: block; }
)";

QByteArray element(const QByteArray& tag, const QByteArray& classes, const QByteArray& content)
{
    return '<' + tag + (classes.isEmpty() ? "" : " class=\"" + classes.trimmed() + '"') + '>' + content + "</" + tag
         + ">\n";
}

QByteArray heading(const QString& title, const QString& caption)
{
    return (title.isEmpty() ? "" : element("h2", "", toHtml(title)))
         + (caption.isEmpty() ? "" : element("p", "quiet", toHtml(caption)));
}

QByteArray sectionOf(const Table& table)
{
    const auto line = [&](const char* tag, const auto& textOf) {
        QByteArray cells;
        for (const Column& column : table.columns) {
            cells +=
                element(tag, QByteArray(column.isNumeric() ? "number" : "") + (column.isPublished() ? " quiet" : ""),
                        toHtml(textOf(column)));
        }
        return element("tr", "", cells);
    };
    QByteArray lines = line("th", [](const Column& column) { return column.heading; });
    for (const QJsonObject& row : table.rows) {
        lines += line("td", [&](const Column& column) { return column.cellOf(row); });
    }
    QByteArray charts;
    for (const Chart& chart : table.charts) {
        charts += svgOf(table, chart);
    }
    return heading(table.title, table.caption) + element("div", "row", charts)
         + element("div", "wide", element("table", "", lines));
}

QByteArray sectionOf(std::span<const std::vector<Lab>> palettes)
{
    QByteArray figures;
    for (const std::vector<Lab>& palette : palettes) {
        QByteArray swatches;
        for (const Lab color : palette) {
            swatches +=
                QStringLiteral(R"(<i style="background: %1" title="%1"></i>)").arg(toHex(toRgb(color))).toUtf8();
        }
        figures += element("figure", "",
                           element("figcaption", "", toHtml(QObject::tr("%1 colors").arg(palette.size())))
                               + element("div", "palette", swatches));
    }
    return heading(QObject::tr("Figure 1. Learned palettes"),
                   QObject::tr("Everyday photos are mostly grays and browns, so those get the most entries."))
         + element("div", "row", figures);
}

QByteArray figureOf(FailedQuery::Role role, const Path& file, const QString& score)
{
    const std::array labels{QObject::tr("Query, %1").arg(score), QObject::tr("Right"), QObject::tr("Wrong"),
                            QObject::tr("Missed")};
    constexpr std::array marks{"#888", "#2e9e5b", "#d6453d", "#e0a020"};
    const auto index = static_cast<std::size_t>(role);
    const Bytes thumbnail = encodeThumbnail(decodeFile(file, {thumbnailPixels, thumbnailPixels}));
    return element("figure", "",
                   "<img alt=\"\" style=\"--mark: " + QByteArray(marks.at(index)) + "\" src=\"" + dataUri(thumbnail)
                       + "\">"
                       + element("figcaption", "",
                                 toHtml(labels.at(index)) + element("small", "", toHtml(toText(file.filename())))));
}

QByteArray sectionOf(const Failures& failures)
{
    QByteArray html =
        heading(failures.title, failures.queries.empty()
                                    ? QObject::tr("None: every query was answered perfectly.")
                                    : QObject::tr("Each query, its first results, and right answers that came later."));
    for (const FailedQuery& query : failures.queries) {
        QByteArray figures;
        for (const auto& [role, file] : query.photos) {
            figures += figureOf(role, file, query.score);
        }
        html += element("div", "query", figures);
    }
    return html;
}

} // namespace

QByteArray htmlOf(const Report& report, std::span<const Benchmark> benchmarks)
{
    QByteArray body;
    for (const Benchmark& benchmark : benchmarks) {
        body += element("p", "", toHtml(benchmark.summary()));
        if (!benchmark.missing.isEmpty()) {
            body += element("details", "",
                            element("summary", "", toHtml(QObject::tr("What is missing from the full set")))
                                + toHtml(benchmark.missing.join(", ")));
        }
    }
    for (const QString& note : report.notes) {
        body += element("p", "", toHtml(note));
    }
    if (!report.palettes.empty()) {
        body += sectionOf(report.palettes);
    }
    for (const Table& table : report.tables) {
        body += sectionOf(table);
    }
    for (const Failures& failures : report.failures) {
        body += sectionOf(failures);
    }
    return htmlPage(report.title, style, body);
}

} // namespace tinct::evaluation
