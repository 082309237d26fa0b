//! The dslc libraries as WebAssembly. The modules in `js/` are its only callers.
//!
//! It has no rule of any language. Values cross as JSON text, and offsets as UTF-16 units.

mod boilerplate;
mod boundary;
mod file;
mod gcgame;
mod gemstep;
mod language;

/// It is quicker than the standard library's, which takes a twentieth of a short call.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
