//! A file as it is written: a script's statements, or a project's JSON with its scripts parsed.
//!
//! Invariant: nothing is dropped or interpreted here, so the file can be written back.

pub(crate) mod codes;
mod embedding;
mod escapes;
mod json;
mod limits;
mod mistakes;
mod splice;

use dslc_diagnostics::{Diagnostics, Outcome, Source};

pub(crate) use embedding::Embedding;
pub(crate) use escapes::{Quotes, origin, plain_text, unescaped, with_line_feeds};
pub(crate) use json::{Json, Member, Value};
pub(crate) use splice::Splice;

use codes::BAD_JSON;

use crate::syntax::codes::BAD_EXPRESSION;
use crate::syntax::{Arena, Origin, Parser, Statement};

/// The syntax of one file.
pub(crate) enum File<'a> {
    Script(&'a [Statement<'a>]),
    Project(Json<'a>),
    Bundle(Json<'a>),
    /// A project whose JSON is broken, or a file that is past a limit or in a Markdown fence.
    Unreadable,
}

impl<'a> File<'a> {
    pub fn parse(source: &'a Source, arena: &'a Arena) -> (Self, Diagnostics) {
        let mut parser = Parser::new(arena);
        let file = if let Some(fault) = mistakes::fence(&source.text) {
            parser.refuse(fault);
            Self::Unreadable
        } else if is_project(source) {
            json::parse(&source.text, &mut parser, true)
        } else {
            Self::Script(parser.script(&source.text, &Origin::default()))
        };
        if !parser.faults.is_empty() {
            Embedding::of(&source.text, &file).adapt_fixes(&mut parser.faults);
        }
        (if parser.refused { Self::Unreadable } else { file }, parser.faults)
    }

    /// The file, unless a fault leaves a token in doubt. An expression that does not parse is still
    /// a token.
    pub fn with_sound_tokens(source: &'a Source, arena: &'a Arena) -> Outcome<Self> {
        let (file, mut faults) = Self::parse(source, arena);
        faults.retain(|code| *code != BAD_EXPRESSION);
        faults.finish(file).map_err(|faults| faults.with_source(source))
    }

    /// Calls `visit` on each script of the file, in order.
    pub fn for_each_script(&self, visit: &mut impl FnMut(&'a [Statement<'a>])) {
        match self {
            Self::Script(statements) => visit(statements),
            Self::Project(project) => project.for_each(&mut |json| {
                if let Value::Script(statements) = json.value {
                    visit(statements);
                }
            }),
            Self::Bundle(_) | Self::Unreadable => {}
        }
    }
}

/// A project's JSON, with its scripts left as text, so that no fault in them is in the way.
pub(crate) fn parse_json<'a>(text: &'a str, arena: &'a Arena) -> Result<Json<'a>, Diagnostics> {
    let mut parser = Parser::new(arena);
    match json::parse(text, &mut parser, false) {
        File::Project(root) if matches!(root.value, Value::Object(_)) => return Ok(root),
        File::Unreadable => {}
        _ => parser.faults.push(BAD_JSON.unplaced("this file is not a project")),
    }
    Err(parser.faults)
}

/// No script starts with a single brace, so a project or bundle is known even on stdin.
fn is_project(source: &Source) -> bool {
    let text = source.text.trim_start_matches('\u{feff}').trim_start();
    ["gemprj", "json"].iter().any(|extension| source.has_extension(extension))
        || (text.starts_with('{') && !text.starts_with("{{"))
}
