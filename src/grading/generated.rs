//! The model's trials as a Markdown page, which the teacher can read, edit and use as a subject.

use super::SIGNATURE;
use super::model::{Battery, Comparison, Leeway, Trial};
use super::scale::Scale;
use super::statement::NameSet;
use super::step::{Expect, Step};
use super::subject::{Claim, Item, Part, Subject};
use super::wording::points;

pub fn page(subject: &Subject, comparison: &Comparison) -> String {
    let mut page = format!(
        "{SIGNATURE}\n# Essais tirés du modèle\n\n\
         Relisez-les, retirez ceux qui sortent de l'énoncé, puis donnez cette page comme sujet.\n"
    );
    let helpers =
        subject.playing(&Part::Helper).map(|(_, item)| format!("{}\n\n", item.statement.code));
    page += &fence("python", String::from_iter(helpers).trim_end());

    let mut waiting = Vec::from_iter(&comparison.batteries);
    let mut start = 0;
    let scale = Scale::of(subject);
    for column in &scale.columns {
        if !column.title.is_empty() {
            page += &format!("\n## {} ({} points)\n", column.title, points(column.points));
        }
        let end = column.tests.last().map_or(start, |last| last + 1);
        page += &fence(
            "pycon",
            String::from_iter(subject.items[start..end].iter().map(example)).trim_end(),
        );
        start = end;
        let targets =
            NameSet::from_iter(column.tests.iter().flat_map(|&it| subject.items[it].targets()));
        let ready = waiting.extract_if(.., |battery| targets.contains(&battery.name));
        page.extend(ready.map(trials));
    }
    page.extend(waiting.into_iter().filter(|_| scale.columns.is_empty()).map(trials));
    page
}

fn fence(language: &str, code: &str) -> String {
    if code.is_empty() { String::new() } else { format!("\n```{language}\n{code}\n```\n") }
}

fn example(Item { statement, claim, part, .. }: &Item) -> String {
    let code = statement.code.replace('\n', "\n... ");
    let expect = match (part, claim) {
        (Part::Data | Part::Setup, _) if statement.flaw.is_none() => Expect::Nothing,
        (Part::Test, Some(Claim::Shows(shown))) => Expect::Printed(shown.text.clone()),
        (Part::Test, Some(Claim::Gives(value))) => Expect::Value(value.clone()),
        (Part::Test, _) => Expect::Nothing,
        _ => return String::new(),
    };
    Step { code, expect }.example()
}

/// Each trial, as far as it admits one answer only.
fn trials(battery: &Battery) -> String {
    let firm = battery.trials.iter().filter_map(|(Trial { steps, leeways }, _)| {
        let count = leeways.iter().take_while(|leeway| **leeway == Leeway::None).count();
        let count = steps[..count].iter().rposition(|step| step.expect != Expect::Nothing)? + 1;
        Some(String::from_iter(steps[..count].iter().map(Step::example)))
    });
    fence("pycon", String::from_iter(firm).trim_end())
}
