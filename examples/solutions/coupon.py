"""A WRONG solution to examples/problems/coupon.py: it keeps one label for each cell."""

import heapq

rows, cols = map(int, input().split())
prices = [[int(price) for price in input().split()] for _ in range(rows)]

queue, done = [(0, 0, 0, True)], set()
while queue:
    cost, row, col, has_coupon = heapq.heappop(queue)
    if (row, col) == (rows - 1, cols - 1):
        print(cost)
        break
    key = row, col
    if key in done:
        continue
    done.add(key)
    for down, right in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
        if 0 <= down < rows and 0 <= right < cols:
            heapq.heappush(queue, (cost + prices[down][right], down, right, has_coupon))
            if has_coupon:
                heapq.heappush(queue, (cost, down, right, False))
