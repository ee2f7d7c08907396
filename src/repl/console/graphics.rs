//! Finds out whether the terminal shows images, and how.

use std::env;
use std::io::{self, Write};
use std::time::Duration;

use crate::shell::{Graphics, ImageProtocol};

/// That of Windows Terminal's sixels, whatever its font.
const USUAL_CELL: (u16, u16) = (10, 20);
/// Every terminal answers, but one may be far away.
const PATIENCE: Duration = Duration::from_millis(500);

/// The terminal must be in raw mode. What the user types meanwhile is added to `keys`.
pub fn detect(keys: &mut String) -> Option<Graphics> {
    let protocol = match &*setting("PUPITRE_IMAGES") {
        "kitty" => ImageProtocol::Kitty,
        "iterm" => ImageProtocol::Iterm,
        "sixel" => ImageProtocol::Sixel,
        "non" => return None,
        // A multiplexer passes on the terminal's variables, and not its images.
        _ if ["TMUX", "STY"].iter().any(|name| !setting(name).is_empty()) => return None,
        _ => announced().or_else(|| has_sixel(keys).ok()?.then_some(ImageProtocol::Sixel))?,
    };
    let window = crossterm::terminal::window_size().ok();
    let cell =
        window.and_then(|it| it.width.checked_div(it.columns).zip(it.height.checked_div(it.rows)));
    let cell = cell.filter(|&(width, height)| width > 0 && height > 0).unwrap_or(USUAL_CELL);
    Some(Graphics { protocol, cell })
}

pub fn has_direct_colour() -> bool {
    cfg!(windows) || ["truecolor", "24bit"].contains(&&*setting("COLORTERM"))
}

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn announced() -> Option<ImageProtocol> {
    match (&*setting("TERM"), &*setting("TERM_PROGRAM"), &*setting("LC_TERMINAL")) {
        ("xterm-kitty" | "xterm-ghostty", ..) => Some(ImageProtocol::Kitty),
        (_, "iTerm.app" | "WezTerm" | "mintty", _) | (.., "iTerm2") => Some(ImageProtocol::Iterm),
        _ => None,
    }
}

/// Asks for the terminal's attributes, which come as `ESC [ ? 62 ; 4 ; 22 c`. Sixel is number 4.
fn has_sixel(keys: &mut String) -> io::Result<bool> {
    io::stdout().write_all(b"\x1b[c").and_then(|()| io::stdout().flush())?;
    loop {
        if let Some((before, rest)) = keys.split_once("[?")
            && let Some((attributes, after)) = rest.split_once('c')
        {
            let has_sixel = attributes.split(';').skip(1).any(|attribute| attribute == "4");
            *keys = format!("{}{after}", before.strip_suffix(['\x1b', '\0']).unwrap_or(before));
            return Ok(has_sixel);
        }
        match read_answer()? {
            more if more.is_empty() => return Ok(false),
            more => keys.push_str(&more),
        }
    }
}

/// Here crossterm would swallow the answer.
#[cfg(unix)]
fn read_answer() -> io::Result<String> {
    use rustix::termios::{OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

    let former = tcgetattr(io::stdin())?;
    let mut timed = former.clone();
    timed.special_codes[SpecialCodeIndex::VMIN] = 0;
    timed.special_codes[SpecialCodeIndex::VTIME] = (PATIENCE.as_millis() / 100) as u8;
    tcsetattr(io::stdin(), OptionalActions::Now, &timed)?;
    let mut bytes = [0; 4096];
    let read = rustix::io::read(io::stdin(), &mut bytes[..]);
    tcsetattr(io::stdin(), OptionalActions::Now, &former)?;
    Ok(String::from_utf8_lossy(&bytes[..read?]).replace('\r', "\n"))
}

#[cfg(not(unix))]
fn read_answer() -> io::Result<String> {
    crate::repl::editor::keys::read_keys(PATIENCE, |_| '\0')
}
