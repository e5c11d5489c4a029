// Every kind of C++ type and scope, and globals in each state space.
#define DEVICE __attribute__((device))

namespace geometry {
inline namespace v1 {
enum class Kind : signed char { Point = -1, Disc, Box };
enum Axis { X, Y };

struct Flags {
  unsigned visible : 1;
  int layer : 5;
  unsigned long long id : 40;
};

union Bits {
  float real;
  unsigned whole;
};

class Shape {
 public:
  static const int kSides = 4;
  static DEVICE int made;
  DEVICE explicit Shape(Kind kind) : kind_(kind) { made++; }
  DEVICE virtual float area() const { return 0; }

 protected:
  Kind kind_;
};

DEVICE int Shape::made;

struct Disc : virtual Shape {
  float radius;
  DEVICE Disc(float radius) : Shape(Kind::Disc), radius(radius) {}
  DEVICE float area() const override { return 3 * radius * radius; }
};
}  // namespace v1
}  // namespace geometry

namespace g = geometry;
using geometry::Disc;
using namespace geometry;

typedef float float4 __attribute__((ext_vector_type(4)));

template <class T, int N, class... Rest>
struct Grid {
  T cells[N][2];
  DEVICE T &at(int i) { return cells[i % N][i & 1]; }
};

template <template <class, int, class...> class Holder>
DEVICE int first(Holder<int, 3, char, bool> &&holder) {
  return holder.at(0);
}

DEVICE int layerOf(Flags copy) { return copy.layer; }

DEVICE volatile int counter;
__attribute__((constant)) const double weights[3] = {1, 2, 3};
DEVICE float (*callback)(const Disc &, decltype(nullptr));

extern "C" __attribute__((global)) void measure(float *__restrict out, Flags flags, int n) {
  __attribute__((shared)) float tile[32];
  Disc disc(out[0]);
  float Disc::*field = &Disc::radius;
  Grid<int, 3, char, bool> grid = {};
  grid.at(n) = layerOf(flags);
  Bits bits = {disc.*field};
  float4 lanes = *(float4 *)out;
  unsigned __int128 wide = (unsigned __int128)flags.id << n;
  auto scale = [&](float x) { return x * weights[n]; };
  Axis axis = n > 2 ? X : Y;
  tile[n] = scale(lanes[axis]) + callback(disc, nullptr);
  counter = bits.whole + (int)(wide >> 70);
  out[n] = tile[0] + first<Grid>(static_cast<decltype(grid) &&>(grid)) + Shape::kSides;
}
