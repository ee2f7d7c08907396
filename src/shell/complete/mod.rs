//! What may follow the cursor: names, attributes, keyword arguments, verbs and their words, modules and files.
//!
//! It only reads the heap, so it never runs the user's code: no property, no `__getattr__`.

mod keywords;

use std::path::Path;

use super::{Edition, Shell, help, indent};
use crate::platform::{Kind, Platform};
use crate::runtime::{
    Builtin, ClassId, Descriptor, ModuleId, Native, NativeModule, Value, VerbForm, Vm,
    without_accents,
};
use crate::syntax::{KEYWORDS, Piece, PieceKind, pieces};

/// Nobody waits for help at the end of a longer chain of attributes.
const LONGEST_CHAIN: usize = 64;

/// The names in a folder, those of folders ending with `/`.
type ListFolder<'a> = &'a dyn Fn(&Path) -> Vec<String>;

/// Each candidate would replace the text from `start` to the cursor.
#[derive(Default)]
pub struct Completions {
    pub start: usize,
    pub candidates: Vec<String>,
}

impl Completions {
    /// What all the candidates start with.
    pub fn common_start(&self) -> Option<&str> {
        let (first, last) = (self.candidates.first()?, self.candidates.last()?);
        let shared = first.chars().zip(last.chars()).take_while(|(a, b)| a == b);
        Some(&first[..shared.map(|(character, _)| character.len_utf8()).sum()])
    }
}

/// Names, in two ranks: other spellings and private names are offered only if nothing else fits.
#[derive(Default)]
struct Offer {
    usual: Vec<String>,
    others: Vec<String>,
}

impl Offer {
    fn add(&mut self, name: &str) {
        if name.starts_with('_') { &mut self.others } else { &mut self.usual }
            .push(name.to_owned());
    }

    fn add_all<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        names.into_iter().for_each(|name| self.add(name));
    }

    fn add_builtin(&mut self, name: &str, builtin: Builtin) {
        match builtin {
            Builtin::Function(native) | Builtin::Verb(native) if native.name != name => {
                self.others.push(name.to_owned());
            }
            _ => self.add(name),
        }
    }

    /// Sorted. Case and accents are forgiven when nothing fits as it is typed.
    fn starting_with(self, typed: &str) -> Vec<String> {
        let fold = |name: &str| without_accents(name).to_lowercase();
        let folded = fold(typed);
        let exact: &dyn Fn(&&String) -> bool = &|name| name.starts_with(typed);
        let loose: &dyn Fn(&&String) -> bool = &|name| {
            // Nobody who types `déf` is after `def`.
            fold(name).starts_with(&folded)
                && (typed.is_ascii() || !KEYWORDS.contains(&name.as_str()))
        };
        let others = if typed.is_empty() { &[][..] } else { &self.others };
        let mut names = [(&self.usual[..], exact), (others, exact), (&self.usual, loose)]
            .into_iter()
            .map(|(names, fits)| names.iter().filter(fits).cloned().collect::<Vec<_>>())
            .find(|names| !names.is_empty())
            .unwrap_or_default();
        names.sort_unstable();
        names.dedup();
        names
    }
}

#[derive(Clone, Copy)]
struct Token<'a> {
    kind: PieceKind,
    text: &'a str,
}

impl Shell {
    /// `code` is the entry up to the cursor.
    pub(crate) fn complete(&mut self, code: &str) -> Completions {
        let platform = Edition::of(&mut self.vm).platform;
        let list_folder = &|folder: &Path| names_in(&*platform, folder);
        let mut pieces = pieces(code);
        let typed = match pieces.pop_if(|piece| is_unfinished(piece, code)) {
            Some(piece) if piece.kind == PieceKind::Comment => return Completions::default(),
            Some(piece) if piece.kind == PieceKind::UnclosedStr => {
                return file_names(code, &piece, list_folder).unwrap_or_default();
            }
            Some(word) => &code[word.span.range()],
            None => "",
        };
        let line_start = indent::line_start(code, code.len());
        let earlier = pieces.partition_point(|piece| piece.span.range().end <= line_start);
        let token = |piece: &Piece| Token { kind: piece.kind, text: &code[piece.span.range()] };
        let tokens: Vec<_> = pieces.iter().map(token).collect();
        let mark = self.vm.pin_mark();
        let offer = offer(&mut self.vm, tokens.split_at(earlier), typed, list_folder);
        self.vm.release(mark, &[]);
        Completions { start: code.len() - typed.len(), candidates: offer.starting_with(typed) }
    }
}

