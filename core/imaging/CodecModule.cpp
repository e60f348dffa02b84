#include "core/imaging/CodecModule.h"

#include "core/base/FileDescriptor.h"
#include "core/base/Installation.h"

#include <dlfcn.h>

namespace tinct {
namespace {

auto loadDecoder()
{
    const Path path = helperPath("tinct-codecs.so");
    void* module = ::dlopen(path.c_str(), RTLD_LAZY);
    const void* symbol = module != nullptr ? ::dlsym(module, "tinctModuleDecoder") : nullptr;
    if (symbol == nullptr) {
        qWarning("%s. Install Tinct again.", ::dlerror());
        throw FileError(path, ELIBACC); // No fault of the picture, which is therefore tried again by the next scan.
    }
    return *static_cast<decltype(&tinctModuleDecoder)>(symbol);
}

} // namespace

Decoded decodeInModule(Container container, ByteView file, const DecodeOptions& options)
{
    static const auto decode = loadDecoder();
    return decode(container, file, options);
}

} // namespace tinct
