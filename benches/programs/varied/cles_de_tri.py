class Eleve:
    def __init__(self, nom, note):
        self.nom = nom
        self.note = note

    def __lt__(self, autre):
        return self.note < autre.note


table = [{"nom": f"élève {i * 7919 % 100003}", "note": i * 37 % 201 / 10, "classe": i % 12} for i in range(60000)]
for _ in range(3):
    par_note = sorted(table, key=lambda ligne: ligne["note"], reverse=True)
    par_nom = sorted(table, key=lambda ligne: ligne["nom"])
    par_classe = sorted(table, key=lambda ligne: (ligne["classe"], -ligne["note"]))
eleves = sorted(Eleve(ligne["nom"], ligne["note"]) for ligne in table)
print(par_note[0], par_nom[0], par_classe[-1], eleves[0].nom, min(table, key=lambda ligne: len(ligne["nom"])))
