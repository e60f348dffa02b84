#include "tests/support/Mutations.h"

#include "core/base/Error.h"

#include <algorithm>
#include <random>

namespace tinct::test {
namespace {

void mutate(Bytes& bytes, std::mt19937& random)
{
    // Headers decide how the rest is read, so half of the changes land there.
    const std::size_t range = random() % 2 == 0 ? bytes.size() : std::min<std::size_t>(bytes.size(), 96);
    const std::size_t position = random() % range;
    switch (random() % 5) {
    case 0:
        bytes.resize(position);
        bytes.shrink_to_fit(); // So that the address sanitizer sees a read past the cut.
        break;
    case 1:
        std::fill_n(&bytes[position], std::min<std::size_t>(4, bytes.size() - position), random() % 2 == 0 ? 0 : 0xFF);
        break;
    case 2:
        bytes[position] += random() % 2 == 0 ? 1 : -1;
        break;
    default:
        bytes[position] = static_cast<std::uint8_t>(random());
    }
}

} // namespace

int fuzz(ByteView valid, const std::function<void(ByteView)>& parse, int rounds)
{
    if (const int asked = qEnvironmentVariableIntValue("TINCT_FUZZ_ROUNDS"); asked > 0) {
        rounds = asked;
    }
    int refused = 0;
    for (int round = 0; round < rounds; ++round) {
        std::mt19937 random(round);
        Bytes bytes(valid.begin(), valid.end());
        for (auto changes = 1 + random() % 3; changes > 0 && !bytes.empty(); --changes) {
            mutate(bytes, random);
        }
        try {
            parse(bytes);
        } catch (const Error&) {
            ++refused;
        }
    }
    return refused;
}

} // namespace tinct::test
