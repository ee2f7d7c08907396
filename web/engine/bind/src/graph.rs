//! What each function and each datum of the engine refers to. An address looks like any other
//! number, so this is read from the relocations that the linker is told to keep.

use std::collections::HashMap;
use std::ops::Range;

use walrus::Result;
use wasmparser::{
    DataKind, ExternalKind, KnownCustom, Linking, Name, Operator, Parser, Payload, RelocationEntry,
    RelocationType, SymbolInfo, TypeRef,
};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Item<'a> {
    /// Only its name outlives wasm-bindgen. Namesakes, which C allows, count as one.
    Function(&'a str),
    /// Its addresses.
    Datum(Range<usize>),
}

pub struct Reference<'a> {
    pub to: Item<'a>,
    pub is_call: bool,
}

pub struct Graph<'a> {
    /// Every item is a key.
    pub references: HashMap<Item<'a>, Vec<Reference<'a>>>,
    pub exports: Vec<(&'a str, Item<'a>)>,
}

/// The parts of a linked module that matter here.
#[derive(Default)]
struct Linked<'a> {
    names: HashMap<u32, &'a str>,
    exports: Vec<(&'a str, u32)>,
    symbols: Vec<SymbolInfo<'a>>,
    /// Each function's index, by where it starts in the code section.
    bodies: Vec<(usize, u32)>,
    segments: Vec<Segment>,
    in_code: Vec<RelocationEntry>,
    in_data: Vec<RelocationEntry>,
}

struct Segment {
    /// Where its bytes start in the data section.
    offset: usize,
    address: usize,
}

impl<'a> Graph<'a> {
    pub fn read(module: &'a [u8]) -> Result<Self> {
        let linked = Linked::read(module)?;
        let functions = linked.bodies.iter().map(|&(_, index)| linked.function(index));
        let data = linked.symbols.iter().filter_map(|symbol| linked.item(symbol));
        let mut references: HashMap<_, _> =
            functions.chain(data).map(|item| (item, Vec::new())).collect();

        for relocation in &linked.in_code {
            let after = linked.bodies.partition_point(|it| it.0 <= relocation.offset as usize);
            let from = linked.function(linked.bodies[after - 1].1);
            references.entry(from).or_default().extend(linked.reference(relocation));
        }

        let mut pointers: Vec<_> =
            linked.in_data.iter().map(|it| (linked.address(it), it)).collect();
        pointers.sort_by_key(|&(address, _)| address);
        for (item, targets) in &mut references {
            let Item::Datum(addresses) = item else { continue };
            let first = pointers.partition_point(|&(address, _)| address < addresses.start);
            let inside = pointers[first..].iter().take_while(|it| addresses.contains(&it.0));
            targets.extend(inside.filter_map(|(_, relocation)| linked.reference(relocation)));
        }

        let exports = linked.exports.iter().map(|&(name, index)| (name, linked.function(index)));
        Ok(Self { references, exports: exports.collect() })
    }
}

impl<'a> Linked<'a> {
    fn read(module: &'a [u8]) -> Result<Self> {
        let mut linked = Self::default();
        let (mut code_start, mut next_function) = (0, 0);
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        next_function += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        if export.kind == ExternalKind::Func {
                            linked.exports.push((export.name, export.index));
                        }
                    }
                }
                Payload::CodeSectionStart { range, .. } => code_start = range.start,
                Payload::CodeSectionEntry(body) => {
                    linked.bodies.push((body.range().start - code_start, next_function));
                    next_function += 1;
                }
                Payload::DataSection(segments) => {
                    let start = segments.range().start;
                    for segment in segments {
                        let segment = segment?;
                        let offset = segment.range.end - segment.data.len() - start;
                        linked.segments.push(Segment { offset, address: address(&segment.kind)? });
                    }
                }
                Payload::CustomSection(it) => linked.take_custom(it.name(), it.as_known())?,
                _ => {}
            }
        }
        if linked.in_code.is_empty() {
            return Err(failure("the engine must be linked with --emit-relocs: is RUSTFLAGS set?"));
        }
        Ok(linked)
    }

    fn take_custom(&mut self, title: &str, section: KnownCustom<'a>) -> Result<()> {
        match section {
            KnownCustom::Name(parts) => {
                for part in parts {
                    let Name::Function(names) = part? else { continue };
                    let names = names.into_iter().map(|it| it.map(|it| (it.index, it.name)));
                    self.names = names.collect::<Result<_, _>>()?;
                }
            }
            KnownCustom::Linking(parts) => {
                for part in parts {
                    let Linking::SymbolTable(symbols) = part? else { continue };
                    self.symbols = symbols.into_iter().collect::<Result<_, _>>()?;
                }
            }
            KnownCustom::Reloc(section) => {
                let entries = section.entries().into_iter().collect::<Result<_, _>>()?;
                match title {
                    "reloc.CODE" => self.in_code = entries,
                    "reloc.DATA" => self.in_data = entries,
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn function(&self, index: u32) -> Item<'a> {
        Item::Function(self.names.get(&index).copied().unwrap_or_default())
    }

    /// `None` for what has neither code nor bytes in the file, such as data that starts as zeros.
    fn item(&self, symbol: &SymbolInfo) -> Option<Item<'a>> {
        match *symbol {
            SymbolInfo::Func { index, .. } => Some(self.function(index)),
            SymbolInfo::Data { symbol: Some(place), .. } => {
                let start =
                    self.segments.get(place.index as usize)?.address + place.offset as usize;
                Some(Item::Datum(start..start + place.size as usize))
            }
            _ => None,
        }
    }

    fn reference(&self, relocation: &RelocationEntry) -> Option<Reference<'a>> {
        // Its index is that of a type, where the others have a symbol's.
        if relocation.ty == RelocationType::TypeIndexLeb {
            return None;
        }
        let to = self.item(&self.symbols[relocation.index as usize])?;
        Some(Reference { to, is_call: relocation.ty == RelocationType::FunctionIndexLeb })
    }

    /// Where a relocation of the data section lies in memory.
    fn address(&self, relocation: &RelocationEntry) -> usize {
        let offset = relocation.offset as usize;
        let segment = &self.segments[self.segments.partition_point(|it| it.offset <= offset) - 1];
        segment.address + offset - segment.offset
    }
}

fn address(segment: &DataKind) -> Result<usize> {
    if let DataKind::Active { offset_expr, .. } = segment
        && let Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
    {
        return Ok(value.try_into()?);
    }
    Err(failure("a data segment has no fixed address"))
}

fn failure<E: From<std::io::Error>>(message: &str) -> E {
    std::io::Error::other(message).into()
}
