import math
import random


def mandelbrot(a, b):
    x = y = 0.0
    for n in range(60):
        x, y = x * x - y * y + a, 2 * x * y + b
        if x * x + y * y > 4:
            return n
    return 60


def distance(p, q):
    return math.sqrt((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2)


random.seed(1)
points = [(random.random(), random.uniform(0, 1)) for _ in range(300000)]
dedans = 0
for point in points:
    if distance(point, (0, 0)) <= 1:
        dedans += 1
des = [0] * 13
for _ in range(200000):
    des[random.randint(1, 6) + random.randint(1, 6)] += 1
print(round(4 * dedans / len(points), 4), des)
print(sum(mandelbrot(i / 100 - 2, j / 100 - 1) for i in range(300) for j in range(200)))
