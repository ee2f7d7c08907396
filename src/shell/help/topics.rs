//! Help on what no native declares: the commands' grammar, the keys, and Python's statements.

pub struct Topic {
    /// In lower case and without accents.
    pub words: &'static [&'static str],
    pub title: &'static str,
    pub summary: &'static str,
    pub rows: &'static [(&'static str, &'static str)],
    pub example: &'static str,
}

const fn statement(
    words: &'static [&'static str],
    title: &'static str,
    summary: &'static str,
    example: &'static str,
) -> Topic {
    Topic { words, title, summary, rows: &[], example }
}

pub static TOPICS: [Topic; 12] = [
    Topic {
        words: &["commandes"],
        title: "Les commandes",
        summary: "Une commande est un appel sans parenthèses : un verbe, puis ses arguments séparés \
                  par des espaces. Si elle ne nomme pas son objet, elle va à l'objet courant, le \
                  dernier nommé qui connaît ce verbe. Hors d'un bloc, elle montre le nouvel état \
                  ou son résultat.",
        rows: &[],
        example: ">>> F = File()\n>>> enfiler 5\n5\n>>> enfiler F 2 * 3\n6 -> 5\n>>> defiler\n5",
    },
    Topic {
        words: &["touches", "clavier"],
        title: "Les touches",
        summary: "Du code ou une transcription entière, avec ses >>>, se colle tel quel.",
        rows: &[
            ("Tab", "complète un nom, un argument ou un fichier ; indente en début de ligne"),
            ("Entrée", "exécute ; dans un bloc, passe à la ligne, et une ligne vide le termine"),
            ("Alt-Entrée", "coupe la ligne sans rien exécuter"),
            ("Retour", "en début de ligne, enlève un niveau d'indentation"),
            ("Haut, Bas", "parcourent le bloc, puis l'historique"),
            ("Page haut", "passe à l'entrée précédente, même depuis un long bloc"),
            ("Droite", "accepte la suite proposée en gris"),
            ("Ctrl-R", "cherche dans l'historique"),
            ("F2", "ouvre l'entrée dans votre éditeur (celui de la variable EDITOR)"),
            ("Ctrl-C", "abandonne la ligne ou arrête un calcul ; les variables restent"),
            ("Ctrl-L", "efface l'écran"),
            ("Ctrl-D", "quitte"),
        ],
        example: "",
    },
    Topic {
        words: &["figures", "tortue", "graphique", "graphiques"],
        title: "Les figures",
        summary: "Le dessin de la tortue apparaît après chaque entrée qui le change, ou à la fin \
                  du programme ; un graphique, avec plt.show().",
        rows: &[
            ("aide turtle", "liste les fonctions de la tortue"),
            ("aide plt", "liste celles des graphiques, après import matplotlib.pyplot as plt"),
            ("voir", "montre à nouveau la dernière figure"),
            ("exporter \"f.svg\"", "l'enregistre, en SVG ou en PNG"),
            ("--figures DOSSIER", "sur la ligne de commande, les enregistre toutes"),
        ],
        example: ">>> from turtle import *\n>>> for _ in range(3):\n...     forward(100)\n\
                  ...     left(120)",
    },
    statement(
        &["if", "elif", "else"],
        "if condition: … elif condition: … else: …",
        "Exécute le premier bloc dont la condition est vraie, ou à défaut celui du else.",
        ">>> note = 12\n>>> if note >= 10:\n...     print(\"reçu\")\n... else:\n\
         ...     print(\"à revoir\")\nreçu",
    ),
    statement(
        &["for", "in"],
        "for variable in valeurs: …",
        "Répète le bloc pour chaque valeur. Hors d'un for, `x in valeurs` dit si x s'y trouve.",
        ">>> for i in range(3):\n...     print(i * i)\n0\n1\n4",
    ),
    statement(
        &["while", "break", "continue"],
        "while condition: …",
        "Répète le bloc tant que la condition est vraie. Dans toute boucle, break en sort et \
         continue passe au tour suivant.",
        ">>> n = 1\n>>> while n < 100:\n...     n = 2 * n\n>>> n\n128",
    ),
    statement(
        &["def", "return", "lambda"],
        "def nom(paramètres): …",
        "Définit une fonction ; return la termine et donne son résultat. `lambda x: 2 * x` est \
         une fonction sans nom, faite d'une seule expression.",
        ">>> def double(x):\n...     return 2 * x\n>>> double(21)\n42",
    ),
    statement(
        &["class", "self"],
        "class Nom: …",
        "Définit un type d'objets. __init__ prépare chaque nouvel objet, et toute méthode reçoit \
         cet objet comme premier paramètre, self.",
        ">>> class Compteur:\n...     def __init__(self):\n...         self.valeur = 0\n\
         ...     def avancer(self):\n...         self.valeur += 1\n>>> c = Compteur()\n\
         >>> c.avancer()\n>>> c.valeur\n1",
    ),
    statement(
        &["import", "from"],
        "import module, ou from module import nom",
        "Donne accès à un module de Python, ou à l'un de vos fichiers .py du même dossier.",
        ">>> from math import sqrt\n>>> sqrt(49)\n7.0",
    ),
    statement(
        &["try", "except", "finally", "raise"],
        "try: … except Erreur: … finally: …",
        "Si le bloc try lève cette erreur, exécute le bloc except au lieu de s'arrêter. Le bloc \
         finally est exécuté dans tous les cas, et raise lève une erreur.",
        ">>> try:\n...     int(\"douze\")\n... except ValueError:\n\
         ...     print(\"pas un nombre\")\npas un nombre",
    ),
    statement(
        &["assert"],
        "assert condition, message",
        "Ne fait rien si la condition est vraie, et lève une AssertionError sinon.",
        ">>> assert 2 + 2 == 5, \"faux calcul\"\nTraceback (most recent call last):\n\
         AssertionError: faux calcul",
    ),
    statement(
        &["and", "or", "not"],
        "a and b, a or b, not a",
        "Combinent des conditions. La seconde n'est évaluée que si la première ne suffit pas.",
        ">>> n = 0\n>>> n != 0 and 10 / n > 1\nFalse",
    ),
];
