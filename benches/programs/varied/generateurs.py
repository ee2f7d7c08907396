def est_premier(n):
    return n > 1 and all(n % d != 0 for d in range(2, int(n ** 0.5) + 1))


def produit(a, b):
    return [[sum(x * y for x, y in zip(ligne, colonne)) for colonne in zip(*b)] for ligne in a]


def syracuse(n):
    while n != 1:
        yield n
        n = n // 2 if n % 2 == 0 else 3 * n + 1


matrice = [[(i * j) % 7 for j in range(100)] for i in range(100)]
print(sum(1 for n in range(60000) if est_premier(n)))
print(max(max(ligne) for ligne in produit(matrice, matrice)))
print(max(sum(1 for _ in syracuse(n)) for n in range(1, 10000)))
print(sum(int(chiffre) for n in range(100000) for chiffre in str(n)))
