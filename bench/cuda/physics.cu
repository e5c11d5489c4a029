// Floating-point work with small structs and divergent loops.
#include "device.h"

struct alignas(16) Ball { Vec3 centre; float size; };
struct Ray { Vec3 from, direction; };

DEVICE float distance_to(const Ball &ball, const Ray &ray) {
  Vec3 offset = ray.from - ball.centre;
  float along = dot(offset, ray.direction);
  float room = along * along - dot(offset, offset) + ball.size * ball.size;
  return room > 0 ? -along - __builtin_sqrtf(room) : -1;
}

DEVICE Vec3 normalized(Vec3 v) { return v * fast_rsqrt(dot(v, v)); }

KERNEL trace_rays(int size, int count, const Ball *balls, float *image) {
  Ray ray = {{0, 0, -8}, normalized({float(global_x()) / size, float(global_y()) / size, 1})};
  float light = 0, share = 1;
  for (int bounce = 0; bounce < 2; bounce++) {
    const Ball *nearest = nullptr;
    float distance = 1e9f;
    for (const Ball *ball = balls; ball < balls + count; ball++) {
      float d = distance_to(*ball, ray);
      if (d > 0.01f && d < distance) distance = d, nearest = ball;
    }
    if (!nearest) break;
    Vec3 point = ray.from + ray.direction * distance, normal = normalized(point - nearest->centre);
    light += share * max(dot(normal, {0.6f, 0, -0.8f}), 0.f);
    share /= 2;
    ray = {point, ray.direction - normal * (2 * dot(ray.direction, normal))};
  }
  image[global_y() * size + global_x()] = light;
}

KERNEL n_body(int n, const Ball *bodies, Vec3 *forces) {
  constexpr int TILE = 64;
  SHARED Ball tile[TILE];
  Vec3 me = bodies[global_x()].centre, force = {};
  for (int first = 0; first < n; first += TILE) {
    tile[threadIdx.x] = bodies[first + threadIdx.x];
    __syncthreads();
    for (const Ball &other : tile) {
      Vec3 offset = other.centre - me;
      float inverse = fast_rsqrt(dot(offset, offset) + 0.01f);
      force = force + offset * (other.size * inverse * inverse * inverse);
    }
    __syncthreads();
  }
  forces[global_x()] = force;
}

KERNEL mandelbrot(int size, int limit, int *steps) {
  double real = 3.0 * global_x() / size - 2, imaginary = 2.0 * global_y() / size - 1, x = 0, y = 0;
  int step = 0;
  for (; step < limit && x * x + y * y < 4; step++) {
    double next = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = next;
  }
  steps[global_y() * size + global_x()] = step;
}

KERNEL nearest_centre(int centres, int dimensions, const float *points, const float *means, int *labels) {
  const float *point = points + global_x() * dimensions;
  float best = __builtin_inff();
  int label = 0;
  for (int c = 0; c < centres; c++) {
    float distance = 0;
    for (int d = 0; d < dimensions; d++) {
      float difference = point[d] - means[c * dimensions + d];
      distance += difference * difference;
    }
    if (distance < best) best = distance, label = c;
  }
  labels[global_x()] = label;
}
