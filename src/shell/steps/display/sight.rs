//! What the full-screen view is looking at: a step, a pane, and how far that is scrolled.

use crate::draw::{Ink, Scene};
use crate::shell::steps::Recording;

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Objects,
    Calls,
    Code,
    Output,
    Help,
}

impl Pane {
    pub fn after(enlarged: Option<Self>) -> Option<Self> {
        match enlarged {
            None => Some(Self::Objects),
            Some(Self::Objects) => Some(Self::Calls),
            Some(Self::Calls) => Some(Self::Code),
            Some(Self::Code) => Some(Self::Output),
            Some(Self::Output | Self::Help) => None,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Objects => "Objets",
            Self::Calls => "Appels et variables",
            Self::Code => "Code",
            Self::Output => "Affichage",
            Self::Help => "Aide (une touche pour revenir)",
        }
    }
}

/// What is being looked at.
pub struct Sight {
    pub step: usize,
    pub enlarged: Option<Pane>,
    /// The first row shown of the objects, or of the enlarged pane. The code and the output are
    /// instead moved by so many rows from where they would be.
    scrolled: isize,
    /// The step whose changes have been brought into view.
    followed: Option<usize>,
    /// For a width, about how many rows the pictures of the run take.
    picture_rows: Option<(usize, usize)>,
}

impl Sight {
    pub fn at(step: usize) -> Self {
        Self { step, enlarged: None, scrolled: 0, followed: None, picture_rows: None }
    }

    pub fn enlarge(&mut self, pane: Option<Pane>) {
        (self.enlarged, self.scrolled, self.followed) = (pane, 0, None);
    }

    pub fn scroll(&mut self, direction: isize) {
        const ROWS: isize = 4;
        self.scrolled += direction * ROWS;
    }

    /// The first of the `room` rows that are shown of `total`, which is `usual` unless scrolled.
    pub fn window(&mut self, total: usize, room: usize, usual: usize) -> usize {
        let (last, usual) = (total.saturating_sub(room), usual.min(total.saturating_sub(room)));
        let start = usual.saturating_add_signed(self.scrolled).min(last);
        self.scrolled = start as isize - usual as isize;
        start
    }

    /// At a new step, scrolls as little as it takes to show what has changed.
    pub fn follow(&mut self, picture: &Scene, room: usize) {
        const MARGIN: usize = 2;
        if self.followed.replace(self.step) != Some(self.step)
            && let Some(rows) = picture.rows_in(Ink::Accent)
        {
            let lowest = (rows.end + MARGIN) as isize - room as isize;
            self.scrolled =
                self.scrolled.max(lowest).min(rows.start.saturating_sub(MARGIN) as isize);
        }
    }

    pub fn picture_rows(&mut self, recording: &Recording, columns: usize) -> usize {
        const SAMPLES: usize = 8;
        let known = self.picture_rows.filter(|&(width, _)| width == columns);
        let (_, rows) = *self.picture_rows.insert(known.unwrap_or_else(|| {
            let steps = (1..=SAMPLES).map(|part| recording.last_step() * part / SAMPLES);
            let heights = steps.map(|step| recording.frame(step).picture(columns).height());
            (columns, heights.max().unwrap_or(0))
        }));
        rows
    }
}
