#include "core/color/ColorExport.h"

#include "core/base/Error.h"
#include "core/color/PngExport.h"

namespace tinct {
namespace {

QString percent(const ColorShare& entry)
{
    return QString::number(100 * entry.share, 'f', 1) + '%';
}

QString gimpPalette(std::span<const ColorShare> colors, const QString& title)
{
    QString text = "GIMP Palette\nName: " + title.simplified() + "\nColumns: 0\n#\n";
    for (const ColorShare& entry : colors) {
        const auto [r, g, b] = entry.color;
        text += QString::asprintf("%3d %3d %3d\t", r, g, b) + toHex(entry.color) + ' ' + percent(entry) + '\n';
    }
    return text;
}

QString styleSheet(std::span<const ColorShare> colors, QString title)
{
    QString text = "/* " + title.replace("*/", "* /").simplified() + " */\n:root {\n";
    int number = 0;
    for (const ColorShare& entry : colors) {
        text += QStringLiteral("    --color-%1: %2; /* %3 */\n")
                    .arg(QString::number(++number), toHex(entry.color), percent(entry));
    }
    return text + "}\n";
}

QImage strip(std::span<const ColorShare> colors)
{
    constexpr int length = 1024;
    std::vector<Pixel> row;
    for (const ColorShare& entry : colors) {
        row.insert(row.end(), std::max(1, qRound(entry.share * length)), {entry.color});
    }
    const QImage line(reinterpret_cast<const uchar*>(row.data()), static_cast<int>(row.size()), 1,
                      QImage::Format_RGBX8888);
    return line.scaled(line.width(), length / 8);
}

} // namespace

void exportColors(std::span<const ColorShare> colors, const QString& title, const Path& file)
{
    if (colors.empty()) {
        throw Error(QObject::tr("There are no colors to export."));
    }
    const QString extension = toText(file.extension()).toLower();
    if (extension == u".gpl") {
        writeFile(file, bytesOf(gimpPalette(colors, title).toUtf8()));
    } else if (extension == u".css") {
        writeFile(file, bytesOf(styleSheet(colors, title).toUtf8()));
    } else if (extension == u".png") {
        savePng(strip(colors), file);
    } else {
        throw Error(QObject::tr("%1: the name must end in .gpl, .css or .png.").arg(toText(file)));
    }
}

} // namespace tinct
