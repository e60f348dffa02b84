#include "core/imaging/OtherFormats.h"

#include "core/imaging/Signatures.h"

#include <QStringList>

#include <algorithm>

namespace tinct {
namespace {

struct Format {
    const char* name;
    std::string_view start;
    const char* extensions;
    bool isDistinctive = true; ///< Whether no file of another kind starts like this.
};

constexpr auto formats = std::to_array<Format>({
    {"Photoshop", "8BPS\0"sv, ".psd .psb"},
    {"GIMP", "gimp xcf ", ".xcf"},
    {"OpenEXR", "\x76\x2F\x31\x01", ".exr"},
    {"Radiance HDR", "#?RADIANCE", ".hdr"},
    {"Radiance HDR", "#?RGBE", ".rgbe"},
    {"JPEG XR", "II\xBC\x01", ".jxr .wdp .hdp"},
    {"DirectDraw", "DDS \x7C\0"sv, ".dds"},
    {"QOI", "qoif\0"sv, ".qoi"},
    {"FITS", "SIMPLE  =", ".fits"},
    {"Paint Shop Pro", "Paint Shop Pro Image File", ".psp .pspimage"},
    {"Paint.NET", "PDN3", ".pdn"},
    {"Affinity", "\0\xFFKA"sv, ".afphoto"},
    {"BPG", "BPG\xFB", ".bpg"},
    {"DPX", "SDPX\0"sv, ".dpx"},
    {"DPX", "XPDS\0"sv, ".dpx"},
    {"Cineon", "\x80\x2A\x5F\xD7", ".cin"},
    {"Sun raster", "\x59\xA6\x6A\x95", ".ras"},
    {"MNG", "\x8AMNG", ".mng"},
    {"XPM", "/* XPM */", ".xpm"},
    {"Apple icon", "icns\0"sv, ".icns"},
    {"PAM", "P7\nWIDTH ", ".pam"},
    {"PCX", "\x0A", ".pcx", false},
    {"SGI", "\x01\xDA", ".sgi", false},
    {"PFM", "PF", ".pfm", false},
    {"Krita or OpenRaster", "PK\3\4", ".kra .ora", false},
    {"SVG", "<svg", ".svg .svgz", false},
    {"SVG", "<?xml", ".svg", false},
    {"PostScript", "%!PS", ".eps", false},
    {"", "", ".pcd .pct .pict .iff .lbm .wbmp .xbm .dcm .jls", false}, // Known by their names alone.
});

const Format& formatOf(ByteView file)
{
    return *std::ranges::find_if(formats, [&](const Format& format) { return startsWith(file, format.start); });
}

} // namespace

QString undecodedFormatOf(ByteView file)
{
    // A JPEG's name may hide a web page or an archive, which start like some of these formats.
    const Format& format = formatOf(file);
    const std::string_view name = format.name;
    const bool isMistaken = (name == "SVG" && !contains(file, "<svg"))
                         || (name.starts_with("Krita") && !startsWith(file, "mimetype", 30))
                         || (name == "PCX" && !startsWith(file, "\1", 2));
    return isMistaken ? "" : format.name;
}

bool hasUndecodedSignature(ByteView file)
{
    return formatOf(file).isDistinctive;
}

bool isUndecodedExtension(const QString& extension)
{
    static const QStringList extensions = [] {
        QStringList all;
        for (const Format& format : formats) {
            all += QString(format.extensions).split(' ');
        }
        return all;
    }();
    return extensions.contains(extension, Qt::CaseInsensitive);
}

} // namespace tinct
