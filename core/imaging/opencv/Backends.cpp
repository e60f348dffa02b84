// Stands in for the two back ends of the statically linked OpenCV, TBB and LAPACK. Tinct needs neither, and each
// process would have to load both. Where LAPACK is OpenBLAS, that alone starts a thread on every core.

#include <opencv2/core/hal/interface.h>
#include <opencv2/core/utility.hpp>

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)

// Tinct runs a picture on each core, so OpenCV's own threads would only get in the way.
void cv::parallel_for_(const Range& range, const ParallelLoopBody& body, double /*nstripes*/)
{
    if (!range.empty()) {
        body(range);
    }
}

int cv::getNumThreads()
{
    return 1;
}

int cv::getNumberOfCPUs()
{
    return 1;
}

cv::ParallelLoopBody::~ParallelLoopBody() = default;

// OpenCV offers matrix work to these (modules/core/src/hal_internal.hpp), and does it itself if they decline. The real
// ones also decline, for matrices as small as ours.
#define TINCT_DECLINE(function, ...)                                                                                   \
    int function(__VA_ARGS__)                                                                                          \
    {                                                                                                                  \
        return CV_HAL_ERROR_NOT_IMPLEMENTED;                                                                           \
    }
#define TINCT_DECLINE_LAPACK(type, T)                                                                                  \
    TINCT_DECLINE(lapack_LU##type, T*, size_t, int, T*, size_t, int, int*)                                             \
    TINCT_DECLINE(lapack_Cholesky##type, T*, size_t, int, T*, size_t, int, bool*)                                      \
    TINCT_DECLINE(lapack_QR##type, T*, size_t, int, int, int, T*, size_t, T*, int*)                                    \
    TINCT_DECLINE(lapack_SVD##type, T*, size_t, T*, T*, size_t, T*, size_t, int, int, int)                             \
    TINCT_DECLINE(lapack_gemm##type, const T*, size_t, const T*, size_t, T, const T*, size_t, T, T*, size_t, int, int, \
                  int, int)                                                                                            \
    TINCT_DECLINE(lapack_gemm##type##c, const T*, size_t, const T*, size_t, T, const T*, size_t, T, T*, size_t, int,   \
                  int, int, int)

TINCT_DECLINE_LAPACK(32f, float)
TINCT_DECLINE_LAPACK(64f, double)

// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
