#include "core/library/ManyPhotos.h"

namespace tinct {

void forEachPhoto(Library& library, std::span<const FileId> files, const Job& job,
                  const std::function<void(Photo&&)>& use)
{
    constexpr std::size_t batchSize = 1000;
    for (std::size_t first = 0; first < files.size(); first += batchSize) {
        job.throwIfCancelled();
        for (Photo& photo : library.photos(files.subspan(first, std::min(batchSize, files.size() - first)))) {
            use(std::move(photo));
        }
    }
}

} // namespace tinct
