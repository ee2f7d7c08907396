//! `item in container`.

use super::plain::PLAIN_BYTES;
use crate::runtime::heap::text_words;
use crate::runtime::protocol::has_own_protocols;
use crate::runtime::{Complaint, DictPart, DictView, Heap, Result, Str, Value, Vm};

/// The longest sequence that is searched with no chance of an interruption.
const PLAIN_SEARCH: usize = 128;

impl Heap {
    #[inline(always)]
    pub(in crate::runtime) fn plain_contains(&self, container: Value, item: Value) -> Option<bool> {
        match (container, item) {
            (Value::Dict(dict), _) => self.plain_dict_get(dict, item).map(|found| found.is_some()),
            (Value::Set(set), _) => self.plain_set_contains(set, item),
            (Value::Str(text), Value::Str(letter))
                if let Some(letter @ ..='\x7f') = Str::as_char(letter)
                    && self[text].chars() <= PLAIN_BYTES =>
            {
                Some(text_words::has_byte(self.str(text).as_bytes(), letter as u8))
            }
            _ => self.plain_contains_of_any(container, item),
        }
    }

    #[inline(never)]
    fn plain_contains_of_any(&self, container: Value, item: Value) -> Option<bool> {
        match (container, item) {
            (Value::FrozenSet(set), _) => self.plain_set_contains(set, item),
            (Value::Str(text), Value::Str(part)) if self[text].chars() <= PLAIN_BYTES => {
                Some(contains_text(self.str(text), self.str(part)))
            }
            (Value::Instance(id), _) => self.plain_contains(self.plain_container(id)?, item),
            (Value::Object(_), _) => match *self.state(container)? {
                DictView { dict, part: DictPart::Keys } => {
                    self.plain_contains(Value::Dict(dict), item)
                }
                _ => None,
            },
            (Value::Range(range), Value::Int(n)) => Some(self[range].position(n).is_some()),
            _ => {
                let items = self.items(container).filter(|items| items.len() <= PLAIN_SEARCH)?;
                match items.get(self.unlike_count(items, item)) {
                    Some(&candidate) => self.plain_equal(candidate, item),
                    None => Some(false),
                }
            }
        }
    }

    /// How many of the first items plainly differ from `item`.
    #[inline]
    pub fn unlike_count(&self, items: &[Value], item: Value) -> usize {
        let skipped = match item {
            Value::Int(n) => {
                items.iter().take_while(|other| matches!(other, Value::Int(m) if *m != n)).count()
            }
            Value::Str(id) if Str::is_unique(id) => items
                .iter()
                .take_while(|other| matches!(other, Value::Str(other) if *other != id))
                .count(),
            _ => 0,
        };
        let differs = |&&other: &&Value| self.plain_equal(other, item) == Some(false);
        skipped + items[skipped..].iter().take_while(differs).count()
    }
}

fn contains_text(text: &str, part: &str) -> bool {
    match *part.as_bytes() {
        [byte] => text_words::has_byte(text.as_bytes(), byte),
        _ => text.contains(part),
    }
}

impl Vm {
    /// `item in container`
    pub fn contains(&mut self, container: Value, item: Value) -> Result<bool> {
        if has_own_protocols(container)
            && let Some(found) = self.call_special(container, "__contains__", &[item])?
        {
            return self.truth(found);
        }
        self.builtin_contains(container, item)
    }

    pub fn builtin_contains(&mut self, container: Value, item: Value) -> Result<bool> {
        match (self.unwrapped(container), self.state::<DictView>(container).copied()) {
            (Value::Dict(dict), _) | (_, Some(DictView { dict, part: DictPart::Keys })) => {
                Ok(self.dict_get(dict, item)?.is_some())
            }
            (Value::Set(set) | Value::FrozenSet(set), _) => self.set_contains(set, item),
            (Value::Str(text), _) => {
                self.spend(self[text].chars())?;
                let part = self
                    .as_str(item)
                    .ok_or_else(|| Complaint::NotASubstring(self.class_of(item)))?;
                Ok(contains_text(self.str(text), part))
            }
            (inner, _) if let Some(length) = self.bytes_of(inner).map(<[u8]>::len) => {
                self.spend(length)?;
                let byte = self.try_index(item)?.map(|byte| self.expect_byte(byte)).transpose()?;
                let part = if byte.is_some() { byte.as_slice() } else { self.expect_bytes(item)? };
                Ok(memchr::memmem::find(self.expect_bytes(inner)?, part).is_some())
            }
            (Value::Range(range), _) if let Some(n) = item.small_int() => {
                Ok(self[range].position(n).is_some())
            }
            (Value::Range(_), _) if let Value::BigInt(_) = item => Ok(false),
            (sequence @ (Value::List(_) | Value::Tuple(_)), _) => {
                Ok(self.position(sequence, item, 0)?.is_some())
            }
            _ if self.is_iterable(container) => {
                self.any(container, |vm, candidate| vm.equal(candidate, item))
            }
            _ => Err(Complaint::NotAContainer(self.class_of(container)).into()),
        }
    }

    /// The first place of `item` in a list or tuple, at or after `start`.
    pub fn position(
        &mut self,
        sequence: Value,
        item: Value,
        mut start: usize,
    ) -> Result<Option<usize>> {
        let mark = self.pin_mark();
        while let Some(rest) = self
            .items(sequence)
            .and_then(|items| items.get(start..))
            .filter(|rest| !rest.is_empty())
        {
            let batch = &rest[..rest.len().min(PLAIN_BYTES)];
            let skipped = self.unlike_count(batch, item);
            start += skipped;
            if let Some(&candidate) = batch.get(skipped) {
                self.release(mark, &[candidate]);
                if self.equal(candidate, item)? {
                    return Ok(Some(start));
                }
                start += 1;
            }
            self.spend(8 * (skipped + 1))?;
        }
        Ok(None)
    }
}
