//! `tester --modele`: any function or class, against the teacher's own.

use std::path::Path;

use super::report::{Outcome, Report};
use super::{SEARCH_TIME, TesterOptions};
use crate::grading::Refusal;
use crate::grading::files::{Annexes, Bundle};
use crate::grading::generated;
use crate::grading::model::{Comparison, Difference, Finding, Unknown};
use crate::grading::room::{Room, Setting, read_script};
use crate::grading::statement::NameSet;
use crate::grading::wording::{enumeration, quoted};
use crate::transcript::Document;

/// The report, and the trials as a page.
pub fn examine(options: &TesterOptions, model_path: &Path) -> Result<(Report, String), Refusal> {
    let TesterOptions { target: name, checker, granted, .. } = options;
    let platform = &checker.edition.platform;
    let (model, copy) = (read_script(checker, model_path)?, read_script(checker, &options.copy)?);
    if !model.defined().any(|defined| defined == name) {
        let others = enumeration(model.defined());
        let others = if others.is_empty() { others } else { format!(" ; il définit {others}") };
        return Err(Refusal::of_file(
            model_path,
            format!("le modèle ne définit pas {}{others}", quoted(name)),
        ));
    }
    // Without a subject, the examples are those of the model's own docstrings and asserts.
    let page = options.subject.as_deref().unwrap_or(model_path);
    let document =
        Document::read_from(&**platform, page).map_err(|it| Refusal::of_file(page, it))?;
    let mut annexes = Annexes::beside(platform, page);
    annexes.hide(model_path);
    let setting =
        Setting { checker, annexes: annexes.clone(), model: Some(&model), copies: vec![&copy] };
    let mut subject = setting.read(&document, granted)?;
    let functions =
        model.statements.iter().filter(|it| !it.is_class() && options.subject.is_none());
    let asked = functions.filter_map(|it| it.defined()).chain([name.as_str()]);
    subject.ask_for(NameSet::from_iter(asked.map(str::to_owned)));

    let room = Room::new(subject, checker, granted, annexes)?;
    let model = room.submission(vec![model], Bundle::new());
    model.check_as_model(&room, model_path)?;
    let modules = super::own_modules(platform, &options.copy, &copy, model_path);
    let copy = room.submission(vec![copy], modules);
    let (model, own) =
        (room.answer(&model, &room.lenient), room.answer(&copy, room.checker_for(name)));
    let comparison = Comparison::new(model, options.seed, Unknown::Guess(name));
    let Some(battery) = comparison.batteries.first() else {
        let reason = comparison.untried.first().map_or("", |(_, reason)| reason);
        return Err(Refusal(format!("pas d'essais pour {name} : {reason}")));
    };

    let problems = own.open().problems;
    let trials = battery.trials.len();
    let finding = || comparison.examine(battery, model, own, platform.deadline(SEARCH_TIME));
    let outcome = match copy.program.provider(name).map(|_| finding()) {
        None => Outcome::Undefined,
        Some(Finding::Agrees(trials)) => Outcome::Right { trials, remarks: Vec::new() },
        Some(Finding::Refuted(Difference { steps, fault })) => Outcome::wrong(steps, fault, &[]),
        Some(Finding::Doubtful(Difference { steps, fault })) => {
            let proof = String::from_iter(steps.iter().map(|step| step.example()));
            let remark = format!(
                "sur ce cas, où plusieurs réponses se défendent, {fault} Le modèle donne :\n{}",
                proof.trim_end()
            );
            Outcome::Right { trials, remarks: vec![remark] }
        }
    };
    let report = Report {
        untried: battery.untried.clone(),
        is_guessed: battery.is_guessed,
        ..Report::new(name, outcome, &copy.program, &problems, &room.stand_ins)
    };
    Ok((report, generated::page(&room.subject, &comparison)))
}
