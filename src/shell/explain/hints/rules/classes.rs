//! Classes that are not built as their author thinks.

use super::super::case::{code_of, has_local, owner, takes_self};
use super::super::program::{Unit, definition};
use super::{Case, Rule};
use crate::compile::{Op, SiteId};
use crate::runtime::{Binding, ClassId, Code, CompareOp, Complaint, Mismatch, Value, class_with};
use crate::syntax::ast::{ExprKind, FunctionDef, ParamKind, Stmt, StmtKind};
use crate::syntax::{Node, closest};

/// Two `def`s of one name in one block, or in two entries at the prompt.
struct Overload<'a> {
    first: &'a FunctionDef,
    second: &'a FunctionDef,
    /// Their lines, if they are in one file.
    lines: Option<(usize, usize)>,
}

impl<'a> Overload<'a> {
    /// The earlier namesakes that the `def` of `code` has replaced.
    fn of(case: &Case<'a>, code: &Code) -> Vec<Self> {
        let Some(unit) = case.program.unit(&code.source) else { return Vec::new() };
        let Some((stmt, second)) = unit.definition_at(code.span) else { return Vec::new() };
        let holds = |block: &&[Stmt]| block.iter().any(|it| it.span == stmt.span);
        let inner = unit.nodes().filter_map(Node::stmt).flat_map(Stmt::blocks).find(holds);
        let siblings = inner.unwrap_or(unit.body()).iter().take_while(|it| it.span != stmt.span);
        let entries =
            case.program.before(unit).filter(|_| inner.is_none() && unit.commands.is_some());
        let earlier = (siblings.map(|it| (it, Some((unit.line(it.span), unit.line(stmt.span))))))
            .filter(|(it, _)| definition(it).is_some())
            .chain(entries.flat_map(Unit::body).map(|it| (it, None)));
        // A property's setter rightly has the name of its getter.
        let is_replaced =
            |first: &&FunctionDef| first.name == second.name && second.decorators.is_empty();
        let overload =
            |(it, lines)| Some(Self { first: definition(it).filter(is_replaced)?, second, lines });
        earlier.filter_map(overload).collect()
    }

    fn explained(&self) -> String {
        let name = &self.second.name;
        let place = self.lines.map(|(first, second)| format!(" (lignes {first} et {second})"));
        let (short, long) = match self.first.params.len() <= self.second.params.len() {
            true => (self.first.params.len(), &self.second.params),
            false => (self.second.params.len(), &self.first.params),
        };
        let mend = if short < long.len() {
            let params = long.iter().enumerate();
            let params =
                params.map(|(at, it)| format!("{}{}", it.name, if at < short { "" } else { "=…" }));
            format!(
                "avec une valeur par défaut : « def {name}({}): »",
                Vec::from_iter(params).join(", ")
            )
        } else {
            let tested = long.last().map_or("x", |param| &param.name);
            format!(
                "qui teste le type reçu, « if isinstance({tested}, int): », \
                 ou donnez-leur deux noms"
            )
        };
        format!(
            "il y a deux « def {name} »{}, et le second remplace le premier : Python n'a pas la \
             surcharge de Java. N'en gardez qu'un, {mend}.",
            place.unwrap_or_default()
        )
    }
}

/// The bonneteau asks for two constructors and two `melanger`: a call then fits the one that is
/// gone.
pub const OVERLOADED_CALL: Rule = Rule {
    catches: (
        "class J:\n  def melanger(self): pass\n  def melanger(self, n): pass\nJ().melanger()",
        "« def melanger(self, n=…): »",
    ),
    passes: "class J:\n  def f(self): pass\n  def f(self, n): pass\nJ().f(1, 2)",
    advise: |case| {
        let Complaint::Arguments { function, mismatch } = case.complaint()? else { return None };
        let signature = &function.signature;
        let given = match mismatch {
            Mismatch::TooMany { given, .. } => *given,
            Mismatch::Missing(names) => {
                let optional = signature.defaults.iter().filter(|&&at| at < signature.positional);
                signature.positional - optional.count() - names.len()
            }
            _ => return None,
        };
        let fits = |def: &FunctionDef| {
            let ordinary = || def.params.iter().filter(|param| param.kind == ParamKind::Ordinary);
            (ordinary().filter(|it| it.default.is_none()).count()..=ordinary().count())
                .contains(&given)
        };
        Some(Overload::of(case, function).iter().find(|overload| fits(overload.first))?.explained())
    },
};

