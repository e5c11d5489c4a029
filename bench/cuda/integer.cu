// Hashing, big integers, searching and text.
#include "device.h"

DEVICE u32 rotate_right(u32 x, int n) { return x >> n | x << (32 - n); }
DEVICE u64 rotate_left(u64 x, int n) { return x << n | x >> (64 - n); }

// The rounds of SHA-256 on one block for each thread, with the round constants as an argument.
KERNEL sha256_rounds(const u32 *__restrict__ constants, const u32 *__restrict__ blocks, u32 *__restrict__ states) {
  u32 w[16], s[8];
  for (int i = 0; i < 16; i++) w[i] = __builtin_bswap32(blocks[global_x() * 16 + i]);
  for (int i = 0; i < 8; i++) s[i] = states[global_x() * 8 + i];
#pragma unroll
  for (int round = 0; round < 64; round++) {
    if (round >= 16) {
      u32 a = w[(round + 1) % 16], b = w[(round + 14) % 16];
      w[round % 16] += (rotate_right(a, 7) ^ rotate_right(a, 18) ^ a >> 3) + w[(round + 9) % 16] +
                       (rotate_right(b, 17) ^ rotate_right(b, 19) ^ b >> 10);
    }
    u32 first = s[7] + (rotate_right(s[4], 6) ^ rotate_right(s[4], 11) ^ rotate_right(s[4], 25)) +
                ((s[4] & s[5]) ^ (~s[4] & s[6])) + constants[round] + w[round % 16];
    u32 second = (rotate_right(s[0], 2) ^ rotate_right(s[0], 13) ^ rotate_right(s[0], 22)) +
                 ((s[0] & s[1]) ^ (s[0] & s[2]) ^ (s[1] & s[2]));
    for (int i = 7; i > 0; i--) s[i] = s[i - 1];
    s[4] += first;
    s[0] = first + second;
  }
  for (int i = 0; i < 8; i++) states[global_x() * 8 + i] += s[i];
}

KERNEL hash_strings(const int *starts, const u8 *text, u64 *hashes) {
  int me = global_x();
  u64 hash = 0xcbf29ce484222325;
  for (int i = starts[me]; i < starts[me + 1]; i++) hash = rotate_left(hash ^ text[i], 5) * 0x100000001b3;
  hashes[me] = (hash ^ hash >> 29) % 1000003;
}

// The full product of two 256-bit numbers.
KERNEL multiply_256(const u64 *as, const u64 *bs, u64 *products) {
  constexpr int LIMBS = 4;
  const u64 *a = as + global_x() * LIMBS, *b = bs + global_x() * LIMBS;
  u64 product[2 * LIMBS] = {};
  for (int i = 0; i < LIMBS; i++) {
    u64 carry = 0;
    for (int j = 0; j < LIMBS; j++) {
      u128 sum = u128(a[i]) * b[j] + product[i + j] + carry;
      product[i + j] = sum;
      carry = sum >> 64;
    }
    product[i + LIMBS] = carry;
  }
  for (int i = 0; i < 2 * LIMBS; i++) products[global_x() * 2 * LIMBS + i] = product[i];
}

KERNEL modular_power(u32 exponent, u32 *values) {
  constexpr u32 PRIME = 998244353;
  u32 base = values[global_x()] % PRIME, power = 1;
  for (; exponent; exponent >>= 1) {
    if (exponent & 1) power = u64(power) * base % PRIME;
    base = u64(base) * base % PRIME;
  }
  values[global_x()] = power;
}

KERNEL binary_search(int n, const int *sorted, const int *wanted, int *places) {
  int key = wanted[global_x()], low = 0, high = n;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (sorted[middle] < key) low = middle + 1;
    else high = middle;
  }
  places[global_x()] = low;
}

KERNEL edit_distance(int length, const u8 *text, const u8 *patterns, int *distances) {
  constexpr int WIDTH = 12;
  const u8 *pattern = patterns + global_x() * WIDTH;
  int row[WIDTH + 1];
  for (int j = 0; j <= WIDTH; j++) row[j] = j;
  for (int i = 0; i < length; i++) {
    int diagonal = row[0]++;
    for (int j = 1; j <= WIDTH; j++) {
      int best = min(min(row[j], row[j - 1]) + 1, diagonal + (text[i] != pattern[j - 1]));
      diagonal = row[j];
      row[j] = best;
    }
  }
  distances[global_x()] = row[WIDTH];
}

// A stack machine, whose stack is indexed at run time.
KERNEL interpret(int length, const u8 *program, u32 *values) {
  u32 stack[8] = {values[global_x()]}, top = 0;
  for (int at = 0; at < length; at++) {
    u32 x = stack[top % 8];
    switch (program[at]) {
    case 0: stack[++top % 8] = at; break;
    case 1: stack[++top % 8] = x; break;
    case 2: stack[--top % 8] += x; break;
    case 3: stack[--top % 8] ^= x; break;
    case 4: stack[top % 8] = x * 33 + 1; break;
    case 5: at += x & 1; break;
    default: stack[top % 8] = x / 7;
    }
  }
  u32 sum = 0;
  for (u32 x : stack) sum += x;
  values[global_x()] = sum;
}
