"""Objects with special methods, properties, heirs, keyword arguments and caught exceptions."""


class Mesure:
    creees = 0

    def __init__(self, valeur, unite="m"):
        if valeur < 0:
            raise ValueError("mesure négative")
        self._valeur, self.unite = valeur, unite
        Mesure.creees += 1

    @property
    def valeur(self):
        return self._valeur

    def __add__(self, autre):
        return Mesure(self.valeur + autre.valeur, unite=self.unite)

    def __lt__(self, autre):
        return self._valeur < autre._valeur


class Trajet(Mesure):
    def __init__(self, depart, arrivee):
        super().__init__(arrivee - depart, unite="km")


refus, total, trajets = 0, Mesure(0), []
for i in range(200_000):
    try:
        trajet = Trajet(i % 97, i * 31 % 499)
    except ValueError:
        refus += 1
    else:
        total = total + trajet
        trajets.append(trajet)
print(refus, total.valeur, Mesure.creees, sorted(trajets)[50_000].valeur)