/// The two `echanger` differ only in their types: the second gets what was meant for the first.
pub const OVERLOADED_BODY: Rule = Rule {
    catches: (
        "class J:\n  def f(self, a): a.enlever()\n  def f(self, i): i + 1\nJ().f(Emplacement('a'))",
        "le second remplace le premier",
    ),
    passes: "class J:\n  def f(self, a): a.enlever()\n  def f(self, i): 'a' + 1\nJ().f(1)",
    advise: |case| {
        let code = case.code();
        let is_parameter = |name: &str| code.signature.names.iter().skip(1).any(|it| &**it == name);
        let is_misfit = case.suspects().iter().any(|it| it.variable().is_some_and(is_parameter));
        if owner(code).is_none() || !is_misfit && case.class != ClassId::RECURSION_ERROR {
            return None;
        }
        let is_alike = |it: &&Overload| it.first.params.len() == it.second.params.len();
        Some(Overload::of(case, code).iter().find(is_alike)?.explained())
    },
};

/// Called on its class, a method takes the first argument for its object.
pub const CALLED_ON_CLASS: Rule = Rule {
    catches: ("P = Pile\nP.empiler(1)", "« P = Pile() »"),
    passes: "P = Pile()\nPile.empiler(P)",
    advise: |case| {
        let call =
            case.call().filter(|it| case.class == ClassId::TYPE_ERROR && it.receiver.is_none())?;
        let ExprKind::Attribute { object, name } = call.callee.expr_kind()? else { return None };
        let class = match call.callee.value {
            Value::Native(native) if native.binding == Binding::Method => {
                class_with(case.vm, native)?.name
            }
            function => owner(code_of(case.vm, function).filter(|code| takes_self(code))?)?,
        };
        let first = call.arguments.first().into_iter().flat_map(|it| case.vm.ancestry(it.class()));
        if &**name == "__init__" || first.map(|it| case.class_name(it)).any(|it| it == class) {
            return None;
        }
        let object = case.unit.written(object);
        let creation = match case.assigned(object) {
            Some(value) => format!("{} = {}()", object.text(), value.text()),
            // `list.append(1)` is how a lesson names the method.
            None if class.starts_with(char::is_lowercase) => {
                return Some(format!(
                    "« {class} » est un type : écrivez plutôt, avant le point, \
             la variable à laquelle {name} s'applique."
                ));
            }
            None => format!("{class}()"),
        };
        Some(format!(
            "« {} » est la classe elle-même : créez d'abord un objet, avec des parenthèses, \
             « {creation} ».",
            object.text()
        ))
    },
};

/// A class, and the method whose absence is the error.
fn missing_method<'a>(case: &Case<'a>) -> Option<(ClassId, &'a str)> {
    match *case.complaint()? {
        Complaint::NoConstructor(class) => Some((class, "__init__")),
        Complaint::NoLength(class) => Some((class, "__len__")),
        Complaint::NotIterable(class) => Some((class, "__iter__")),
        Complaint::NoItems { class, .. } => Some((class, "__getitem__")),
        Complaint::Unordered { op: CompareOp::Lt, left, .. } => Some((left, "__lt__")),
        _ => case.missing_attribute().map(|(object, name)| (object.class(), name)),
    }
    .filter(|&(class, _)| !case.vm[class].is_builtin())
}

/// The methods whose absence would explain the error: an attribute may lack its constructor.
fn wanted_methods<'a>(case: &Case<'a>) -> Option<(ClassId, Vec<&'a str>)> {
    let (class, name) = missing_method(case)?;
    let lacks_init = case.missing_attribute().is_some()
        && !case.is_called()
        && case.vm.lookup_override(class, "__init__").is_none();
    Some((class, if lacks_init { vec![name, "__init__"] } else { vec![name] }))
}

