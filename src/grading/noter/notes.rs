//! What the teacher should know of the subject and the model before trusting the marks.

use super::marker::Marker;
use crate::draw::fit;
use crate::grading::subject::{Item, Part};
use crate::grading::wording::{enumeration, quoted};
use crate::source::count;
use crate::transcript::Document;

const CODE_COLUMNS: usize = 50;

pub fn of(Marker { room, scale, model, rivals, .. }: &Marker, document: &Document) -> Vec<String> {
    let subject = &room.subject;
    let cited = |item: &Item| {
        format!("{}, {}", item.place, fit(&quoted(&item.statement.code), CODE_COLUMNS))
    };
    let mut notes = Vec::new();
    let mut list = |opening: &str, names: Vec<&String>| {
        notes.extend(
            (!names.is_empty()).then(|| format!("{opening} : {}.", quoted(&enumeration(names)))),
        );
    };
    list(
        "Sans test, donc à noter à la main et hors de la note sur 20",
        scale.untested.iter().collect(),
    );
    list("Sans barème dans le sujet, donc sur 1 point", scale.unpriced.iter().collect());
    let answered = subject.answered.iter().filter(|name| subject.definition(name).is_some());
    list(
        "Définis par le sujet, mais demandés aux copies, qui n'en profitent pas",
        answered.collect(),
    );
    list("Modules et données communs, non notés", room.annexes.loose.keys().collect());

    let free = subject.playing(&Part::Illustration).count();
    if free > 0 {
        let examples = count(
            free,
            "exemple ne dépend pas des copies et ne compte",
            "exemples ne dépendent pas des copies et ne comptent",
        );
        notes.push(format!("{examples} pas."));
    }
    notes.extend(subject.items.iter().filter_map(|item| match &item.part {
        Part::SetAside(reason) => Some(format!("Non compté, {} : {reason}.", cited(item))),
        _ => None,
    }));
    notes.extend(document.unread().iter().map(|unread| {
        let prompts = count(unread.prompts, "invite non lue", "invites non lues");
        format!("{prompts} {}, {}.", unread.cause, unread.place)
    }));
    notes.extend(rivals.iter().map(|(&index, seen)| {
        let printed = Some(seen.printed()).filter(|text| seen.value.is_none() && !text.is_empty());
        let given = seen.mismatch.as_ref().map(|[given, _]| given.text.as_str()).or(printed);
        let given = fit(&quoted(given.unwrap_or(seen.repr())), CODE_COLUMNS);
        format!(
            "Le modèle contredit le sujet, {} : il donne {given}. Les deux sont acceptés.",
            cited(&subject.items[index])
        )
    }));
    if let Some((model, comparison)) = model {
        let is_tested = |name: &String| subject.tests().any(|(_, it)| it.targets().contains(name));
        let absent = subject.wanted.iter().filter(|name| model.program.provider(name).is_none());
        let untried = comparison.untried.iter().map(|(name, reason)| (name, *reason));
        let untried = absent.map(|name| (name, "le modèle ne le définit pas")).chain(untried);
        let untried = untried.filter(|(name, _)| is_tested(name) || scale.columns.is_empty());
        notes.extend(untried.map(|(name, reason)| format!("Pas d'essais pour {name} : {reason}.")));
    }
    notes
}
