//! Tests of the real `dslc` binary, one module per feature.

mod boilerplate_compile;
mod boilerplate_convert;
mod boilerplate_render;
mod boilerplate_run;
mod check;
mod docs;
mod explain;
mod fix;
mod fmt;
mod gcgame_corpus;
mod gcgame_generate;
mod gcgame_read;
mod gcgame_render;
mod gemstep_experiments;
mod gemstep_render;
mod gemstep_run;
mod gemstep_transpile;
mod lsp;
mod output;
mod sandbox;
mod shell;
