#include "core/imaging/CodecModule.h"

#include "core/imaging/Modules.h"

namespace tinct {

const CodecModule& codecModule()
{
    static const void* const module = moduleSymbol("tinct-codecs.so", "tinctCodecModule");
    return *static_cast<const CodecModule*>(module);
}

} // namespace tinct
