//! What the page may ask for.

use std::path::PathBuf;

use serde_json::Value;

pub enum Job {
    Run(String),
    RunFile(PathBuf),
    Play(String),
    Replay(PathBuf),
    Complete(String),
    Walkthroughs,
    /// A move in the latest recording.
    Step(Value),
    Check(Check),
}

/// The paths are those of the files that were lent.
pub enum Check {
    Verify { document: PathBuf, definitions: Vec<PathBuf> },
    Test { target: String, copy: PathBuf },
    Mark { subject: PathBuf, copies: Vec<PathBuf>, model: Option<PathBuf> },
}

impl Job {
    pub fn parse(json: &str) -> Option<Self> {
        let job: Value = serde_json::from_str(json).ok()?;
        let text = |key: &str| job[key].as_str().map(str::to_owned);
        let path = |key: &str| job[key].as_str().map(PathBuf::from);
        let paths = |key: &str| -> Option<Vec<_>> {
            job[key].as_array()?.iter().map(|item| item.as_str().map(PathBuf::from)).collect()
        };
        Some(match job["type"].as_str()? {
            "run" => Self::Run(text("code")?),
            "runFile" => Self::RunFile(path("path")?),
            "play" => Self::Play(text("transcript")?),
            "replay" => Self::Replay(path("name")?),
            "complete" => Self::Complete(text("before")?),
            "walkthroughs" => Self::Walkthroughs,
            "step" => Self::Step(job.clone()),
            "verify" => Self::Check(Check::Verify {
                document: path("document")?,
                definitions: paths("definitions")?,
            }),
            "test" => Self::Check(Check::Test { target: text("target")?, copy: path("copy")? }),
            "mark" => Self::Check(Check::Mark {
                subject: path("subject")?,
                copies: paths("copies")?,
                model: path("model"),
            }),
            _ => return None,
        })
    }
}
