#pragma once

#include "core/base/Path.h"

#include <QImage>

#include <vector>

class QMimeData;

namespace tinct {

/// What there is to use among dropped or pasted data. At most one of the members is set.
struct DroppedData {
    std::vector<Path> files;
    QByteArray picture; ///< The bytes of a picture file, which are for the worker to decode.
    QImage pixels;      ///< Only from this very process, which passes them as they are.
    QString problem;    ///< Why there is none of these.
};

/// Whether a drag is worth accepting, to use it or to say why it cannot be used.
[[nodiscard]] bool mayBeUsable(const QMimeData& offered);

/// A browser offers the address of a picture, which is of no use without the network, and beside it or in it the bytes.
[[nodiscard]] DroppedData takeDropped(const QMimeData& offered);

} // namespace tinct
