#include "tests/support/SimdTargets.h"

#include <QScopeGuard>
#include <QTest>
#include <hwy/targets.h>

namespace tinct::test {

void forEachSimdTarget(const std::function<void()>& check)
{
    const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        check();
        if (QTest::currentTestFailed()) {
            qWarning("The failure was on %s", hwy::TargetName(target));
            return;
        }
    }
}

} // namespace tinct::test