/// Four spaces too many make a method a local function of the one above.
pub const DEF_INDENTED_TOO_FAR: Rule = Rule {
    catches: (
        "class F:\n  def __init__(self):\n    def enfiler(self, x): pass\nF().enfiler(1)",
        "trop indenté, ligne 3",
    ),
    passes: "class F:\n  def __init__(self):\n    def aider(x): pass\nF().enfiler(1)",
    advise: |case| {
        let (class, wanted) = wanted_methods(case)?;
        let mut pending: Vec<_> = case.methods(class).map(|method| (method, method)).collect();
        while let Some((method, code)) = pending.pop() {
            if let Some(inner) = code.children.iter().find(|inner| wanted.contains(&&*inner.name)) {
                return Some(format!(
                    "« def {} » est trop indenté, ligne {} : il se trouve à l'intérieur de {}. \
                     Alignez-le sur les autres méthodes de la classe.",
                    inner.name,
                    inner.source.line(inner.span).number,
                    method.name
                ));
            }
            pending.extend(code.children.iter().map(|inner| (method, &**inner)));
        }
        None
    },
};

/// Four spaces too few leave a method outside its class.
pub const METHOD_AT_MARGIN: Rule = Rule {
    catches: ("class F: pass\ndef enfiler(self, x): pass\nF().enfiler(1)", "hors de la classe F"),
    passes: "class F: pass\ndef enfiler(f, x): pass\nF().enfiler(1)",
    advise: |case| {
        let (class, wanted) = wanted_methods(case)?;
        let mut functions = wanted.iter().filter_map(|name| code_of(case.vm, case.global(name)?));
        let function = functions.find(|code| takes_self(code))?;
        Some(format!(
            "« def {} » est écrit hors de la classe {} : indentez-le comme ses autres méthodes, \
             dans le même bloc qu'elles.",
            function.name,
            case.class_name(class)
        ))
    },
};

/// `_init_`, `__int__`, or the name of the class as in Java: a method like another, never called.
pub const CONSTRUCTOR_MISNAMED: Rule = Rule {
    catches: ("class A:\n  def _init_(self, x): pass\nA(1)", "et non « _init_ »"),
    passes: "class A:\n  def remplir(self, x): pass\nA(1)",
    advise: |case| {
        let (class, _) = wanted_methods(case).filter(|(_, wanted)| wanted.contains(&"__init__"))?;
        let (name, members) = (case.class_name(class), case.vm[class].attributes());
        let members: Vec<_> = members.map(|(member, _)| &**member).collect();
        let namesake = members.iter().copied().find(|&member| member == name);
        let typed = namesake.or_else(|| closest("__init__", members))?;
        Some(format!(
            "le constructeur de {name} doit s'appeler « __init__ », \
             avec deux tirets bas de chaque côté, et non « {typed} »{}.",
            if namesake.is_some() { " comme en Java" } else { "" }
        ))
    },
};

/// Arguments need an `__init__` to receive them.
pub const NO_CONSTRUCTOR: Rule = Rule {
    catches: ("class A: pass\nA(1)", "n'a pas de constructeur"),
    passes: "object(1)",
    advise: |case| {
        let (class, _) = missing_method(case).filter(|&(_, name)| name == "__init__")?;
        let name = case.class_name(class);
        Some(format!("{name} n'a pas de constructeur : définissez « def __init__(self, …): »."))
    },
};

/// What `__init__` sets belongs to each object.
pub const ASKED_OF_CLASS: Rule = Rule {
    catches: ("class A:\n  def __init__(self): self.n = 1\nA.n", "appartient à chaque objet"),
    passes: "class A:\n  def __init__(self): self.n = 1\nA.m",
    advise: |case| {
        let (object, name) = case.missing_attribute()?;
        let Value::Class(class) = object.value else { return None };
        case.methods(class).any(|method| sets(method, name)).then(|| {
            format!(
                "« {name} » appartient à chaque objet, et non à la classe : \
                 créez-en un avec « {}(…) ».",
                case.class_name(class)
            )
        })
    },
};

/// Whether `code` assigns an attribute of this name.
fn sets(code: &Code, attribute: &str) -> bool {
    let is_it = |site: SiteId| &*code.sites[site.0 as usize] == attribute;
    code.ops.iter().any(|op| matches!(*op, Op::SetAttr { name, .. } if is_it(name)))
}

