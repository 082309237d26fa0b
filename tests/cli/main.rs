//! Tests of the real `dslc` binary, one module per feature.

mod gcgame_render;
mod sandbox;
