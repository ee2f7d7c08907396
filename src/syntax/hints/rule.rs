//! The form of a hint, for syntax errors and for run-time errors alike.

/// One mistake and what to say about it. Its constant gives it a name and a reason, and a table
/// gives it a rank. A rule that is not sure says nothing.
#[cfg_attr(not(test), expect(dead_code, reason = "tests read the examples"))]
pub struct Rule<F> {
    /// A text to which this rule is the first to answer, and a part of its answer.
    pub catches: (&'static str, &'static str),
    /// A text that fails much the same way, and on which this rule must be silent.
    pub passes: &'static str,
    pub advise: F,
}

#[cfg(test)]
impl<F> Rule<F> {
    /// What is wrong with the examples of `rules`. `answers` gives what each rule says of a text.
    pub fn faults(rules: &[&Self], answers: impl Fn(&str) -> Vec<Option<String>>) -> Vec<String> {
        let mut faults = Vec::new();
        for (rank, Self { catches: (text, part), passes, .. }) in rules.iter().enumerate() {
            let first = answers(text).into_iter().enumerate().find_map(|(at, it)| Some((at, it?)));
            if !matches!(&first, Some((at, hint)) if *at == rank && hint.contains(part)) {
                faults.push(format!("rule {rank} should catch {text:?}, which gives {first:?}"));
            }
            if let Some(hint) = &answers(passes)[rank] {
                faults.push(format!("rule {rank} should pass {passes:?}, and says {hint:?}"));
            }
        }
        faults
    }
}