/// The class of an object that lacks an attribute, the attribute, and the `__init__`s, its own
/// first.
fn unset<'a>(case: &Case<'a>) -> Option<(ClassId, &'a str, Vec<&'a Code>)> {
    let (object, name) = case.missing_attribute()?;
    let inits = case.methods(object.class()).filter(|code| &*code.name == "__init__");
    matches!(object.value, Value::Instance(_)).then(|| (object.class(), name, inits.collect()))
}

/// Java calls the parent's constructor by itself.
pub const BASE_NOT_INITIALISED: Rule = Rule {
    catches: (
        "class A:\n  def __init__(self): self.x = 1\n\
         class B(A):\n  def __init__(self): pass\nB().x",
        "appelez super().__init__(…)",
    ),
    passes: "class A:\n  def __init__(self): self.x = 1\nclass B(A): pass\nB().y",
    advise: |case| {
        let (class, name, inits) = unset(case)?;
        let (own, inherited) = inits.split_first()?;
        let init = inherited.iter().find(|init| sets(init, name))?;
        (!own.sites.iter().any(|site| &**site == "__init__")).then(|| {
            format!(
                "« {name} » est créé par {} : appelez super().__init__(…) dans le constructeur \
                 de {}.",
                init.qualified_name,
                case.class_name(class)
            )
        })
    },
};

/// `debut = Pile()` in `__init__` is forgotten when it returns.
pub const LOCAL_FOR_ATTRIBUTE: Rule = Rule {
    catches: ("class A:\n  def __init__(self): x = 1\nA().x", "« self.x = … »"),
    passes: "class A:\n  def __init__(self): x = 1\nA().y",
    advise: |case| {
        let (_, name, inits) = unset(case)?;
        let init = inits.iter().find(|init| has_local(init, name) && !sets(init, name))?;
        let is_parameter = init.signature.names.iter().any(|it| &**it == name);
        let value = if is_parameter { name } else { "…" };
        Some(format!(
            "dans __init__, « {name} » n'est qu'une variable locale : \
             écrivez « self.{name} = {value} » pour en faire un attribut."
        ))
    },
};

/// An attribute is not declared: it exists once it has been assigned.
pub const ATTRIBUTE_NOT_YET_SET: Rule = Rule {
    catches: ("class A:\n  def f(self): self.n += 1\nA().f()", "« self.n = … »"),
    passes: "class A:\n  def f(self): self.n()\nA().f()",
    advise: |case| {
        let (class, name, _) = unset(case).filter(|_| !case.is_called())?;
        let is_declared = case.is_whole_statement() && &*case.code().name == "__init__";
        let is_compared = matches!(case.statement()?, StmtKind::Expr(_))
            && matches!(case.parent(), Some(ExprKind::Compare { .. }));
        let is_meant = is_declared || is_compared && &*case.code().name == "__init__";
        (is_meant || case.methods(class).any(|method| sets(method, name))).then(|| {
            format!(
                "l'attribut « {name} » n'existe qu'une fois affecté : \
                 donnez-lui d'abord une valeur dans __init__, « self.{name} = … »."
            )
        })
    },
};

/// Python checks what `__init__`, `__str__` and `__repr__` return.
pub const SPECIAL_RESULT: Rule = Rule {
    catches: (
        "class A:\n  def __str__(self): print(1)\nstr(A())",
        "__str__ doit renvoyer une chaîne",
    ),
    passes: "class A:\n  def __str__(self): return 'a' + 1\nstr(A())",
    advise: |case| match *case.complaint()? {
        Complaint::ReturnedNoText { method, found: ClassId::NONE } => Some(format!(
            "{method} doit renvoyer une chaîne avec return, et non l'afficher avec print."
        )),
        Complaint::ReturnedNoText { method, .. } => Some(format!(
            "{method} doit renvoyer une chaîne : convertissez son résultat avec str(…)."
        )),
        Complaint::InitReturned(_) => {
            Some("__init__ ne renvoie rien : retirez la valeur de son return.".into())
        }
        _ => None,
    },
};
