//! The usual slips with dates, decimals, queues and `timeit`, whose classes a pupil cannot change.

use super::super::operand::Operand;
use super::{Case, Rule};
use crate::runtime::{ClassId, Complaint, ModuleId, Value};

/// Whether the class, or an ancestor, is that one of a built-in module.
fn is_a(case: &Case, class: ClassId, full_name: &str) -> bool {
    let vm = case.vm;
    vm.ancestry(class).any(|it| vm.is_of_built_in_module(it) && vm[it].full_name() == full_name)
}

/// What a module holds under its own name, as `datetime` and `pprint` do.
fn namesake(case: &Case, operand: &Operand) -> Option<(ModuleId, Value)> {
    let Value::Module(module) = operand.value else { return None };
    Some((module, case.vm.global(module, case.vm.module_name(module))?))
}

/// After `import datetime`, the name is the module's and not the class's.
pub const MODULE_FOR_NAMESAKE: Rule = Rule {
    catches: ("import datetime\ndatetime.now()", "« datetime.datetime.now »"),
    passes: "import datetime\ndatetime.demain()",
    advise: |case| {
        let (operand, member) = match case.missing_attribute() {
            Some((object, member)) => (object, Some(member)),
            None => (case.impossible_call()?.callee, None),
        };
        let (module, inner) = namesake(case, &operand)?;
        let rest = match (member, inner) {
            (None, _) if case.vm.is_callable(inner) => "(…)".to_owned(),
            (Some(member), Value::Class(class)) if case.vm.lookup(class, member).is_some() => {
                format!(".{member}")
            }
            _ => return None,
        };
        let (code, name) = (operand.code(), case.vm.module_name(module));
        Some(format!(
            "« {code} » est le module : écrivez « {code}.{name}{rest} », \
             ou bien « from {name} import {name} »."
        ))
    },
};

/// After `from datetime import datetime`, `datetime.date` is a method.
pub const METHOD_FOR_DATE_CLASS: Rule = Rule {
    catches: ("from datetime import datetime\ndatetime.date.today()", "« import datetime »"),
    passes: "from datetime import datetime\ndatetime(2026, 6, 1).date.today()",
    advise: |case| {
        let Some(Value::Class(class)) = case.global("datetime") else { return None };
        let text = case.written().filter(|_| is_a(case, class, "datetime.datetime"))?.text();
        let rest = text.strip_prefix("datetime.")?;
        let member = ["date", "time"].into_iter().find(|member| {
            rest.strip_prefix(member).is_some_and(|after| after.starts_with(['.', '(']))
        })?;
        Some(format!(
            "après « from datetime import datetime », « datetime.{member} » est une méthode, et non \
             la classe {member}. Écrivez « import datetime » à la place de cet import."
        ))
    },
};

/// The turtle's other names, such as `left` or `color`, are as likely to be the pupil's own.
pub const TURTLE_NOT_IMPORTED: Rule = Rule {
    catches: ("forward(100)", "« from turtle import * »"),
    passes: "distance(1, 2)",
    advise: |case| {
        const TELLING: [&str; 12] = [
            "Screen",
            "Turtle",
            "backward",
            "begin_fill",
            "bgcolor",
            "exitonclick",
            "forward",
            "hideturtle",
            "pencolor",
            "pendown",
            "pensize",
            "penup",
        ];
        let name = case.undefined().filter(|name| TELLING.contains(name))?;
        let turtle = case.vm.imported("turtle").map(Value::Module);
        Some(match case.globals().find(|&(_, value)| Some(value) == turtle) {
            Some((alias, _)) => {
                format!("« {name} » appartient au module turtle : écrivez « {alias}.{name} ».")
            }
            None => format!(
                "« {name} » appartient au module turtle : écrivez d'abord « from turtle import * »."
            ),
        })
    },
};

/// Neither a date nor a decimal converts what it is combined with.
pub const UNCONVERTED_OPERAND: Rule = Rule {
    catches: ("from datetime import date\ndate(2026, 6, 1) + 7", "« timedelta(days=7) »"),
    passes: "from datetime import date\ndate(2026, 6, 1) * 7",
    advise: |case| {
        let (left, right) = case.operands()?;
        let sign = case.complaint()?.operator()?;
        let is = |operand: &Operand, full_name| is_a(case, operand.class(), full_name);
        let mend = [(left, right), (right, left)].into_iter().find_map(|(one, other)| {
            let (is_date, code) = (is(&one, "datetime.date"), other.code());
            Some(match other.value {
                Value::Float(_) if is(&one, "decimal.Decimal") => {
                    format!("Convertissez le flottant : « Decimal(str({code})) »")
                }
                _ if is_date && other.is_number() && matches!(sign, "+" | "-") => {
                    format!("Une durée s'écrit avec son unité : « timedelta(days={code}) »")
                }
                _ if is_date && other.is_text() && sign == "+" => {
                    format!("Convertissez la date en chaîne : « str({}) »", one.code())
                }
                _ if is(&one, "datetime.datetime") && is(&other, "datetime.date") => (sign != "+"
                    && !is(&other, "datetime.datetime"))
                .then(|| format!("Gardez le jour sans l'heure : « {}.date() »", one.atom()))?,
                _ => return None,
            })
        })?;
        Some(format!("{} et {}. {mend}.", left.described(), right.described()))
    },
};

/// A queue has neither a length nor a loop.
pub const QUEUE_AS_CONTAINER: Rule = Rule {
    catches: ("from queue import Queue\nf = Queue()\nlen(f)", "« f.qsize() »"),
    passes: "class Queue: pass\nlen(Queue())",
    advise: |case| {
        let queue = case.iterated().or_else(|| Some(case.refused_argument()?.1));
        let queue = queue.filter(|queue| is_a(case, queue.class(), "queue.Queue"))?;
        let (code, described) = (queue.atom(), queue.described());
        match case.complaint()? {
            Complaint::NoLength(_) => {
                Some(format!("{described} : sa taille s'obtient par « {code}.qsize() »."))
            }
            Complaint::NotIterable(_) => Some(format!(
                "{described} : on en retire les éléments par « {code}.get() », \
                 tant que « not {code}.empty() »."
            )),
            _ => None,
        }
    },
};

/// The text that `timeit` runs has its own variables.
pub const TIMED_WITHOUT_GLOBALS: Rule = Rule {
    catches: ("from timeit import timeit\nt = [1]\ntimeit('len(t)')", "« globals=globals() »"),
    passes: "from timeit import timeit\ntimeit('len(t)')",
    advise: |case| {
        let name = case.undefined().filter(|name| case.global(name).is_some())?;
        (&*case.code().name == "_timed_loop").then(|| {
            format!(
                "timeit ne voit pas vos variables, dont « {name} » : \
                 ajoutez-lui l'argument « globals=globals() »."
            )
        })
    },
};
