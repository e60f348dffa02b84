#include "core/imaging/Modules.h"

#include "core/base/FileDescriptor.h"
#include "core/base/Installation.h"

#include <dlfcn.h>

namespace tinct {

const void* moduleSymbol(std::string_view module, const char* symbol)
{
    const Path path = helperPath(module);
    void* handle = ::dlopen(path.c_str(), RTLD_LAZY);
    const void* address = handle != nullptr ? ::dlsym(handle, symbol) : nullptr;
    if (address == nullptr) {
        qWarning("%s. Install Tinct again.", ::dlerror());
        throw FileError(path, ELIBACC); // No fault of the picture, which is therefore tried again by the next scan.
    }
    return address;
}

} // namespace tinct
