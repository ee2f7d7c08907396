def voisines(cellule):
    x, y = cellule
    return {(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j}


def generation(vivantes):
    candidates = set(vivantes)
    for cellule in vivantes:
        candidates |= voisines(cellule)
    suivantes = set()
    for cellule in candidates:
        n = len(voisines(cellule) & vivantes)
        if n == 3 or (n == 2 and cellule in vivantes):
            suivantes.add(cellule)
    return suivantes


vivantes = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
for _ in range(300):
    vivantes = generation(vivantes)

composes = set()
premiers = []
for n in range(2, 400000):
    if n not in composes:
        premiers.append(n)
        for multiple in range(n * n, 400000, n):
            composes.add(multiple)
print(len(vivantes), len(premiers))
