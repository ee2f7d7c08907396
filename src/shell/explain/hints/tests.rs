use super::examine;
use super::rules::TABLE;
use crate::product::usual_edition;
use crate::shell::Session;
use crate::syntax::Rule;

/// What each rule says of `code`, typed at the prompt.
fn answers(code: &str) -> Vec<Option<String>> {
    let mut shell = usual_edition().mute_shell();
    shell.run(code).expect_err(code);
    let exception = shell.vm.shared::<Session>().exception.expect(code);
    examine(&mut shell.vm, exception, |case| TABLE.iter().map(|it| (it.advise)(case)).collect())
        .expect(code)
}

#[test]
fn each_rule_catches_its_example_and_lets_the_other_pass() {
    let faults = Rule::faults(&Vec::from_iter(TABLE), answers);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
