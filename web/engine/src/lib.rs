//! The glue between `pupitre::page` and the worker of `web/src/engine`.

#![forbid(unsafe_code)]

mod browser;

use std::cell::RefCell;

use pupitre::page;
use wasm_bindgen::prelude::wasm_bindgen;

use self::browser::{Worker, worker};

/// With it the core is smaller than with the usual one, and small objects cost no more.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Taken in one step, since each growth of the memory may start the browser's own collector.
const FIRST_HEAP: usize = 32 << 20;

thread_local! {
    static ENGINE: RefCell<page::Engine> = RefCell::new({
        std::panic::set_hook(Box::new(|panic| worker::log(&panic.to_string())));
        drop(std::hint::black_box(Vec::<u8>::with_capacity(FIRST_HEAP)));
        page::install(Worker);
        page::Engine::new(Worker)
    });
}

/// Does the worker's job. It has no parameter and no result so as to need no JavaScript around it,
/// which would keep it from being suspended.
#[wasm_bindgen]
pub fn work() {
    Worker::take_news();
    worker::reply(&ENGINE.with_borrow_mut(|engine| engine.work(&worker::job())));
}

#[wasm_bindgen(js_name = writeFile)]
pub fn write_file(path: &str, content: &[u8]) -> bool {
    ENGINE.with_borrow_mut(|engine| engine.write_file(path, content))
}

#[wasm_bindgen(js_name = removeFile)]
pub fn remove_file(path: &str) {
    ENGINE.with_borrow_mut(|engine| engine.remove_file(path));
}

#[wasm_bindgen(js_name = lendFile)]
pub fn lend_file(path: &str, content: Vec<u8>) {
    ENGINE.with_borrow_mut(|engine| engine.lend_file(path, content));
}

#[wasm_bindgen]
pub fn resize(columns: u16, rows: u16) {
    ENGINE.with_borrow_mut(|engine| engine.resize(columns, rows));
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Editing(page::Editing);

#[wasm_bindgen]
impl Editing {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = setVariables)]
    pub fn set_variables(&mut self, variables: &str) {
        self.0.set_variables(variables);
    }

    pub fn tints(&self, text: &str, cursor: Option<usize>) -> String {
        self.0.tints(text, cursor)
    }

    pub fn enter(&self, draft: &str) -> String {
        self.0.enter(draft)
    }

    pub fn paste(&self, draft: &str, text: &str) -> String {
        self.0.paste(draft, text)
    }

    pub fn hint(&self, draft: &str) -> Option<String> {
        self.0.hint(draft)
    }

    #[wasm_bindgen(js_name = indentAfter)]
    pub fn indent_after(&self, before: &str) -> usize {
        page::Editing::indent_after(before)
    }

    #[wasm_bindgen(js_name = indentOfClause)]
    pub fn indent_of_clause(&self, before: &str) -> Option<usize> {
        page::Editing::indent_of_clause(before)
    }

    #[wasm_bindgen(js_name = forHistory)]
    pub fn for_history(&self, entry: &str, latest: Option<String>) -> Option<String> {
        page::Editing::for_history(entry, latest.as_deref()).map(str::to_owned)
    }
}
