#include "core/evaluation/Plot.h"

#include "core/base/Html.h"

#include <QRectF>

#include <algorithm>
#include <array>
#include <cmath>

namespace tinct::evaluation {
namespace {

constexpr QSize canvas(500, 290);
constexpr QRectF area(44, 40, 436, 200);
constexpr double inset = 16;
constexpr std::array lineColors{"#2f7fd1", "#e07b1a"}; ///< Told apart by most people with color blindness too.

/// An axis that ends at round numbers.
struct Axis {
    double step = 1;
    int first = 0; ///< In steps.
    int last = 1;

    [[nodiscard]] static Axis around(double low, double high)
    {
        const double rough = std::max(high - low, 0.05) / 5;
        const double power = std::pow(10, std::floor(std::log10(rough)));
        const double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
        const int last = static_cast<int>(std::ceil(high / step));
        return {step, std::min(static_cast<int>(std::floor(low / step)), last - 1), last};
    }

    [[nodiscard]] double yOf(double value) const
    {
        return area.bottom() - area.height() * (value / step - first) / (last - first);
    }
};

QString label(double x, double y, const QString& text, const QString& attributes)
{
    return QStringLiteral(R"(<text x="%1" y="%2" %3>%4</text>)")
        .arg(x)
        .arg(y)
        .arg(attributes, QString::fromUtf8(toHtml(text)));
}

double xOf(const Table& table, std::size_t row)
{
    return std::lerp(area.left() + inset, area.right() - inset,
                     static_cast<double>(row) / static_cast<double>(table.rows.size() - 1));
}

QString axesOf(const Table& table, const Axis& axis)
{
    QString svg;
    for (int tick = axis.first; tick <= axis.last; ++tick) {
        const double y = axis.yOf(tick * axis.step);
        const int decimals = std::max(0, static_cast<int>(-std::floor(std::log10(axis.step))));
        svg += QStringLiteral(R"(<path d="M%1 %2H%3" stroke="#8884"/>)").arg(area.left()).arg(y).arg(area.right());
        svg += label(area.left() - 8, y + 4, QString::number(tick * axis.step, 'f', decimals), R"(text-anchor="end")");
    }
    const Column& across = table.columns.front();
    const QString centered = R"(text-anchor="middle")";
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        svg += label(xOf(table, row), area.bottom() + 18, across.cellOf(table.rows[row]), centered);
    }
    return R"(<g opacity="0.75">)" + svg + label(area.center().x(), area.bottom() + 40, across.heading, centered)
         + "</g>";
}

QString lineOf(const Table& table, const Column& column, const Axis& axis)
{
    QString points;
    QString dots;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const QString x = QString::number(xOf(table, row));
        const QString y = QString::number(axis.yOf(table.rows[row][column.key].toDouble()));
        points += x + ',' + y + ' ';
        dots += QStringLiteral(R"(<circle cx="%1" cy="%2" r="3.5"><title>%3</title></circle>)")
                    .arg(x, y, column.cellOf(table.rows[row]));
    }
    return QStringLiteral(R"(<polyline points="%1" fill="none" stroke="currentColor" stroke-width="2"/>)").arg(points)
         + dots;
}

} // namespace

QByteArray svgOf(const Table& table, const Chart& chart)
{
    std::vector<double> values;
    for (const Column& line : chart.lines) {
        for (const QJsonObject& row : table.rows) {
            values.push_back(row[line.key].toDouble());
        }
    }
    const auto [low, high] = std::ranges::minmax(values);
    const Axis axis = Axis::around(low, high);

    constexpr double legendWidth = 64;
    QString svg = label(0, 18, chart.title, R"(font-size="14" font-weight="600")") + axesOf(table, axis);
    for (std::size_t i = 0; i < chart.lines.size(); ++i) {
        const double legendX = area.right() - legendWidth * static_cast<double>(chart.lines.size() - i);
        svg += QStringLiteral(R"(<g color="%1" fill="%1">)").arg(lineColors.at(i)) + lineOf(table, chart.lines[i], axis)
             + (chart.lines.size() > 1 ? label(legendX, 18, "● " + chart.lines[i].heading, R"(font-weight="600")") : "")
             + "</g>";
    }
    return QStringLiteral(R"(<svg role="img" viewBox="0 0 %1 %2" width="%1" style="max-width: 100%" font-size="12" )"
                          R"(fill="currentColor">%3</svg>)")
        .arg(canvas.width())
        .arg(canvas.height())
        .arg(svg)
        .toUtf8();
}

} // namespace tinct::evaluation
