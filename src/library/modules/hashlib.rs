//! `hashlib`: the digests that courses on cryptography compare.

use std::sync::LazyLock;

use sha2::{Digest, Sha224, Sha256, Sha384, Sha512};

use crate::runtime::{
    Args, Error, Native, NativeClass, NativeModule, Param, Property, Result, State, Tracer, Value,
    Vm,
};

const DATA: &[Param] = &[Param::optional("string"), Param::keyword("usedforsecurity")];

macro_rules! algorithm {
    ($name:literal, $digest:expr) => {
        Native::function($name, DATA, |vm, args| start(vm, args, $name, $digest))
    };
}

pub static MODULE: NativeModule = NativeModule {
    functions: &[&[
        algorithm!("sha256", sha2::<Sha256>).doc(
            "Calcule l'empreinte d'une suite d'octets ; hexdigest() l'écrit en hexadécimal.",
            ">>> import hashlib\n>>> hashlib.sha256(\"abc\".encode()).hexdigest()[:8]\n'ba7816bf'",
        ),
        algorithm!("md5", md5),
        algorithm!("sha1", sha1),
        algorithm!("sha224", sha2::<Sha224>),
        algorithm!("sha384", sha2::<Sha384>),
        algorithm!("sha512", sha2::<Sha512>),
    ]],
    absent: &[
        "algorithms_available",
        "algorithms_guaranteed",
        "blake2b",
        "blake2s",
        "file_digest",
        "new",
        "pbkdf2_hmac",
        "scrypt",
        "sha3_224",
        "sha3_256",
        "sha3_384",
        "sha3_512",
        "shake_128",
        "shake_256",
    ],
    ..NativeModule::new("hashlib")
};

static HASH: NativeClass = NativeClass {
    module: "_hashlib",
    is_named_in_full: true,
    methods: &[&[
        Native::method("update", &[Param::required("obj")], |vm, args| {
            update(vm, args[0], args[1]).map(|()| Value::None)
        }),
        Native::method("digest", &[], |vm, args| digest(vm, args[0])),
        Native::method("hexdigest", &[], |vm, args| {
            digest(vm, args[0]).and_then(|bytes| vm.call_method(bytes, "hex", &[]))
        }),
    ]],
    properties: &[
        Property::new("name", |vm, hash| Ok(vm.new_str(vm.expect_state::<Hash>(hash)?.name))),
        Property::new("digest_size", |vm, it| {
            Ok((vm.expect_state::<Hash>(it)?.digest)(&[]).len().into())
        }),
    ],
    absent: &["block_size", "copy"],
    ..NativeClass::new("HASH")
};

struct Hash {
    name: &'static str,
    digest: fn(&[u8]) -> Vec<u8>,
    message: Vec<u8>,
}

impl State for Hash {
    fn trace(&self, _: &mut Tracer) {}

    fn bytes(&self) -> usize {
        self.message.len()
    }
}

fn start(vm: &mut Vm, args: &Args, name: &'static str, digest: fn(&[u8]) -> Vec<u8>) -> Result {
    let hash = vm.new_object(&HASH, Hash { name, digest, message: Vec::new() });
    args.get(0).map_or(Ok(()), |data| update(vm, hash, data)).map(|()| hash)
}

fn update(vm: &mut Vm, hash: Value, data: Value) -> Result<()> {
    if vm.as_str(data).is_some() {
        return Err(Error::type_error("Strings must be encoded before hashing").with_hint(
            "une empreinte se calcule sur des octets : ajoutez .encode() à la chaîne.",
        ));
    }
    let refusal = || Error::type_error("object supporting the buffer API required");
    vm.reserve(vm.bytes_of(data).ok_or_else(refusal)?.len(), 1)?;
    let bytes = vm.expect_bytes(data)?.to_vec();
    vm.expect_state_mut::<Hash>(hash).map(|hash| hash.message.extend(bytes))
}

fn digest(vm: &mut Vm, hash: Value) -> Result {
    let Hash { digest, message, .. } = vm.expect_state(hash)?;
    let (digest, work) = (digest(message), message.len().saturating_mul(8));
    vm.spend(work).map(|()| vm.new_bytes(digest))
}

fn sha2<D: Digest>(message: &[u8]) -> Vec<u8> {
    D::digest(message).to_vec()
}

/// Runs `compress` on each block of the padded message, and adds what it gives to `state`.
fn chain<const N: usize>(
    message: &[u8],
    length: fn(u64) -> [u8; 8],
    mut state: [u32; N],
    compress: impl Fn([u32; N], &[[u8; 4]]) -> [u32; N],
) -> [u32; N] {
    let (blocks, rest) = message.as_chunks::<64>();
    let zeros = &[0; 63][..(119 - rest.len()) % 64];
    let end = [rest, &[0x80], zeros, &length(8 * message.len() as u64)].concat();
    for block in blocks.iter().chain(end.as_chunks().0) {
        let mixed = compress(state, block.as_chunks().0);
        state = std::array::from_fn(|at| state[at].wrapping_add(mixed[at]));
    }
    state
}

fn sum(words: &[u32]) -> u32 {
    words.iter().copied().fold(0, u32::wrapping_add)
}

/// RFC 1321.
fn md5(message: &[u8]) -> Vec<u8> {
    const SHIFTS: [[u32; 4]; 4] =
        [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]];
    #[expect(clippy::cast_sign_loss, reason = "an absolute value is not negative")]
    static SINES: LazyLock<[u32; 64]> = LazyLock::new(|| {
        std::array::from_fn(|step| libm::ldexp(libm::sin(step as f64 + 1.0), 32).abs() as u32)
    });
    let start = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476];
    let state = chain(message, u64::to_le_bytes, start, |state, words| {
        (0..64).fold(state, |[a, b, c, d], step| {
            let (mixed, word) = match step / 16 {
                0 => (b & c | !b & d, step),
                1 => (d & b | !d & c, 5 * step + 1),
                2 => (b ^ c ^ d, 3 * step + 5),
                _ => (c ^ (b | !d), 7 * step),
            };
            let total = sum(&[a, mixed, SINES[step], u32::from_le_bytes(words[word % 16])]);
            [d, b.wrapping_add(total.rotate_left(SHIFTS[step / 16][step % 4])), b, c]
        })
    });
    state.map(u32::to_le_bytes).concat()
}

/// RFC 3174.
fn sha1(message: &[u8]) -> Vec<u8> {
    let start = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476, 0xC3D2_E1F0];
    let state = chain(message, u64::to_be_bytes, start, |state, block| {
        let mut words = [0u32; 80];
        for at in 0..80 {
            let derived =
                || (words[at - 3] ^ words[at - 8] ^ words[at - 14] ^ words[at - 16]).rotate_left(1);
            words[at] = block.get(at).map_or_else(derived, |&word| u32::from_be_bytes(word));
        }
        (0..80).fold(state, |[a, b, c, d, e], step| {
            let (mixed, constant) = match step / 20 {
                0 => (b & c | !b & d, 0x5A82_7999),
                1 => (b ^ c ^ d, 0x6ED9_EBA1),
                2 => (b & c | b & d | c & d, 0x8F1B_BCDC),
                _ => (b ^ c ^ d, 0xCA62_C1D6),
            };
            [sum(&[a.rotate_left(5), mixed, e, constant, words[step]]), a, b.rotate_left(30), c, d]
        })
    });
    state.map(u32::to_be_bytes).concat()
}
