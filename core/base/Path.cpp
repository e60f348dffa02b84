#include "core/base/Path.h"

#include "core/base/FileDescriptor.h"

#include <algorithm>

namespace tinct {
namespace {

constexpr char16_t escapeBase = 0xDC00;
constexpr qsizetype longestSequence = 4;

/// The length of the UTF-8 sequence that `bytes` starts with, or 0 if there is none.
qsizetype sequenceLength(QByteArrayView bytes)
{
    for (qsizetype length = 1; length <= std::min(longestSequence, bytes.size()); ++length) {
        if (bytes.first(length).isValidUtf8()) {
            return length;
        }
    }
    return 0;
}

/// QString::fromUtf8() drops a leading byte order mark, which in a name is a character like any other.
QString decode(QByteArrayView bytes)
{
    return QString::fromUtf8('/' + bytes.toByteArray()).remove(0, 1);
}

} // namespace

QString toText(const Path& path)
{
    QByteArrayView rest(path.native());
    if (rest.isValidUtf8()) {
        return decode(rest);
    }
    QString text;
    while (!rest.isEmpty()) {
        const qsizetype length = sequenceLength(rest);
        text += length > 0 ? decode(rest.first(length)) : QChar(escapeBase + static_cast<uchar>(rest.front()));
        rest = rest.sliced(std::max<qsizetype>(length, 1));
    }
    return text;
}

Path toPath(QStringView text)
{
    QByteArray bytes;
    qsizetype start = 0;
    for (qsizetype i = 0; i < text.size(); ++i) {
        if (text[i].isLowSurrogate() && (i == 0 || !text[i - 1].isHighSurrogate())) {
            bytes += text.sliced(start, i - start).toUtf8() + static_cast<char>(text[i].unicode() - escapeBase);
            start = i + 1;
        }
    }
    return (bytes += text.sliced(start).toUtf8()).toStdString();
}

Path resolved(const Path& path)
{
    if (path.empty()) {
        throw FileError(path, ENOENT);
    }
    const Path absolute = std::filesystem::absolute(path);
    std::error_code unreadable;
    Path result = std::filesystem::weakly_canonical(absolute, unreadable);
    if (unreadable) {
        result = absolute.lexically_normal();
    }
    return result.has_filename() ? result : result.parent_path();
}

bool isWithin(const Path& path, const Path& folder)
{
    const std::string& inner = path.native();
    const std::string& outer = folder.native();
    return inner.starts_with(outer)
        && (inner.size() == outer.size() || inner[outer.size()] == '/' || outer.ends_with('/'));
}

} // namespace tinct