fn is_unfinished(piece: &Piece, code: &str) -> bool {
    use PieceKind::{Comment, Constant, Keyword, Name, UnclosedStr};
    piece.span.range().end == code.len()
        && matches!(piece.kind, Name | Keyword | Constant | UnclosedStr | Comment)
}

fn names_in(platform: &dyn Platform, folder: &Path) -> Vec<String> {
    let entries = platform.list(&Path::new(".").join(folder)).into_iter().flatten();
    let names = entries.filter_map(|(path, _)| {
        let end = if platform.kind(&path) == Some(Kind::Folder) { "/" } else { "" };
        Some(format!("{}{end}", path.file_name()?.to_str()?))
    });
    names.filter(|name| !name.contains(char::is_control)).collect()
}

fn file_names(code: &str, string: &Piece, list_folder: ListFolder) -> Option<Completions> {
    let literal = code[string.span.range()].trim_start_matches(['r', 'R']);
    let path = literal.strip_prefix(['"', '\''])?;
    let quote = &literal[..1];
    let (folder, typed) = path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    let mut offer = Offer::default();
    for name in list_folder(Path::new(folder)).into_iter().filter(|name| !name.contains(quote)) {
        let names = if name.starts_with('.') { &mut offer.others } else { &mut offer.usual };
        names.push(if name.ends_with('/') { name } else { name + quote });
    }
    Some(Completions { start: code.len() - typed.len(), candidates: offer.starting_with(typed) })
}

/// `tokens` are those of the lines above, then those of the cursor's line before the typed word.
fn offer(vm: &mut Vm, tokens: (&[Token], &[Token]), typed: &str, list: ListFolder) -> Offer {
    let (above, line) = tokens;
    let mut offer = Offer::default();
    match line.iter().map(|token| token.text).collect::<Vec<_>>()[..] {
        ["import" | "from"] | ["import", .., ","] => add_modules(&mut offer, vm, list),
        ["from", _] => offer.add("import"),
        ["from", name, "import", ..] => {
            let native = vm.registry().module(name);
            add_module_members(&mut offer, vm, vm.imported(name), native);
        }
        [.., "."] => {
            let chain = &line[line.len().saturating_sub(LONGEST_CHAIN)..line.len() - 1];
            if let Some(object) = resolve(vm, chain) {
                add_attributes(&mut offer, vm, object);
            }
        }
        [.., last] if expects_a_class(vm, last) => add_classes(&mut offer, vm),
        _ => {
            let verb = line.iter().rev().find_map(|token| verb_named(vm, token.text));
            let words = verb.map(|verb| words_of(vm, verb)).unwrap_or_default();
            // A verb that shows values takes one first, and may take others before its word.
            let shows = verb
                .and_then(|it| it.verb)
                .is_some_and(|it| matches!(it.form, VerbForm::Showing(_)));
            let is_first = line.last().is_some_and(|token| verb_named(vm, token.text).is_some());
            let words = words.into_iter().filter(|_| !(shows && is_first));
            offer.add_all(words.filter(|word| word.starts_with(typed)));
            if offer.usual.is_empty() || shows {
                add_names(&mut offer, vm, above.iter().chain(line), typed);
                let keywords = keywords::open_to(vm, &[above, line].concat());
                offer.usual.extend(keywords.into_iter().map(|name| name + "="));
            }
        }
    }
    offer
}

