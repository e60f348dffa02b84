#include "core/library/workers/Addresses.h"

#include <QObject>
#include <QRegularExpression>

namespace tinct {

QString whyAddressCannotBeRead(const QString& text)
{
    static const QRegularExpression start(QStringLiteral("^(blob(?=:)|[a-z][a-z0-9+.-]*(?=://))"));
    const QString scheme = start.match(text.left(32).toLower()).captured(1);
    if (scheme.isEmpty() || scheme == u"file") {
        return {};
    }
    if (scheme == u"http" || scheme == u"https" || scheme == u"blob") {
        return QObject::tr("This is only a web address, and Tinct never uses the network. Copy the picture itself, or "
                           "save it and use the file.");
    }
    return QObject::tr("This is not a file on this computer, and Tinct never uses the network. Mount its folder, or "
                       "copy the file here.");
}

} // namespace tinct
