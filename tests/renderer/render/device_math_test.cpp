#include "renderer/render/device_math.h"

#include "renderer/render/on_device.h"

namespace raystack::test {
namespace {

TEST(DeviceMath, EveryReciprocalAndRootIsCorrectlyRounded_cuda) {
    if (const auto reason = absence_of(DeviceChoice::Cuda)) GTEST_SKIP() << *reason;
    EXPECT_EQ(count_misrounded_on_gpu(), 0ULL);
}

} // namespace
} // namespace raystack::test
