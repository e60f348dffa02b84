// The part of Highway's dispatch that is not in its headers. libhwy has the same functions, but version 1.0.3 also
// spends 3 ms calibrating a timer in every process that loads it. With these, the linker leaves libhwy out.

#include <hwy/targets.h>

namespace hwy {
namespace {

std::atomic<std::int64_t> targetsForTest = 0;

/// Each target's instructions are those of HWY_TARGET_STR in hwy/ops/set_macros-inl.h. The compiler's checks include
/// the system's support for the registers.
std::int64_t targetsOfProcessor()
{
#define TINCT_HAS(feature) (__builtin_cpu_supports(feature) != 0)
    const bool sse4 = TINCT_HAS("sse4.2") && TINCT_HAS("pclmul") && TINCT_HAS("aes");
    const bool avx2 =
        sse4 && TINCT_HAS("avx2") && TINCT_HAS("bmi") && TINCT_HAS("bmi2") && TINCT_HAS("fma") && TINCT_HAS("f16c");
    const bool avx3 = avx2 && TINCT_HAS("avx512vl") && TINCT_HAS("avx512dq") && TINCT_HAS("avx512bw");
    const bool avx3Dl = avx3 && TINCT_HAS("vpclmulqdq") && TINCT_HAS("avx512vbmi") && TINCT_HAS("avx512vbmi2")
                     && TINCT_HAS("vaes") && TINCT_HAS("avx512vnni") && TINCT_HAS("avx512bitalg")
                     && TINCT_HAS("avx512vpopcntdq");
#undef TINCT_HAS
    return HWY_STATIC_TARGET | (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) | (avx3 ? HWY_AVX3 : 0)
         | (avx3Dl ? HWY_AVX3_DL : 0);
}

} // namespace

std::int64_t SupportedTargets()
{
    const std::int64_t forTest = targetsForTest;
    return forTest != 0 ? forTest : targetsOfProcessor();
}

void SetSupportedTargetsForTest(std::int64_t targets)
{
    targetsForTest = targets;
    GetChosenTarget().DeInit();
}

ChosenTarget& GetChosenTarget()
{
    static ChosenTarget chosen;
    return chosen;
}

} // namespace hwy
