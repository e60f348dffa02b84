#pragma once

#include "core/library/Library.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace tinct {

/// For the end of a program: backs up what the user has entered through `library`, and folds the write-ahead logs into
/// the databases. Throws Error if the backup fails; the entries themselves are safe then.
void finishUsing(Library& library);

/// Does the same from a thread of its own while a window is open, whenever the library is idle, and when it is
/// destroyed. It also notices when the library is replaced. No call waits for anything.
class Housekeeper {
public:
    explicit Housekeeper(Library& library);

    /// After a restore, by this process or another, the library refuses all calls and must be opened again.
    [[nodiscard]] bool isLibraryReplaced() const { return m_isLibraryReplaced; }

    /// Why the last automatic backup failed, if it did and has not been asked about yet.
    [[nodiscard]] QString takeError();

private:
    void run(const std::stop_token& stop);
    void attempt(const std::function<void()>& work);

    Library& m_library;
    std::atomic<bool> m_isLibraryReplaced = false;
    std::mutex m_mutex;
    QString m_error;
    std::jthread m_thread;
};

} // namespace tinct
