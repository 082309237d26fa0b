//! A file as it is written: a script's statements, or a project's JSON with its scripts parsed.
//!
//! Invariant: nothing is dropped or interpreted here, so the file can be written back.

pub(crate) mod codes;
mod escapes;
mod json;
mod mistakes;

use dslc_diagnostics::{Diagnostics, Source};

pub(crate) use escapes::write_script;
pub(crate) use json::{Json, Member, Value};

use crate::syntax::{Arena, Origin, Parser, Statement};

/// The syntax of one file.
pub(crate) enum File<'a> {
    Script(&'a [Statement<'a>]),
    Project(Json<'a>),
    /// A project whose JSON is broken, or a file that is past a limit.
    Unreadable,
}

impl<'a> File<'a> {
    pub fn parse(source: &'a Source, arena: &'a Arena) -> (Self, Diagnostics) {
        let mut parser = Parser::new(arena);
        let file = if is_project(source) {
            json::parse(&source.text, &mut parser).map_or(Self::Unreadable, Self::Project)
        } else {
            Self::Script(parser.script(&source.text, &Origin::default()))
        };
        (if parser.refused { Self::Unreadable } else { file }, parser.into_faults())
    }

    /// Calls `visit` on each script of the file, in order.
    pub fn for_each_script(&self, visit: &mut impl FnMut(&'a [Statement<'a>])) {
        match self {
            Self::Script(statements) => visit(statements),
            Self::Project(json) => json.for_each_script(visit),
            Self::Unreadable => {}
        }
    }
}

/// No script starts with a single brace, so a project is known even on stdin.
fn is_project(source: &Source) -> bool {
    let text = source.text.trim_start_matches('\u{feff}').trim_start();
    source.has_extension("gemprj") || (text.starts_with('{') && !text.starts_with("{{"))
}
