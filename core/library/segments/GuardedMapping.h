#pragma once

#include "core/base/Files.h"

namespace tinct {

/// A mapped file that cannot kill the process. Reading a page that the file has lost, because it was cut or its disk
/// failed, raises SIGBUS. Here the whole mapping turns into zeros instead, and hasFailed() says so.
class GuardedMapping {
public:
    /// Throws FileError.
    explicit GuardedMapping(const Path& path);

    /// They stay guarded for as long as any copy of them lives.
    [[nodiscard]] SharedBytes bytes() const;

    [[nodiscard]] bool hasFailed() const;

private:
    struct Guard;
    std::shared_ptr<Guard> m_guard;
};

} // namespace tinct
