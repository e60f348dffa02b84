#include "ui/models/DroppedData.h"

#include "core/library/workers/Addresses.h"
#include "ui/models/FileUrls.h"

#include <QMimeData>
#include <QRegularExpression>

namespace tinct {
namespace {

/// Chromium offers a dragged picture's file under this type, with or without its name as a parameter.
constexpr QLatin1String fileContents("application/octet-stream");

/// Firefox marks a dragged picture with this type, which holds nothing, and offers it as an image.
constexpr QLatin1String firefoxPicture("application/x-moz-nativeimage");

/// The first of the formats with this prefix that has any data.
QByteArray dataStartingWith(const QMimeData& offered, QLatin1String prefix)
{
    for (const QString& format : offered.formats()) {
        if (QByteArray bytes = format.startsWith(prefix) ? offered.data(format) : QByteArray(); !bytes.isEmpty()) {
            return bytes;
        }
    }
    return {};
}

/// Programs convert to whichever format is asked for, so those that lose nothing and that Tinct reads come first.
QByteArray imageIn(const QMimeData& offered)
{
    for (const char* prefix : {"image/png", "image/jpeg", "image/webp", "image/tiff", "image/bmp", "image/"}) {
        if (QByteArray bytes = dataStartingWith(offered, QLatin1String(prefix)); !bytes.isEmpty()) {
            return bytes;
        }
    }
    return {};
}

/// The address that was dragged or copied, as bytes, since QUrl would rewrite a data: URL.
QByteArray addressIn(const QMimeData& offered)
{
    const QByteArray list = offered.data(QStringLiteral("text/uri-list"));
    return (list.isEmpty() ? offered.text().toUtf8() : list.split('\n').front()).trimmed();
}

/// A picture that is also a link is offered under the link's address, and its own is only in the markup.
QByteArray addressInMarkup(const QMimeData& offered)
{
    static const QRegularExpression image(QStringLiteral(R"(<img\s[^>]*?\bsrc="([^"]*+))"));
    return image.match(offered.html()).captured(1).toUtf8();
}

/// What a data: URL (RFC 2397) holds. Empty for any other address.
QByteArray contentsOfDataUrl(const QByteArray& address)
{
    const qsizetype comma = address.indexOf(',');
    if (address.left(5).toLower() != "data:" || comma < 0) {
        return {};
    }
    const QByteArray contents = QByteArray::fromPercentEncoding(address.mid(comma + 1));
    return address.left(comma).toLower().endsWith(";base64") ? QByteArray::fromBase64(contents) : contents;
}

} // namespace

bool mayBeUsable(const QMimeData& offered)
{
    const auto holdsPicture = [](const QString& format) {
        return format.startsWith(u"image/") || format.startsWith(fileContents);
    };
    return offered.hasUrls() || offered.hasImage() || std::ranges::any_of(offered.formats(), holdsPicture);
}

DroppedData takeDropped(const QMimeData& offered)
{
    // A browser's picture comes before files, since on a local page the address may be that of a link around it.
    if (QByteArray bytes = dataStartingWith(offered, fileContents); !bytes.isEmpty()) {
        return {.picture = std::move(bytes)};
    }
    std::vector<Path> files = filesIn(offered);
    if (!files.empty() && !offered.hasFormat(firefoxPicture)) {
        return {std::move(files)};
    }
    if (QByteArray bytes = imageIn(offered); !bytes.isEmpty()) {
        return {.picture = std::move(bytes)};
    }
    if (!files.empty()) {
        return {std::move(files)};
    }
    // Another process offers an image in some format, and imageData() would then decode it here.
    if (offered.hasImage() && offered.formats().filter(QStringLiteral("image/")).empty()) {
        return {.pixels = offered.imageData().value<QImage>()};
    }
    const QByteArray address = addressIn(offered);
    for (const QByteArray& each : {address, addressInMarkup(offered)}) {
        if (QByteArray bytes = contentsOfDataUrl(each); !bytes.isEmpty()) {
            return {.picture = std::move(bytes)};
        }
    }
    const QString text = QString::fromUtf8(address);
    if (const QString reason = whyAddressCannotBeRead(text); !reason.isEmpty()) {
        constexpr qsizetype longestShown = 80;
        return {.problem = (text.size() > longestShown ? text.left(longestShown) + u'…' : text) + ": " + reason};
    }
    return {.problem = QObject::tr("That is no picture. Copy the picture itself, or save it and drop the file.")};
}

} // namespace tinct