fn verb_named(vm: &Vm, name: &str) -> Option<&'static Native> {
    vm.registry().builtin(name)?.as_verb().filter(|_| vm.global(ModuleId::MAIN, name).is_none())
}

fn expects_a_class(vm: &Vm, name: &str) -> bool {
    verb_named(vm, name).and_then(|verb| verb.verb).is_some_and(|it| it.form == VerbForm::Naming)
}

fn add_classes(offer: &mut Offer, vm: &Vm) {
    let own = vm.globals(ModuleId::MAIN).filter(|(_, value)| matches!(value, Value::Class(_)));
    offer.add_all(own.map(|(name, _)| &**name));
    offer.add_all(help::classes(vm.registry()));
}

fn words_of(vm: &Vm, verb: &Native) -> Vec<&'static str> {
    if help::is_help(verb) {
        return help::topics(vm.registry());
    }
    verb.verb.map(|verb| verb.words.to_vec()).unwrap_or_default()
}

fn add_names<'a>(
    offer: &mut Offer,
    vm: &Vm,
    entry: impl Iterator<Item = &'a Token<'a>>,
    typed: &str,
) {
    offer.add_all(vm.globals(ModuleId::MAIN).map(|(name, _)| &**name));
    // With nothing typed, the user's own variables are a more useful list than everything.
    if !typed.is_empty() {
        offer.add_all(entry.filter(|token| token.kind == PieceKind::Name).map(|token| token.text));
        offer.add_all(KEYWORDS.iter().copied());
        vm.registry().builtins().for_each(|(name, builtin)| offer.add_builtin(name, builtin));
    }
}

fn add_modules(offer: &mut Offer, vm: &Vm, list_folder: ListFolder) {
    offer.add_all(vm.registry().modules().map(|module| module.name));
    let files = list_folder(&vm.settings.import_folder);
    let stems = files.iter().filter_map(|file| file.strip_suffix(".py"));
    offer.add_all(stems.filter(|stem| crate::syntax::is_identifier(stem)));
}

fn add_module_members(
    offer: &mut Offer,
    vm: &Vm,
    loaded: Option<ModuleId>,
    native: Option<&NativeModule>,
) {
    offer
        .add_all(loaded.into_iter().flat_map(|module| vm.globals(module)).map(|(name, _)| &**name));
    for (name, member) in native.into_iter().flat_map(NativeModule::members) {
        offer.add_builtin(name, member);
    }
}

fn add_attributes(offer: &mut Offer, vm: &Vm, object: Value) {
    match object {
        Value::Module(module) => {
            add_module_members(offer, vm, Some(module), vm.native_module(module))
        }
        Value::Class(class) => add_class_members(offer, vm, class),
        _ => add_class_members(offer, vm, vm.class_of(object)),
    }
    if let Value::Instance(instance) = object {
        offer.add_all(vm.fields(instance).map(|(name, _)| &**name));
    }
}

fn add_class_members(offer: &mut Offer, vm: &Vm, class: ClassId) {
    for class in vm.ancestry(class) {
        offer.add_all(vm[class].attributes().map(|(name, _)| &**name));
        let Some(native) = vm[class].native else { continue };
        offer.add_all(native.properties.iter().map(|property| property.name));
        for method in native.all_methods() {
            method.names().for_each(|name| offer.add_builtin(name, Builtin::Function(method)));
        }
    }
}

