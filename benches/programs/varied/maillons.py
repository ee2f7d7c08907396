class Maillon:
    def __init__(self, valeur, suivant=None):
        self.valeur = valeur
        self.suivant = suivant


class Liste:
    def __init__(self):
        self.tete = None
        self._taille = 0

    def ajouter(self, valeur):
        self.tete = Maillon(valeur, self.tete)
        self._taille += 1

    def renverser(self):
        precedent, courant = None, self.tete
        while courant is not None:
            courant.suivant, precedent, courant = precedent, courant, courant.suivant
        self.tete = precedent

    def __len__(self):
        return self._taille

    def __iter__(self):
        courant = self.tete
        while courant:
            yield courant.valeur
            courant = courant.suivant


total = 0
for tour in range(20):
    liste = Liste()
    while len(liste) < 50000:
        liste.ajouter(len(liste) * tour)
    liste.renverser()
    for valeur in liste:
        total += valeur
print(total)
