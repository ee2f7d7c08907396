import { openDialog } from "./ui/dialog";
import { html } from "./ui/dom";
import { sentence } from "./ui/text";

const COMMANDS = [
  ["aide", "tout ce qui existe"],
  ["aide File", "une explication et un exemple"],
  ["variables", "vos variables et les objets courants"],
  ["creer File F", "une file, dessinée à chaque commande"],
  ["voir", "le dessin d’une liste, d’une pile, d’un arbre, d’un graphe…"],
  ["derouler tri(t)", "un appel, pas à pas, en avant et en arrière"],
  ["suivre pgcd(21, 6)", "le tableau des variables"],
  ["trace fib(4)", "l’arbre des appels"],
  ["tester File", "l’erreur de votre `class File`, en quelques lignes"],
  ["simuler reussite 10000", "dix mille parties et leur histogramme"],
  ['enregistrer "seance.txt"', "la séance, dans un fichier"],
] as const;

const KEYS = [
  ["Entrée", "exécute ; dans un bloc, une ligne vide le termine"],
  ["Maj-Entrée", "coupe la ligne sans rien exécuter"],
  ["Ctrl-Entrée", "exécute le fichier ouvert"],
  ["Tab", "complète ou indente ; Échap puis Tab sort du champ"],
  ["↑ ↓ Ctrl-R", "rappellent ou cherchent une entrée"],
  ["→", "accepte la suite proposée en gris"],
  ["Ctrl-C", "arrête un calcul et garde les variables"],
  ["Ctrl-S", "télécharge le fichier ouvert"],
  ["F2", "passe de la console à l’éditeur, et retour"],
] as const;

const ADVICE = [
  "Collez dans la console une page d’énoncé, avec ses `>>>` : chaque résultat qui diffère est signalé.",
  "Déposez un sujet, PDF compris : ses exemples passent au vert à mesure que votre code les réussit.",
  "Pour vérifier les exemples d’un cours ou d’une docstring : menu de l’éditeur, « Vérifier ses exemples ».",
  "`turtle`, `matplotlib`, `PIL` et `sqlite3` s’importent sans rien installer. Les figures s’affichent dans la console.",
  "Vos fichiers restent dans ce navigateur, sur cet appareil. Pour les emporter, téléchargez-les ou partagez un lien.",
];

/** `offer` puts a command at the prompt. */
export function openHelp(offer: (command: string) => void): void {
  const command = (text: string) => {
    const element = html("button", { type: "button", class: "command" }, text);
    element.addEventListener("click", () => {
      dialog.close();
      offer(text);
    });
    return element;
  };
  const list = (rows: readonly (readonly [string, string])[], term: (text: string) => Node) => {
    const pairs = rows.map(([name, effect]) => [
      html("dt", {}, term(name)),
      html("dd", {}, ...sentence(effect)),
    ]);
    return html("dl", {}, ...pairs.flat());
  };
  const dialog = openDialog(
    "Aide",
    html("p", {}, "Tapez du Python dans la console, ou une commande : un appel sans parenthèses."),
    list(COMMANDS, command),
    html("h3", {}, "Au clavier"),
    list(KEYS, (keys) => html("kbd", {}, keys)),
    html("h3", {}, "Bon à savoir"),
    html("ul", {}, ...ADVICE.map((text) => html("li", {}, ...sentence(text)))),
  );
}
