//! Keys that came before anything asked for them: a paste without brackets, or fast typing.
//!
//! The prompt, `input` and the games all take from the same queue, so that none is lost.

use std::cell::RefCell;
use std::rc::Rc;

pub const CTRL_C: char = '\x03';
pub const CTRL_D: char = '\x04';
pub const BACKSPACE: char = '\x08';
/// Ctrl-P, which means the same.
pub const UP: char = '\x10';

/// Clones share one queue.
#[derive(Clone, Default)]
pub struct Typeahead(Rc<RefCell<Queue>>);

#[derive(Default)]
struct Queue {
    keys: String,
    taken: usize,
}

pub struct TypedLine {
    pub text: String,
    /// Whether Enter followed.
    pub entered: bool,
}

impl Typeahead {
    pub fn push(&self, keys: &str) {
        let queue = &mut *self.0.borrow_mut();
        queue.keys.drain(..std::mem::take(&mut queue.taken));
        queue.keys.push_str(keys);
    }

    pub fn peek<T>(&self, look: impl FnOnce(&str) -> T) -> T {
        let queue = self.0.borrow();
        look(&queue.keys[queue.taken..])
    }

    pub fn take_all(&self) -> String {
        let Queue { mut keys, taken } = self.0.take();
        keys.split_off(taken)
    }

    pub fn take_key(&self) -> Option<char> {
        let key = self.peek(|keys| keys.chars().next())?;
        self.0.borrow_mut().taken += key.len_utf8();
        Some(key)
    }

    /// Takes `key` if it comes next.
    pub fn take_if(&self, key: char) -> bool {
        self.peek(|keys| keys.starts_with(key)) && self.take_key().is_some()
    }

    pub fn take_line(&self) -> Option<TypedLine> {
        let mut line = TypedLine { text: String::new(), entered: false };
        let mut key = Some(self.take_key()?);
        while let Some(typed) = key.filter(|&typed| typed != '\n') {
            match typed {
                BACKSPACE => _ = line.text.pop(),
                _ if is_text(typed) => line.text.push(typed),
                _ => {}
            }
            key = self.take_key();
        }
        line.entered = key.is_some();
        Some(line)
    }

    /// Like a terminal, Ctrl-C discards all that was typed ahead.
    pub fn take_ctrl_c(&self) -> bool {
        let pressed = self.peek(|keys| keys.contains(CTRL_C));
        if pressed {
            self.take_all();
        }
        pressed
    }
}

/// Whether a character may stand in a line: others would upset the terminal that shows it.
pub fn is_text(character: char) -> bool {
    character == '\t' || !character.is_control()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_come_out_as_they_would_have_been_edited() {
        let typeahead = Typeahead::default();
        typeahead.push("éa\x08b\x1b\n\n\tx");
        let lines = std::iter::from_fn(|| typeahead.take_line());
        let lines: Vec<_> = lines.map(|line| (line.text, line.entered)).collect();
        assert_eq!(lines, [("éb".into(), true), (String::new(), true), ("\tx".into(), false)]);
    }
}