/// The value of the chain that ends `tokens`, such as `jeu.cases[0]`, or else its class.
fn resolve(vm: &mut Vm, tokens: &[Token]) -> Option<Value> {
    let (last, before) = tokens.split_last()?;
    match (before, last.kind, last.text) {
        ([owner @ .., Token { text: ".", .. }], PieceKind::Name, name) => {
            let owner = resolve(vm, owner)?;
            attribute(vm, owner, name)
        }
        (_, PieceKind::Name, name) => vm
            .global(ModuleId::MAIN, name)
            .or_else(|| vm.builtin_value(vm.registry().builtin(name)?).ok()),
        (_, PieceKind::Str, _) => Some(Value::Class(ClassId::STR)),
        ([items @ .., Token { text: "[", .. }, index], _, "]") => {
            let items = resolve(vm, items)?;
            vm.items(items)?.get(index.text.parse::<usize>().ok()?).copied()
        }
        ([class @ .., Token { text: "(", .. }], _, ")") => {
            resolve(vm, class).filter(|class| matches!(class, Value::Class(_)))
        }
        _ => None,
    }
}

fn attribute(vm: &mut Vm, owner: Value, name: &str) -> Option<Value> {
    match owner {
        Value::Module(module) => vm.module_member(module, name).ok()?,
        Value::Class(class) => vm.lookup(class, name),
        Value::Instance(instance) if let Some(field) = vm.field(instance, name) => Some(field),
        _ => match vm.lookup(vm.class_of(owner), name)? {
            Value::Property(written_in_rust) => (written_in_rust.get)(vm, owner).ok(),
            found => vm.state::<Descriptor>(found).is_none().then_some(found),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Memory;
    use crate::product;
    use crate::shell::{Host, Stream};

    struct Silent;

    impl Host for Silent {
        fn write(&mut self, _: Stream, text: &str) -> std::io::Result<()> {
            panic!("the user's code ran, and printed {text}")
        }
    }

    const DEFINITIONS: &str = "
import math
class Base:
    def hérité(self): pass
class Point(Base):
    def aller(self, vers, *, vitesse=1): pass
    def __init__(self, couleur=0): self.abscisse, self._cache, self.voisins = 1, 2, [File()]
    @property
    def piège(self): print('propriété')
    def __getattr__(self, nom): print('__getattr__')
p = Point()
";

    #[test]
    fn each_place_has_its_own_candidates_and_no_user_code_runs() {
        let files = Memory::new(Default::default);
        for name in ["tp/un.txt", "tp/.cache", "tri.py", "2.py"] {
            files.save(Path::new(name), b"").unwrap();
        }
        let mut shell = product::edition(std::sync::Arc::new(files)).shell(Silent);
        shell.run(DEFINITIONS).unwrap();
        for (code, expected) in [
            ("p.", "abscisse aller hérité piège voisins"),
            ("p._c", "_cache"),
            ("p.piège.", ""),
            ("p.absent.", ""),
            ("print(p.voisins[0].debut.emp", "empiler"),
            ("Pile().dep", "depiler"),
            ("'a'.upp", "upper"),
            ("f'{p.abs", "abscisse"),
            ("math.sq", "sqrt"),
            ("Poi", "Point"),
            ("poin", "Point"),
            ("défil", "defiler"),
            ("déf", "defiler"),
            ("creer Pi", "Pile"),
            ("creer p", "Pile Point"),
            ("whi", "while"),
            ("def f(longueur):\n    return longu", "longueur"),
            ("tirer voy", "voyelle"),
            ("x = tirer c", "consonne"),
            ("aide enf", "enfiler"),
            ("import tr", "tri"),
            ("from rand", "random"),
            ("from random import randi", "randint"),
            ("charger \"t", "tp/ tri.py\""),
            ("open('tp/", "un.txt'"),
            ("sorted(t, rev", "reverse= reversed"),
            ("print(1, f(2),\n      se", "sep= set setattr"),
            ("p.voisins.sort(ke", "key="),
            ("p.aller(vers=1, vi", "vitesse="),
            ("p.aller(vers=1, vers", "vers"),
            ("Point(couleu", "couleur="),
            ("p.aller(1 + vit", ""),
            ("p.aller([vit", ""),
            ("p.aller(sel", ""),
            ("len(ob", "object"),
            ("# pri", ""),
        ] {
            assert_eq!(shell.complete(code).candidates.join(" "), expected, "{code}");
        }
    }
}
