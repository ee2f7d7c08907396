"""Exhaustive searches: itertools, and short generator expressions."""

from itertools import combinations, permutations, product


def est_magique(carre):
    lignes = (carre[0:3], carre[3:6], carre[6:9], carre[0::3], carre[1::3], carre[2::3])
    return all(sum(ligne) == 15 for ligne in lignes)


objets = [(3 + i * 7 % 11, 2 + i * 5 % 13) for i in range(24)]
print(sum(est_magique(carre) for carre in permutations(range(1, 10))))
print(max(sum(v for _, v in sac) for sac in combinations(objets, 6) if sum(p for p, _ in sac) <= 36))
print(sum(1 for mot in product("abc", repeat=11) if all(a != b for a, b in zip(mot, mot[1:]))))
