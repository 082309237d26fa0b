//! The last pass: reports each word of an older dialect and each nested `when`, with the edit that
//! brings it up to date.
//!
//! Invariant: an edit is marked safe only if the file runs the same after it. Edits that are right
//! only together are offered as one.

mod calls;
mod comments;
mod frames;
mod globals;
mod nesting;
mod sizes;

use std::borrow::Cow;

use dslc_diagnostics::{Diagnostic, Span, quoted};

use super::codes::OLDER_SPELLING;
use super::lint::usage::{MaybeBlueprint, OlderWord, Usage};
use super::meaning::Meaning;
use super::reporter::Reporter;
use super::table::SymbolTable;
use crate::document::Document;
use crate::file::{Embedding, Splice};
use crate::syntax::{Statement, walk};
use crate::vocabulary::{Feature, Keyword, Term};
use frames::Frames;

/// A joint edit can be as long as its file. Its first word always offers it, and the others do until
/// their copies come to this.
const JOINT_BYTES: usize = 1 << 20;

pub fn report(document: &Document, table: &SymbolTable, usage: &Usage, reporter: &mut Reporter) {
    nesting::report(document, &usage.nested_whens, reporter);
    comments::offer_fixes(document, &mut reporter.differences);
    if usage.older_words.is_empty() {
        return;
    }
    let upgrader = Upgrader::new(document, table, usage);
    let joint = [upgrader.all_sizes(), upgrader.all_frames(), upgrader.all_global_props()];
    let joint: Vec<_> = joint.into_iter().flatten().collect();
    let mut room = JOINT_BYTES;
    for site in &upgrader.sites {
        let word = site.word.span;
        reporter.report_with(&OLDER_SPELLING, word, || {
            let own =
                joint.iter().find_map(|it| Some((it.words.binary_search(&word).ok()?, &it.edit)));
            let edit = match own {
                None => upgrader.edit(site),
                Some((index, edit)) => {
                    room = room.saturating_sub(edit.text.len());
                    (!document.is_damaged && (index == 0 || room > 0))
                        .then(|| Edit::Safe(edit.clone()))
                }
            };
            upgrader.warning(site, edit)
        });
    }
}

/// One safe edit for several older words, whose own edits are right only together.
struct Joint {
    /// The places of the words, in order.
    words: Vec<Span>,
    edit: Splice,
}

/// Every statement that has a token, in the order of the file.
struct Statements<'u>(Vec<&'u Statement<'u>>);

impl<'u> Statements<'u> {
    fn of(document: &'u Document) -> Self {
        let mut all: Vec<&Statement> = Vec::new();
        for script in document.scripts() {
            walk(script, &mut |statement| all.extend(statement.tokens.first().map(|_| statement)));
        }
        all.sort_by_key(|statement| statement.tokens[0].span);
        Self(all)
    }

    /// The statement of a word, which always comes before any block of that statement.
    fn index_at(&self, word: Span) -> Option<usize> {
        self.0
            .partition_point(|statement| statement.tokens[0].span.start <= word.start)
            .checked_sub(1)
    }
}

/// Whether an expression only reads the prop whose name is at `word` of `text`.
fn is_read(text: &str, word: Span) -> bool {
    text[word.range().end..].trim_start_matches(['\'', '"', '\\', ')', ' ']).starts_with(".value")
}

/// An older word, and the statement that it is in.
struct Site<'u> {
    word: OlderWord,
    statement: &'u Statement<'u>,
}

enum Edit {
    Safe(Splice),
    /// One that could change a run.
    Suggested(Splice),
}

struct Upgrader<'u> {
    document: &'u Document<'u>,
    file: &'u Embedding<'u>,
    table: &'u SymbolTable<'u>,
    usage: &'u Usage,
    /// In the order of the file.
    sites: Vec<Site<'u>>,
    frames: Frames<'u>,
    /// Whether a script needs the feature Global, for a call or a test.
    needs_global: bool,
}

impl<'u> Upgrader<'u> {
    fn new(document: &'u Document, table: &'u SymbolTable, usage: &'u Usage) -> Self {
        let statements = Statements::of(document);
        let mut words = usage.older_words.clone();
        words.sort_by_key(|word| word.span);
        words.dedup_by_key(|word| word.span);
        let site = |word: OlderWord| {
            Some(Site { word, statement: statements.0[statements.index_at(word.span)?] })
        };
        let sites: Vec<_> = words.into_iter().filter_map(site).collect();
        Self {
            document,
            file: &document.embedding,
            table,
            usage,
            frames: Frames::of(&usage.frames, &statements, document.embedding.text),
            needs_global: sites.iter().any(|site| {
                matches!(site.word.meaning, Meaning::Feature(Feature::Global))
                    && site.keyword() != Some(Keyword::AddFeature)
            }),
            sites,
        }
    }

