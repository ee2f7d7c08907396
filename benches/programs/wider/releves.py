"""A table as text: format specifications, split, join, and tuples as keys."""

MOIS = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split()
lignes = [f"Station {i % 211:03d},{MOIS[i % 12]},{i * 13 % 400 / 10 - 5:.1f}\n" for i in range(200_000)]
temperatures = {}
for ligne in lignes:
    station, mois, degres = ligne.rstrip().split(",")
    cle = (station.upper().replace(" ", "-"), mois)
    temperatures.setdefault(cle, []).append(float(degres))
bilan = [
    "{:>24} {:+7.2f} {:5}".format(" / ".join(cle), sum(valeurs) / len(valeurs), max(valeurs))
    for cle, valeurs in sorted(temperatures.items())
]
print(len(bilan), bilan[1000])
