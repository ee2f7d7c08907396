texte = "Ésope reste ici et se repose, à l'été, près du cœur de la forêt. " * 3000


def cesar(message, decalage):
    code = ""
    for lettre in message:
        if "a" <= lettre <= "z":
            code += chr((ord(lettre) - 97 + decalage) % 26 + 97)
        else:
            code += lettre
    return code


def occurrences(motif, texte):
    total = 0
    for i in range(len(texte) - len(motif) + 1):
        j = 0
        while j < len(motif) and texte[i + j] == motif[j]:
            j += 1
        total += j == len(motif)
    return total


for decalage in range(5):
    assert cesar(cesar(texte, decalage), -decalage) == texte
frequences = {}
for _ in range(10):
    for mot in texte.lower().replace(",", "").split():
        frequences[mot] = frequences.get(mot, 0) + 1
print(occurrences("été", texte), occurrences("cœur", texte), sorted(frequences.items())[:3])
print(sum(len(f"{i:>6} : {mot[::-1].upper()}") for i, mot in enumerate(texte.split())))