    fn warning(&self, site: &Site, edit: Option<Edit>) -> Diagnostic {
        let (span, meaning) = (site.word.span, site.word.meaning);
        let name = meaning.name(self.table);
        let (message, instead) = match meaning {
            Meaning::OwnProp(..) => (
                format!("the GEM-STEP app no longer finds {} from a round script", quoted(name)),
                quoted(&format!("global.{name}")).into(),
            ),
            _ => (
                ["the GEM-STEP app no longer knows ", &quoted(&self.file.plain(span))].concat(),
                meaning.successor().map_or_else(|| quoted(name).into(), Cow::from),
            ),
        };
        let warning = OLDER_SPELLING.at(span, message);
        let help =
            |end| ["dslc still runs it. The app has ", &instead, " in its place", end].concat();
        match edit {
            Some(Edit::Safe(edit)) => warning
                .help(help(", which `dslc check --fix` puts in"))
                .safe_fix(edit.span, edit.text),
            Some(Edit::Suggested(edit)) => warning.help(help("")).fix(edit.span, edit.text),
            None => warning.help(help("")),
        }
    }

    fn edit(&self, site: &Site) -> Option<Edit> {
        match site.word.meaning {
            meaning if meaning.successor().is_none() => self.respell(site),
            _ if site.statement.is_broken() => None,
            Meaning::Keyword(Keyword::SetProp) => self.set_prop(site),
            Meaning::Feature(Feature::Global) => self.global_feature(site),
            _ if sizes::is_size(site) => self.size(site),
            Meaning::Method(method) if method.facts().feature == Feature::Global => {
                self.global_call(site, method)
            }
            Meaning::Method(method) => self.call(site, method),
            _ => None,
        }
    }

    /// Puts today's spelling of a word in place of the older one.
    fn respell(&self, site: &Site) -> Option<Edit> {
        let OlderWord { span, meaning } = site.word;
        let (old, name) = (&self.file.text[span.range()], meaning.name(self.table));
        let edit = Splice { span, text: name.to_owned() };
        match meaning {
            // The word is in quotes, with escapes.
            _ if old.contains(['\\', '\'', '"']) => None,
            Meaning::OwnProp(..) => self.global_in_round(site),
            Meaning::Feature(_) if self.usage.added_twice.contains(&span) => {
                Some(Edit::Safe(self.file.deletion(site.statement)?))
            }
            // The type is kept as text, which a script may compare.
            Meaning::MovementType(_) if self.usage.compares_movement_type => {
                Some(Edit::Suggested(edit))
            }
            _ => Some(Edit::Safe(edit)),
        }
    }

    /// `setProp name value` becomes `prop name setTo value`.
    fn set_prop(&self, site: &Site) -> Option<Edit> {
        let [keyword, name, _] = site.statement.tokens else { return None };
        let text = format!("prop {} setTo", self.file.plain(name.span));
        Some(Edit::Safe(Splice { span: keyword.span.to(name.span), text }))
    }

    /// The blueprint whose prop or method an older word is, if that is known before the run.
    fn owner(&self, site: &Site) -> MaybeBlueprint {
        self.usage.owners.get(&site.word.span).copied().flatten()
    }

    /// Puts `lines` before a statement, each indented as that is.
    fn lines_before(&self, statement: &Statement, lines: &[String]) -> Splice {
        let span = Span::point(statement.tokens[0].span.range().start);
        let line_break = format!("\n{}", self.file.indent(span));
        Splice { span, text: lines.join(&line_break) + &line_break }
    }

    /// Puts `lines` in place of a statement, each indented as that was.
    fn rewrite(
        &self,
        statement: &Statement,
        lines: impl IntoIterator<Item = String>,
    ) -> Option<Splice> {
        let span = statement.span()?;
        let join = |text: String, line: String| text + "\n" + &self.file.indent(span) + &line;
        Some(Splice { span, text: lines.into_iter().reduce(join).unwrap_or_default() })
    }
}

impl Site<'_> {
    fn keyword(&self) -> Option<Keyword> {
        self.statement.keyword().and_then(Keyword::find)
    }
}
