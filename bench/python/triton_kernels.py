"""A matrix product and attention, as Triton's users write them."""

import triton
import triton.language as tl
from triton.compiler import ASTSource


@triton.jit
def matmul(a, b, c, m, n, k, ROWS: tl.constexpr, COLUMNS: tl.constexpr, DEPTH: tl.constexpr):
    rows = tl.program_id(0) * ROWS + tl.arange(0, ROWS)[:, None]
    columns = tl.program_id(1) * COLUMNS + tl.arange(0, COLUMNS)[None, :]
    total = tl.zeros((ROWS, COLUMNS), tl.float32)
    for start in range(0, k, DEPTH):
        inner = start + tl.arange(0, DEPTH)
        left = tl.load(a + rows * k + inner[None, :], (rows < m) & (inner[None, :] < k), 0.0)
        right = tl.load(b + inner[:, None] * n + columns, (inner[:, None] < k) & (columns < n), 0.0)
        total = tl.dot(left, right, total)
    tl.store(c + rows * n + columns, total.to(tl.float16), (rows < m) & (columns < n))


@triton.jit
def attention(q, k, v, out, length, QUERIES: tl.constexpr, KEYS: tl.constexpr, WIDTH: tl.constexpr):
    features = tl.program_id(1) * length * WIDTH + tl.arange(0, WIDTH)[None, :]
    rows = tl.program_id(0) * QUERIES + tl.arange(0, QUERIES)[:, None]
    queries = tl.load(q + rows * WIDTH + features)
    peak = tl.full((QUERIES,), -float("inf"), tl.float32)
    weight = tl.zeros((QUERIES,), tl.float32)
    total = tl.zeros((QUERIES, WIDTH), tl.float32)
    for start in range(0, (tl.program_id(0) + 1) * QUERIES, KEYS):
        keys = start + tl.arange(0, KEYS)
        places = keys[:, None] * WIDTH + features
        scores = tl.dot(queries, tl.trans(tl.load(k + places))) * WIDTH**-0.5
        scores = tl.where(rows >= keys[None, :], scores, -1e6)
        higher = tl.maximum(peak, tl.max(scores, 1))
        shares, decay = tl.exp(scores - higher[:, None]), tl.exp(peak - higher)
        weight = weight * decay + tl.sum(shares, 1)
        total = tl.dot(shares.to(tl.float16), tl.load(v + places), total * decay[:, None])
        peak = higher
    tl.store(out + rows * WIDTH + features, (total / weight[:, None]).to(tl.float16))


def _source(kernel, types, divisible=True, **sizes):
    """As Triton's launcher specialises it for aligned tensors, and perhaps for sizes that 16 divides."""
    signature = dict(zip(kernel.arg_names, types + ["constexpr"] * len(sizes), strict=True))
    aligned = {(i,): [["tt.divisibility", 16]] for i, kind in enumerate(types) if divisible or kind.startswith("*")}
    return ASTSource(kernel, signature, sizes, aligned)


SOURCES = {
    "matmul": _source(matmul, ["*fp16"] * 3 + ["i32"] * 3, ROWS=128, COLUMNS=128, DEPTH=64),
    "matmul, odd sizes": _source(matmul, ["*fp16"] * 3 + ["i32"] * 3, divisible=False, ROWS=128, COLUMNS=128, DEPTH=64),
    "attention": _source(attention, ["*fp16"] * 4 + ["i32"], QUERIES=128, KEYS=64, WIDTH=64),
}
