#include "core/base/Html.h"

#include <QMimeDatabase>

namespace tinct {

QByteArray toHtml(const QString& text)
{
    return text.toHtmlEscaped().toUtf8();
}

QByteArray dataUri(ByteView picture)
{
    const auto bytes = QByteArray::fromRawData(reinterpret_cast<const char*>(picture.data()), std::ssize(picture));
    return "data:" + QMimeDatabase().mimeTypeForData(bytes).name().toUtf8() + ";base64," + bytes.toBase64();
}

QByteArray htmlPage(const QString& title, const QByteArray& style, const QByteArray& body)
{
    return "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width\">\n<title>"
         + toHtml(title)
         + "</title>\n<style>\n"
           ":root { color-scheme: light dark; }\nbody { font: 14px/1.4 system-ui, sans-serif; margin: 32px; }\n"
           "h1 { font-size: 20px; font-weight: 600; }"
         + style + "</style>\n</head>\n<body>\n<h1>" + toHtml(title) + "</h1>\n" + body + "\n</body>\n</html>\n";
}

} // namespace tinct
