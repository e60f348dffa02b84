#include "core/library/workers/Videos.h"

#include <QByteArrayView>
#include <QStringList>

namespace tinct {
namespace {

/// Extensions that other kinds of file use too, such as .ts and .mod, are left to the contents.
bool hasVideoExtension(const Path& path)
{
    static const QStringList extensions =
        QStringLiteral(".360 .3g2 .3gp .asf .avi .braw .crm .dv .flv .insv .lrv .m2t .m2ts .m2v .m4v .mkv .mov .mp4 "
                       ".mpeg .mpg .mts .mxf .nev .ogv .qt .r3d .tod .vob .webm .wmv")
            .split(' ');
    return extensions.contains(toText(path.extension()), Qt::CaseInsensitive);
}

bool startsLikeVideo(ByteView start)
{
    using namespace std::string_view_literals;
    const auto has = [start](std::size_t offset, std::string_view text) {
        return offset <= start.size() && QByteArrayView(start.subspan(offset)).startsWith(text);
    };
    const bool isMp4 = has(4, "ftyp") && !has(8, "M4A") && !has(8, "M4B") && !has(8, "M4P"); // Those are sound.
    const bool isAvi = has(0, "RIFF") && has(8, "AVI ");
    const bool isMatroska = has(0, "\x1A\x45\xDF\xA3");
    const bool isProgramStream = has(0, "\0\0\1\xBA"sv);
    const bool isTransportStream = has(0, "G") && has(188, "G") && has(2 * 188, "G") && has(3 * 188, "G");
    return isMp4 || isAvi || isMatroska || isProgramStream || isTransportStream;
}

} // namespace

bool isVideo(const Path& path, ByteView start)
{
    return hasVideoExtension(path) || startsLikeVideo(start);
}

} // namespace tinct
