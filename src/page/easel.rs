//! The page as figures use it. `FigureFrame` and `Gesture` are in `web/src/engine/api.ts`.

use std::io;
use std::time::Duration;

use serde_json::{Value, json};

use super::host::Page;
use crate::shell::{Easel, Gesture, Host, Phase};

impl Easel for Page {
    fn show(&mut self, figure: &str) -> io::Result<()> {
        let figure: Value = serde_json::from_str(figure)?;
        self.outbox.send(&json!({"type": "figure", "figure": figure}));
        Ok(())
    }

    fn gesture(&mut self, patience: Duration) -> Option<Gesture> {
        let mut json = self.computer.browser.gesture();
        if json.is_none() && !patience.is_zero() {
            self.sleep(patience);
            json = self.computer.browser.gesture();
        }
        parse(&serde_json::from_str(&json?).ok()?)
    }
}

fn parse(gesture: &Value) -> Option<Gesture> {
    let phase = match gesture["phase"].as_str() {
        Some("drag") => Phase::Drag,
        Some("release") => Phase::Release,
        _ => Phase::Press,
    };
    Some(match gesture["kind"].as_str()? {
        "key" => Gesture::Key(phase, gesture["key"].as_str()?.to_owned()),
        "pointer" => Gesture::Pointer {
            phase,
            button: gesture["button"].as_u64()?.try_into().ok()?,
            x: gesture["x"].as_f64()?,
            y: gesture["y"].as_f64()?,
        },
        "hurry" => Gesture::Hurry,
        "close" => Gesture::Close,
        _ => return None,
    })
}
