from collections import defaultdict, deque
from functools import lru_cache

graphe = defaultdict(list)
for sommet in range(30000):
    for pas in (1, 7, 101):
        graphe[sommet].append((sommet * 3 + pas) % 30000)


def largeur(depart):
    distances = {depart: 0}
    attente = deque([depart])
    while attente:
        sommet = attente.popleft()
        for voisin in graphe[sommet]:
            if voisin not in distances:
                distances[voisin] = distances[sommet] + 1
                attente.append(voisin)
    return max(distances.values())


@lru_cache(maxsize=None)
def chemins(i, j):
    return 1 if i == 0 or j == 0 else (chemins(i - 1, j) + chemins(i, j - 1)) % 1000003


def reines(n, placees):
    if len(placees) == n:
        return 1
    total = 0
    for colonne in range(n):
        for ligne, autre in enumerate(placees):
            if autre == colonne or abs(autre - colonne) == len(placees) - ligne:
                break
        else:
            total += reines(n, placees + [colonne])
    return total


print([largeur(depart) for depart in range(15)], chemins(220, 220), reines(9, []))
