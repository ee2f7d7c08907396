//! The questions of `verifier --demander`.

use std::io::{self, BufRead, Write};
use std::sync::{Mutex, PoisonError};

use crate::transcript::Mode;

const QUESTION: &str = "Corriger ? (o)ui, (n)on, (t)out le reste, (q)uitter : ";

/// Asks on standard error, and reads each answer from a line of standard input.
pub fn asking() -> Mode {
    // The answer to all the questions to come, once there is one.
    let settled = Mutex::new(None);
    Mode::Ask(Box::new(move |proposal: &str| {
        let mut settled = settled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(answer) = *settled {
            return answer;
        }
        let _ = write!(io::stderr(), "{proposal}");
        loop {
            let _ = write!(io::stderr(), "{QUESTION}");
            let line = io::stdin().lock().lines().next().and_then(Result::ok);
            match line.as_deref().unwrap_or("q").trim().to_lowercase().as_str() {
                "o" | "oui" | "y" => return true,
                "n" | "non" => return false,
                "t" | "tout" => return *settled.insert(true),
                "q" | "quitter" => return *settled.insert(false),
                _ => {}
            }
        }
    }))
}
