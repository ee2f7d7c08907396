//! Reads one entry from the keyboard: typed, recalled, completed or pasted.

use std::io::{self, Write};

use super::editor::{Direction, Editor, Ending, screen_size};
use super::history::History;
use super::menu;
use crate::prompt::enter::{self, Next};
use crate::prompt::typeahead::{CTRL_D, Typeahead, UP};
use crate::prompt::{Draft, paste};
use crate::shell::{Shell, Style, indent};

pub enum Input {
    Code(String),
    /// Pasted text that has `>>>` examples in it.
    Transcript(String),
    Interrupted,
    End,
}

pub struct Reader {
    pub editor: Editor,
    typeahead: Typeahead,
    history: History,
}

impl Reader {
    pub fn new(typeahead: Typeahead, style: Style) -> io::Result<Self> {
        let mut editor = Editor::new(typeahead.clone(), style)?;
        let history = History::in_data_folder();
        for entry in history.load() {
            editor.remember(&entry);
        }
        Ok(Self { editor, typeahead, history })
    }

    pub fn read(&mut self, shell: &mut Shell) -> io::Result<Input> {
        self.editor.set_vocabulary(shell.vocabulary());
        while self.typeahead.take_if('\n') {}
        if self.typeahead.take_if(CTRL_D) {
            return Ok(Input::End);
        }
        let (mut draft, mut entered) = self.typed_ahead(shell);
        loop {
            if !entered && let Some(input) = self.edit_until_enter(&mut draft, shell)? {
                return Ok(input);
            }
            if enter::press(&mut draft, &self.typeahead, |code| shell.readiness(code)) == Next::Run
            {
                self.editor.show(&draft.text)?;
                self.remember(&draft.text)?;
                return Ok(Input::Code(draft.text));
            }
            entered = false;
        }
    }

    pub fn remember(&mut self, entry: &str) -> io::Result<()> {
        if let Some(entry) = self.editor.remember(entry)
            && let Err(warning) = self.history.append(entry)
        {
            writeln!(io::stderr(), "{warning}")?;
        }
        Ok(())
    }

    /// The line that was typed before the prompt was ready, and whether Enter followed it.
    fn typed_ahead(&mut self, shell: &mut Shell) -> (Draft, bool) {
        let mut draft = Draft::default();
        while self.typeahead.take_if(UP) {
            self.editor.recall(&mut draft, Direction::Older);
        }
        let Some(line) = self.typeahead.take_line() else { return (draft, false) };
        match line.text.strip_suffix('\t').filter(|_| !line.entered) {
            Some(start) => {
                draft.insert(start);
                complete(&mut draft, shell);
            }
            None => draft.insert(&line.text),
        }
        (draft, line.entered)
    }

    /// Returns an input if there is no draft to go on with.
    fn edit_until_enter(
        &mut self,
        draft: &mut Draft,
        shell: &mut Shell,
    ) -> io::Result<Option<Input>> {
        let mut note = advice(draft, shell);
        loop {
            let transcript = match self.editor.edit(draft, note.take())? {
                Ending::Enter => match self.sort_burst(draft) {
                    Some(transcript) => transcript,
                    None => return Ok(None),
                },
                Ending::Tab => {
                    note = complete(draft, shell);
                    continue;
                }
                Ending::Paste(text) => match paste::receive(draft, &text, shell) {
                    Some(transcript) => transcript,
                    None => {
                        note = advice(draft, shell);
                        continue;
                    }
                },
                Ending::Interrupt => {
                    self.editor.show(&draft.text)?;
                    return Ok(Some(Input::Interrupted));
                }
                Ending::EndOfInput => return Ok(Some(Input::End)),
            };
            self.editor.erase()?;
            return Ok(Some(Input::Transcript(transcript)));
        }
    }

    /// Looks once at all that came with Enter. Returns it if it is a transcript, and otherwise
    /// leaves it waiting, indented with spaces from the margin.
    fn sort_burst(&mut self, draft: &mut Draft) -> Option<String> {
        let keys = self.typeahead.take_all();
        let (burst, after) = keys.split_at(keys.find(CTRL_D).unwrap_or(keys.len()));
        let text = format!("{}\n{burst}", draft.text);
        let one_line = !draft.text.contains('\n');
        let transcript = (one_line && paste::is_transcript(&text)).then(|| paste::printable(&text));
        if transcript.is_none() {
            let code = if one_line { paste::from_margin(&text) } else { paste::with_spaces(&text) };
            let mut lines = code.splitn(draft.text.split('\n').count() + 1, '\n');
            if one_line {
                *draft = Draft::new(paste::without_prompt(lines.next().unwrap_or_default()));
            }
            self.typeahead.push(lines.last().unwrap_or_default());
        }
        self.typeahead.push(after);
        transcript
    }
}

/// Completes what can be, and returns the list to show if a choice is left.
fn complete(draft: &mut Draft, shell: &mut Shell) -> Option<String> {
    const QUOTES: [char; 2] = ['"', '\''];
    let before = &draft.text[..draft.cursor];
    let completions = shell.complete(before);
    let typed = before[completions.start..].chars().count();
    match completions.common_start() {
        Some(common) if common.chars().count() >= typed => {
            let closed = common.ends_with(QUOTES) && draft.after().starts_with(QUOTES);
            draft.replace(completions.start..draft.cursor + usize::from(closed), common);
        }
        None if indent::in_string(before) => draft.insert("\t"),
        _ => {}
    }
    let labels: Vec<_> =
        completions.candidates.iter().map(|it| it.trim_end_matches(QUOTES)).collect();
    let (columns, rows) = screen_size();
    let room = usize::from(rows).saturating_sub(draft.text.lines().count() + 1);
    menu::list(&labels, columns.into(), room)
}

fn advice(draft: &Draft, shell: &Shell) -> Option<String> {
    enter::advice(draft, shell).map(|advice| format!("  {advice}"))
}
