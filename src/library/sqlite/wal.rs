//! Databases in WAL mode, whose latest commits may still be in a second file, the log.
//! The format is at <https://www.sqlite.org/fileformat2.html>.

use std::ops::Range;

/// Where a database's header says which journal it uses.
const JOURNAL_KIND: Range<usize> = 18..20;
const ROLLBACK: u8 = 1;
const WAL: u8 = 2;

const HEADER_BYTES: usize = 32;
const FRAME_HEADER_BYTES: usize = 24;
/// Its last bit gives the byte order of checksums.
const MAGIC: u32 = 0x377f_0682;

pub fn is_used_by(image: &[u8]) -> bool {
    image.starts_with(b"SQLite format 3\0") && image.get(JOURNAL_KIND) == Some(&[WAL; 2])
}

/// SQLite refuses a database in memory that claims to have a log.
pub fn set_use(image: &mut [u8], is_used: bool) {
    if let Some(kind) = image.get_mut(JOURNAL_KIND) {
        kind.fill(if is_used { WAL } else { ROLLBACK });
    }
}

/// Writes the pages that the log has committed, and says whether there were any.
pub fn replay(log: &[u8], image: &mut Vec<u8>) -> bool {
    let Some((header, frames)) = log.split_at_checked(HEADER_BYTES) else { return false };
    let page_size = word(header, 2) as usize;
    let mut checksum = Checksum { is_big_endian: word(header, 0) & 1 == 1, sums: [0; 2] };
    checksum.add(&header[..24]);
    let is_sound = word(header, 0) & !1 == MAGIC && checksum.is(&header[24..]);
    if !is_sound || !(512..=65536).contains(&page_size) {
        return false;
    }
    let most_pages = (image.len() + log.len()) / page_size;
    let (mut pending, mut has_commit) = (Vec::new(), false);
    for frame in frames.chunks_exact(FRAME_HEADER_BYTES + page_size) {
        let (label, page) = frame.split_at(FRAME_HEADER_BYTES);
        checksum.add(&label[..8]);
        checksum.add(page);
        let (number, pages_after_commit) = (word(label, 0) as usize, word(label, 1) as usize);
        let has_salts = label[8..16] == header[16..24];
        if !has_salts || !checksum.is(&label[16..]) || pages_after_commit > most_pages {
            break;
        }
        pending.push((number, page));
        if pages_after_commit > 0 {
            has_commit = true;
            image.resize(pages_after_commit * page_size, 0);
            for (number, page) in pending.drain(..) {
                if let Some(place) = image.chunks_exact_mut(page_size).nth(number.wrapping_sub(1)) {
                    place.copy_from_slice(page);
                }
            }
        }
    }
    has_commit
}

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_be_bytes(bytes.as_chunks().0[index])
}

struct Checksum {
    is_big_endian: bool,
    sums: [u32; 2],
}

impl Checksum {
    fn add(&mut self, bytes: &[u8]) {
        let read = if self.is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        for (at, &word) in bytes.as_chunks().0.iter().enumerate() {
            let other = self.sums[1 - at % 2];
            self.sums[at % 2] = self.sums[at % 2].wrapping_add(read(word)).wrapping_add(other);
        }
    }

    fn is(&self, stored: &[u8]) -> bool {
        self.sums == [word(stored, 0), word(stored, 1)]
    }
}
