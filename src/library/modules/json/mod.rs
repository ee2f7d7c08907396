//! `json`. The scanner and the encoder are here; the functions and classes around them are in Python.

mod encode;
mod scan;

use crate::runtime::{Native, NativeModule, Param};

pub static MODULE: NativeModule = NativeModule {
    functions: &[&super::HINTING],
    source: Some(include_str!("json.py")),
    ..NativeModule::new("json")
};

pub static DECODER: NativeModule = NativeModule {
    functions: &[&[Native::function(
        "_scan",
        &[Param::required("decoder"), Param::required("text"), Param::required("start")],
        scan::scan,
    )]],
    source: Some(include_str!("decoder.py")),
    absent: &["scanstring"],
    ..NativeModule::new("json.decoder")
};

pub static ENCODER: NativeModule = NativeModule {
    functions: &[&[Native::function(
        "_encode",
        &[Param::required("encoder"), Param::required("value"), Param::required("indent")],
        encode::encode,
    )]],
    source: Some(include_str!("encoder.py")),
    absent: &["encode_basestring", "encode_basestring_ascii"],
    ..NativeModule::new("json.encoder")
};
