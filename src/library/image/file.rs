//! Images as the bytes of a file.

use super::access::{new_pixels, picture};
use super::operations::natives;
use super::{jpeg, png};
use crate::runtime::{Args, ClassId, Error, Native, Param, Result, Value, Vm};

pub static FUNCTIONS: [Native; 3] =
    natives![decode(bytes), encode_png(image), encode_jpeg(image, quality)];

/// Why a file gives no image.
pub enum Flaw {
    /// Its header makes no sense.
    Unidentified,
    TruncatedHeader,
    Truncated,
    Broken,
    /// A limit, or something that pupitre lacks.
    Other(Error),
}

impl From<Error> for Flaw {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

const INCOMPLETE: &str = "le fichier est incomplet : copiez-le ou téléchargez-le de nouveau.";

/// How the files start that only Pillow reads.
const FOREIGN_FORMATS: [(&str, &[&[u8]]); 5] = [
    ("BMP", &[b"BM"]),
    ("GIF", &[b"GIF87a", b"GIF89a"]),
    ("PBM, PGM et PPM", &[b"P1", b"P2", b"P3", b"P4", b"P5", b"P6"]),
    ("TIFF", &[b"II*\0", b"MM\0*"]),
    ("WebP", &[b"RIFF"]),
];

/// The format and the pixels, or `None` for what is no image.
fn decode(vm: &mut Vm, args: &Args) -> Result {
    vm.reserve(vm.expect_bytes(args[0])?.len(), 1)?;
    let bytes = vm.expect_bytes(args[0])?.to_vec();
    let is_of = |starts: &[&[u8]]| starts.iter().any(|start| bytes.starts_with(start));
    let (format, decoded) = match &*bytes {
        [0x89, b'P', b'N', b'G', ..] => ("PNG", png::decode(vm, &bytes)),
        [0xff, 0xd8, 0xff, ..] => ("JPEG", jpeg::decode(vm, &bytes)),
        _ => match FOREIGN_FORMATS.iter().find(|(_, starts)| is_of(starts)) {
            Some((name, _)) => return Err(foreign(name)),
            None => return Ok(Value::None),
        },
    };
    let damaged = |message| Error::new(ClassId::OS_ERROR, message);
    match decoded {
        Ok(picture) => {
            let pair = [vm.new_str(format), new_pixels(vm, picture)];
            Ok(vm.new_tuple(&pair))
        }
        Err(Flaw::Unidentified) => Ok(Value::None),
        Err(Flaw::TruncatedHeader) => Err(damaged("Truncated File Read").with_hint(INCOMPLETE)),
        Err(Flaw::Truncated) => Err(damaged("image file is truncated").with_hint(INCOMPLETE)),
        Err(Flaw::Broken) => Err(damaged("broken data stream when reading image file")
            .with_hint("le fichier est abîmé.")),
        Err(Flaw::Other(error)) => Err(error),
    }
}

fn foreign(format: &str) -> Error {
    Error::unsupported(&format!("les images {format}"))
        .with_hint("convertissez le fichier en PNG ou en JPEG.")
}

fn encode_png(vm: &mut Vm, args: &Args) -> Result {
    let picture = picture(vm, args[0])?;
    png::encode(vm, &picture).map(|bytes| vm.new_bytes(bytes))
}

fn encode_jpeg(vm: &mut Vm, args: &Args) -> Result {
    let (quality, picture) = (vm.expect_int(args[1])?, picture(vm, args[0])?);
    jpeg::encode(vm, &picture, quality).map(|bytes| vm.new_bytes(bytes))
}

pub fn unwritable(cause: impl ToString) -> Error {
    Error::new(ClassId::OS_ERROR, cause.to_string())
}
