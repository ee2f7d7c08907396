//! A list of words, and what is derived from it on first use.

use std::borrow::Cow;
use std::convert::Infallible;
use std::mem;
use std::sync::OnceLock;

use super::lettre::{self, Lettre};
use super::{Error, Lettres, Loi, Sac, Strategie, search};

/// Far above any word. It bounds the work of a search on a file that is no word list.
const MAX_WORD_BYTES: usize = 100;

static BUILT_IN: Dictionnaire =
    Dictionnaire::new(Cow::Borrowed(include_str!("../../../data/mots.txt")));

/// The words that count. Threads may share one: its tables are then built only once.
pub struct Dictionnaire {
    /// Plain words, distinct and sorted by bytes, each followed by a line feed.
    list: Cow<'static, str>,
    sacs: [OnceLock<Sac>; Loi::ALL.len()],
    strategies: [OnceLock<Strategie>; Loi::ALL.len()],
}

/// Why a proposed word scores nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refus {
    #[error("{0:?} n'est pas une lettre")]
    NotALetter(char),
    #[error("il n'y a pas de {0} dans le tirage")]
    Absent(Lettre),
    #[error("il faudrait {needed} {lettre}, le tirage n'en a que {drawn}")]
    TooFew { lettre: Lettre, needed: usize, drawn: usize },
    #[error("ce mot n'est pas dans le dictionnaire")]
    Unknown,
}

impl Dictionnaire {
    const fn new(list: Cow<'static, str>) -> Self {
        Self {
            list,
            sacs: [const { OnceLock::new() }; Loi::ALL.len()],
            strategies: [const { OnceLock::new() }; Loi::ALL.len()],
        }
    }

    /// The 323,571 French words that come with the crate.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// Reads one word a line, in any order and case, with or without accents. Also gives the
    /// numbers of the lines that are neither a word nor blank, counted from 1.
    pub fn parse(text: &str) -> Result<(Self, Vec<usize>), Error> {
        let text = lettre::plain(text).replace("\r\n", "\n");
        let (mut words, mut unusable) = (Vec::new(), Vec::new());
        for (number, line) in (1..).zip(text.split(['\n', '\r']).map(str::trim)) {
            if is_word(line) {
                words.push((prefix(line), line));
            } else if !line.is_empty() {
                unusable.push(number);
            }
        }
        if words.is_empty() {
            return Err(Error::NoWords);
        }
        // The stable sort profits from the order that a word list nearly has already.
        words.sort();
        words.dedup();
        let mut list = String::with_capacity(text.len() + 1);
        list.extend(words.iter().flat_map(|&(_, word)| [word, "\n"]));
        Ok((Self::new(Cow::Owned(list)), unusable))
    }

    /// The words as a file has them, one a line.
    pub(crate) fn text(&self) -> &str {
        &self.list
    }

    /// Every word, in order, in lower case and without accents.
    pub fn mots(&self) -> impl Iterator<Item = &str> {
        // Twice as fast as `lines`, on lines this short.
        let mut start = 0;
        memchr::memchr_iter(b'\n', self.list.as_bytes())
            .map(move |end| &self.list[mem::replace(&mut start, end + 1)..end])
    }

    /// The longest words that `lettres` can spell, in order. Hyphens don't count.
    pub fn solutions(&self, lettres: &Lettres) -> Vec<&str> {
        let (mut best, mut longest) = (Vec::new(), 0);
        search::playable(&self.list, lettres, |word, len| {
            if len > longest {
                best.clear();
                longest = len;
            }
            if len == longest {
                best.push(word);
            }
        });
        best
    }

    /// The number of letters of `mot`, if it is a word that `lettres` can spell. Case, accents and
    /// hyphens don't count.
    pub fn score(&self, lettres: &[Lettre], mot: &str) -> Result<usize, Refus> {
        let spelt = lettre::parse(mot).map_err(Refus::NotALetter)?;
        check_supply(&spelt, lettres)?;
        let mut known = false;
        search::playable(&self.list, &spelt, |word, _| {
            known |= Lettre::of_word(word).eq(spelt.iter().copied());
        });
        if known { Ok(spelt.len()) } else { Err(Refus::Unknown) }
    }

    /// The bag that letters are drawn from.
    pub fn sac(&self, loi: Loi) -> &Sac {
        self.sacs[loi as usize].get_or_init(|| match loi {
            Loi::Frequences => Sac::weighted(lettre::count(Lettre::of_word(&self.list))),
            Loi::Uniforme => Sac::weighted([1; _]),
        })
    }

    /// The best way to draw from that bag. The first call computes it.
    pub fn strategie(&self, loi: Loi) -> &Strategie {
        let Ok(strategie) = self.try_strategie(loi, || Ok::<_, Infallible>(()));
        strategie
    }

    /// As [`strategie`](Self::strategie), unless `go_on` fails. No thread waits for another here,
    /// since it could not give up meanwhile.
    pub(crate) fn try_strategie<E>(
        &self,
        loi: Loi,
        go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<&Strategie, E> {
        let known = &self.strategies[loi as usize];
        known.get().map_or_else(
            || {
                Strategie::new(self.mots(), self.sac(loi), go_on)
                    .map(|new| known.get_or_init(|| new))
            },
            Ok,
        )
    }
}

/// The first bytes of a word, in the same order as words: most comparisons then read no text.
fn prefix(word: &str) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|at| word.as_bytes().get(at).copied().unwrap_or(0)))
}

/// Letters, with single hyphens between them.
fn is_word(line: &str) -> bool {
    let is_part = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_lowercase);
    line.len() <= MAX_WORD_BYTES && line.as_bytes().split(|&b| b == b'-').all(is_part)
}

fn check_supply(spelt: &[Lettre], lettres: &[Lettre]) -> Result<(), Refus> {
    let [needed, drawn] = [spelt, lettres].map(|some| lettre::count(some.iter().copied()));
    spelt.iter().try_for_each(|&lettre| match (needed[lettre.index()], drawn[lettre.index()]) {
        (_, 0) => Err(Refus::Absent(lettre)),
        (needed, drawn) if needed > drawn => Err(Refus::TooFew { lettre, needed, drawn }),
        _ => Ok(()),
    })
}
