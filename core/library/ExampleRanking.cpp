#include "core/library/ExampleRanking.h"

namespace tinct {

std::vector<RankedContent> rankByExample(Library& /*library*/, const SearchScope& scope, const Example& example,
                                         const MatchOptions& /*options*/, const Job& /*job*/)
{
    return rankBySignature(scope, searchSignature(samplePixels(example.pixels), scope.snapshot.palette));
}

} // namespace tinct
