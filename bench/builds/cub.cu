// Much template code and little else, as in a library that is built on CUB.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

void summarize(void *scratch, size_t bytes, const float *values, float *sorted, float *sums, float *total, int count) {
  cub::DeviceRadixSort::SortKeys(scratch, bytes, values, sorted, count);
  cub::DeviceScan::InclusiveSum(scratch, bytes, sorted, sums, count);
  cub::DeviceReduce::Sum(scratch, bytes, values, total, count);
}
