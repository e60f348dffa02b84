#include "core/color/PngExport.h"

#include "core/base/Error.h"
#include "core/base/InputFile.h"
#include "core/imaging/Pixels.h"

#include <algorithm>

namespace tinct {
namespace {

bool isSomebodyElsesFile(const Path& file)
{
    if (std::error_code error; !std::filesystem::is_regular_file(file, error)) {
        return false;
    }
    using namespace std::string_view_literals;
    const SharedBytes bytes = InputFile(file).readStart(4096);
    const ByteView head = bytes.view();
    return !head.empty() && std::ranges::search(head, bytesOf("tEXtSoftware\0Tinct"sv)).empty();
}

} // namespace

void savePng(const QImage& pixels, const Path& file)
{
    if (isSomebodyElsesFile(file)) {
        throw Error(QObject::tr("%1 is not a picture that Tinct made, so it was left as it is. Choose another name.")
                        .arg(toText(file)));
    }
    QImage marked = pixels;
    marked.setText("Software", "Tinct");
    writeFile(file, encodePng(marked));
}

} // namespace tinct
