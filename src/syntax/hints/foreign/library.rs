//! The functions of Java and of OCaml that school work uses, and how Python says the same.

use super::Tongue::{self, Java, OCaml};

/// Names, then a pattern in which `{0}` is the first argument.
const JAVA: &[(&[&str], &str)] = &[
    (&["System.out.println", "System.err.println"], "print({0})"),
    (&["System.out.print"], "print({0}, end=\"\")"),
    (&["System.out.printf", "String.format"], "f\"…\""),
    (&["Math.random"], "random.random()"),
    (&["Math.sqrt"], "math.sqrt({0})"),
    (&["Math.floor"], "math.floor({0})"),
    (&["Math.PI"], "math.pi"),
    (&["Math.pow"], "pow({0}, {1})"),
    (&["Math.abs"], "abs({0})"),
    (&["Math.round"], "round({0})"),
    (&["Math.max"], "max({0}, {1})"),
    (&["Math.min"], "min({0}, {1})"),
    (&["String.valueOf", "Integer.toString"], "str({0})"),
    (&["Integer.parseInt"], "int({0})"),
    (&["Double.parseDouble"], "float({0})"),
    (&["Collections.shuffle"], "random.shuffle({0})"),
];

const OCAML: &[(&[&str], &str)] = &[
    (&["Random.int"], "random.randrange({0})"),
    (&["Random.self_init"], "random.seed()"),
    (&["Random.init"], "random.seed({0})"),
    (&["List.length", "Array.length", "String.length"], "len({0})"),
    (&["List.hd", "fst"], "{0}[0]"),
    (&["snd"], "{0}[1]"),
    (&["List.tl"], "{0}[1:]"),
    (&["List.nth"], "{0}[{1}]"),
    (&["List.rev"], "{0}[::-1]"),
    (&["List.append"], "{0} + {1}"),
    (&["List.mem"], "({0} in {1})"),
    (&["List.map"], "list(map({0}, {1}))"),
    (&["List.filter"], "list(filter({0}, {1}))"),
    (&["List.exists"], "any(map({0}, {1}))"),
    (&["List.for_all"], "all(map({0}, {1}))"),
    (&["List.iter"], "for x in {1}: {0}(x)"),
    (&["failwith", "Failure"], "raise Exception({0})"),
    (&["invalid_arg", "Invalid_argument"], "raise ValueError({0})"),
    (&["Not_found"], "raise LookupError"),
    (&["string_of_int", "string_of_float"], "str({0})"),
    (&["int_of_string", "int_of_float"], "int({0})"),
    (&["float_of_int", "float_of_string"], "float({0})"),
    (&["print_endline"], "print({0})"),
    (&["print_string", "print_int", "print_float"], "print({0}, end=\"\")"),
    (&["print_newline"], "print()"),
    (&["Printf.printf"], "print(f\"…\")"),
    (&["Graphics.open_graph"], "open_graph({0})"),
    (&["Graphics.close_graph"], "close_graph()"),
    (&["Graphics.clear_graph"], "clear_graph()"),
    (&["Graphics.moveto"], "moveto({0}, {1})"),
    (&["Graphics.current_point"], "current_point()"),
    (&["Graphics.read_key"], "read_key()"),
];

/// What would let a sign next to an argument split it.
const LOOSE_SIGNS: [&str; 5] = [" + ", " - ", " * ", " if ", "lambda "];

/// A function of another language.
#[derive(Clone, Copy)]
pub struct Counterpart {
    pub tongue: Tongue,
    pattern: &'static str,
}

impl Counterpart {
    /// `name` is dotted: `List.length`.
    pub fn of(name: &str) -> Option<Self> {
        [(Java, JAVA), (OCaml, OCAML)].into_iter().find_map(|(tongue, table)| {
            let &(_, pattern) = table.iter().find(|(names, _)| names.contains(&name))?;
            Some(Self { tongue, pattern })
        })
    }

    /// The same call in Python.
    pub fn applied_to(self, args: &[String]) -> String {
        // OCaml reads `fst (a, b)` as a call on one pair.
        let pair = (args.len() > 1 && self.tongue == OCaml && !self.pattern.contains("{1}"))
            .then(|| format!("({})", args.join(", ")));
        let mut parts = self.pattern.split(['{', '}']);
        let mut python = parts.next().unwrap_or_default().to_owned();
        while let (Some(rank), Some(after)) = (parts.next(), parts.next()) {
            let argument =
                pair.as_ref().or(args.get(usize::from(rank == "1"))).map_or("…", String::as_str);
            let is_exposed = !after.starts_with([')', ',', ']', ':']);
            let is_compound = LOOSE_SIGNS.iter().any(|sign| argument.contains(sign));
            python += &if is_exposed && is_compound {
                format!("({argument}){after}")
            } else {
                format!("{argument}{after}")
            };
        }
        if args.is_empty() && python == "print(…)" { "print()".into() } else { python }
    }
}
