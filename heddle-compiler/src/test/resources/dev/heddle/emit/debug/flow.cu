// Loops, jumps, nested blocks, and calls that are inlined into each other or not at all.
#define DEVICE __attribute__((device))
#define INLINE static inline __attribute__((always_inline)) DEVICE

INLINE int square(int x) {
  int product = x * x;
  return product;
}

INLINE int norm(int a, int b) {
  return square(a) +
         square(b);
}

DEVICE __attribute__((noinline)) int steps(unsigned n, short limit) {
  int count = 0;
  while (n != 1) {
    if (count > limit)
      break;
    n = n % 2 ? 3 * n + 1 : n / 2;
    count++;
  }
  return count;
}

extern "C" __attribute__((global)) void walk(int *data, int n) {
  int recent[4] = {};
  int total = 0;
  for (int i = 0; i < n; i++) {
    int value = data[i];
    if (value < 0)
      continue;
    switch (value & 3) {
      case 0:
        total += norm(value, total);
        break;
      case 1: {
        int value = steps(total, i);
        recent[value & 3] = i;
        break;
      }
      default:
        goto done;
    }
  }
done:
  data[0] = total + recent[n & 3];
}
