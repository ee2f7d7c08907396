//! What the label of a fence or a listing says about its content.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    Python,
    /// No label: it may be Python, pseudo-code or a program's output.
    Unknown,
    /// What a terminal shows: only its prompts count.
    Console,
    Other,
}

const PYTHON: [&str; 9] =
    ["py", "pycon", "pyodide", "ipython", "doctest", "code-cell", "idle", "repl", "thonny"];
const CONSOLES: [&str; 19] = [
    "bash",
    "bat",
    "batch",
    "cmd",
    "console",
    "default",
    "none",
    "nohighlight",
    "output",
    "plain",
    "plaintext",
    "powershell",
    "sh",
    "shell",
    "shell-session",
    "terminal",
    "text",
    "txt",
    "zsh",
];

impl Language {
    pub fn from_label(label: &str) -> Self {
        let label = label.to_ascii_lowercase();
        let name = label.strip_prefix("language-").unwrap_or(&label);
        match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "" => Self::Unknown,
            name if name.starts_with("python") || PYTHON.contains(&name) => Self::Python,
            name if CONSOLES.contains(&name) => Self::Console,
            _ => Self::Other,
        }
    }
}
