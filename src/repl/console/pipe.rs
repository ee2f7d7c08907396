//! Standard input without a line editor: a pipe, a file, or a terminal whose output is redirected.
//!
//! A blocked read outlives Ctrl-C, so it is made on another thread, one chunk per request.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use encoding_rs::{Decoder, Encoding};

use super::WAIT_SLICE;
use crate::repl::ctrl_c;
use crate::source::{self, MAX_FILE_BYTES};

#[derive(Default)]
pub struct Pipe {
    reader: Option<Reader>,
    chunk: Vec<u8>,
    consumed: usize,
    /// Set by a byte order mark: PowerShell pipes UTF-16.
    decoder: Option<Decoder>,
    unread: Option<String>,
    pub lines_read: usize,
}

impl Pipe {
    /// Reads a line of UTF-8, or failing that of Windows-1252. Calls `before_waiting` only if the
    /// line is not there yet, so that a filter does not pay one write for each line read.
    pub fn read_line(
        &mut self,
        mut before_waiting: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<String>> {
        self.lines_read += 1;
        if let Some(line) = self.unread.take() {
            return Ok(Some(line));
        }
        let mut line = Vec::new();
        loop {
            self.consumed += (&self.chunk[self.consumed..]).read_until(b'\n', &mut line)?;
            if line.ends_with(b"\n") {
                break;
            }
            if line.len() as u64 > MAX_FILE_BYTES {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            before_waiting()?;
            if !self.refill()? {
                break;
            }
        }
        Ok((!line.is_empty()).then(|| decode_line(&line)))
    }

    pub fn unread_line(&mut self, line: String) {
        self.lines_read -= 1;
        self.unread = Some(line);
    }

    /// Returns false at the end of the input.
    fn refill(&mut self) -> io::Result<bool> {
        let is_first = self.reader.is_none();
        let reader = match &mut self.reader {
            Some(reader) => reader,
            None => self.reader.insert(Reader::spawn()?),
        };
        let chunk = reader.next_chunk()?;
        let is_last = chunk.is_empty();
        if is_first {
            let marked = Encoding::for_bom(&chunk);
            self.decoder = marked.map(|(encoding, _)| encoding.new_decoder_with_bom_removal());
        }
        self.consumed = 0;
        self.chunk = match &mut self.decoder {
            Some(decoder) => {
                let mut text = String::with_capacity(3 * chunk.len() + 8);
                let _ = decoder.decode_to_string(&chunk, &mut text, false);
                text.into_bytes()
            }
            None => chunk,
        };
        Ok(!is_last)
    }
}

fn decode_line(line: &[u8]) -> String {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    source::decode(line)
        .map_or_else(|_| String::from_utf8_lossy(line).into_owned(), |decoded| decoded.text)
}

struct Reader {
    requests: Sender<()>,
    chunks: Receiver<io::Result<Vec<u8>>>,
    /// Ctrl-C ended the last wait, and its answer is still to come.
    requested: bool,
}

impl Reader {
    fn spawn() -> io::Result<Self> {
        let (requests, requested) = mpsc::channel();
        let (answers, chunks) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || requested.iter().try_for_each(|()| answers.send(read_chunk())))?;
        Ok(Self { requests, chunks, requested: false })
    }

    fn next_chunk(&mut self) -> io::Result<Vec<u8>> {
        if !self.requested {
            self.requested = self.requests.send(()).is_ok();
        }
        while !ctrl_c::take() {
            match self.chunks.recv_timeout(WAIT_SLICE) {
                Ok(chunk) => {
                    self.requested = false;
                    return chunk;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(Vec::new()),
            }
        }
        Err(io::ErrorKind::Interrupted.into())
    }
}

fn read_chunk() -> io::Result<Vec<u8>> {
    let mut stdin = io::stdin().lock();
    let chunk = stdin.fill_buf()?.to_vec();
    stdin.consume(chunk.len());
    Ok(chunk)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_loses_its_end_whatever_its_encoding() {
        assert_eq!(decode_line("élève\r\n".as_bytes()), "élève");
        assert_eq!(decode_line(b"\xe9l\xe8ve\n"), "élève");
        assert_eq!(decode_line(b"\xef\xbb\xbfnom"), "nom");
    }
}
