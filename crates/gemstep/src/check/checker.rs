//! What the passes of the checker share, and the two ways in which a name is settled.

use std::collections::BTreeMap;

use dslc_diagnostics::editor::{Completion, Highlight};
use dslc_diagnostics::{Code, Diagnostic, Diagnostics, Severity, Span, quoted};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::codes::IGNORED;
use super::differences::{Difference, Differences};
use super::hints::listed;
use super::meaning::{Meaning, Mention, TestSignature};
use super::usage::Usage;
use crate::document::{Document, Form};
use crate::program::{
    self, BlueprintId, ConditionId, Extras, Features, Phase, Program, Symbol, Val,
};
use crate::syntax::{Literal, Name, Token, TokenKind};
use crate::vocabulary::Term;

/// How many names are searched for the one that was meant.
pub const MAX_CANDIDATES: usize = 1000;

pub struct Checker<'d> {
    pub document: &'d Document<'d>,
    pub tests: &'d [TestSignature],
    pub program: Program,
    pub diagnostics: Diagnostics,
    /// The errors that no statement has been charged with yet, by where they start.
    pub open_errors: BTreeMap<u32, Diagnostic>,
    pub differences: Differences,
    pub usage: Usage,
    pub observer: Observer,
    pub declared: IndexVec<BlueprintId, Declared>,
    /// A blueprint that declares each name of a prop, and where in its props.
    pub prop_owners: FxHashMap<Symbol, (BlueprintId, usize)>,
    pub conditions: FxHashMap<String, ConditionId>,
    /// The columns below this one are closed to blueprints, since any agent may use some of them.
    pub slot_floor: usize,
    /// What the instance that is being checked adds to its blueprint.
    pub extras: Extras,
    /// Statements that leave their place, and the phase that they go to. `None` is DEFINE.
    pub hoisted: Vec<(Option<Phase>, program::Statement)>,
    /// Whether the statement that is being checked can be skipped if it is wrong, as it is in the
    /// app. Its errors are then warnings.
    pub is_lenient: bool,
    /// The formula of an experiment that is being resolved, as far as it has been.
    pub formula: Option<program::Formula>,
}

/// What the checker knows of a blueprint, beyond what the model holds.
#[derive(Default)]
pub struct Declared {
    /// The name on its `# BLUEPRINT` line.
    pub span: Option<Span>,
    /// Whether a lone script names it without defining it. It then has whatever is used on it.
    pub is_trusted: bool,
    /// Where each prop is declared. `None` if it is taken on trust, so that its type is unknown.
    pub prop_spans: Vec<Option<Span>>,
    /// The features that only some instances add.
    pub instance_features: Features,
    /// How many columns it uses.
    pub slots: usize,
}

/// What an editor wants to learn from a check.
#[derive(Default)]
pub struct Observer {
    /// Every name that was resolved, if they are wanted.
    pub highlights: Option<Vec<Highlight>>,
    pub cursor: Option<usize>,
    /// The known names at the cursor.
    pub mentions: Vec<Mention>,
    /// What could stand in place of an unknown name at the cursor.
    pub candidates: Vec<Completion>,
}

impl Observer {
    pub fn at(cursor: usize) -> Self {
        Self { cursor: Some(cursor), ..Self::default() }
    }

    fn is_at(&self, word: Word) -> bool {
        self.cursor.is_some_and(|cursor| word.span.touches(cursor))
    }
}

/// A name, bare or quoted.
#[derive(Clone, Copy, Debug)]
pub struct Word<'d> {
    pub text: &'d str,
    pub span: Span,
}

impl<'d> Word<'d> {
    pub fn of(token: &'d Token) -> Option<Self> {
        match &token.kind {
            TokenKind::Word(text) => Some(Self { text, span: token.span }),
            TokenKind::Literal(Literal::String(text)) => Some(Self::in_quotes(text, token.span)),
            _ => None,
        }
    }

    /// The name within its quotes, which in a project may each have a backslash.
    pub fn in_quotes(text: &'d str, span: Span) -> Self {
        let quote = match span.range().len().saturating_sub(text.len()) {
            4 if !text.contains(['"', '\'', '\\'])
                && !text.contains(char::is_control)
                && text.is_ascii() =>
            {
                2
            }
            2 => 1,
            _ => 0,
        };
        Self { text, span: Span { start: span.start + quote, end: span.end - quote } }
    }
}

impl<'d> From<&Name<'d>> for Word<'d> {
    fn from(name: &Name<'d>) -> Self {
        Self { text: name.text, span: name.span }
    }
}

impl<'d> Checker<'d> {
    pub fn new(document: &'d Document, tests: &'d [TestSignature], observer: Observer) -> Self {
        Self {
            document,
            tests,
            program: Program {
                label: document.label.clone(),
                stage: document.stage.clone(),
                ..Program::default()
            },
            diagnostics: Diagnostics::new(),
            open_errors: BTreeMap::new(),
            differences: Differences::default(),
            usage: Usage::default(),
            observer,
            declared: IndexVec::new(),
            prop_owners: FxHashMap::default(),
            conditions: FxHashMap::default(),
            slot_floor: 0,
            extras: Extras::default(),
            hoisted: Vec::new(),
            is_lenient: false,
            formula: None,
        }
    }

    pub fn is_lone_script(&self) -> bool {
        self.document.form == Form::Script
    }

    /// Reports a fault, and gives `None` for the caller to pass on.
    pub fn fault<T>(&mut self, fault: Diagnostic) -> Option<T> {
        let fault = self.softened(fault);
        self.keep_open(&fault);
        self.diagnostics.push(fault);
        None
    }

    /// Reports a warning, or a fault that the caller can work round.
    pub fn report(&mut self, fault: Diagnostic) {
        self.fault::<()>(fault);
    }

    /// Settles a name that means something.
    pub fn known(&mut self, word: Word, meaning: Meaning) {
        if let Some(instead) = meaning.modern_form(word.text) {
            self.differences.note(Difference::OlderSpelling, word.span, || {
                format!("`{}` (now {instead})", word.text)
            });
        }
        if let Some(highlights) = &mut self.observer.highlights {
            highlights.push(Highlight { span: word.span, role: meaning.role() });
        }
        if self.observer.is_at(word) {
            let definition = match meaning {
                Meaning::Blueprint(id) => self.declared[id].span,
                Meaning::OwnProp(id, index) => self.declared[id].prop_spans[index],
                _ => None,
            };
            let help = meaning.hover(&self.program, self.tests);
            let mention = Mention { span: word.span, role: meaning.role(), help, definition };
            self.observer.mentions.push(mention);
        }
    }

    /// Settles a name that means nothing here, and suggests the nearest of those that would.
    pub fn unknown<T>(
        &mut self,
        word: Word,
        code: &'static Code,
        candidates: impl Fn(&Self) -> Vec<Meaning>,
        fault: impl FnOnce(&Self) -> (String, String),
    ) -> Option<T> {
        self.offer(word, &candidates);
        let mut diagnostics = std::mem::take(&mut self.diagnostics);
        let reported = if self.is_softened(code) { &IGNORED } else { code };
        let mut kept = reported.at(word.span, "this statement has an error");
        diagnostics.push_with(reported, || {
            let ((message, help), candidates) = (fault(self), candidates(self));
            let names = candidates.iter().map(|meaning| meaning.name(&self.program, self.tests));
            kept = self.softened(code.at(word.span, message).help(help).suggest(word.text, names));
            kept.clone()
        });
        self.diagnostics = diagnostics;
        self.keep_open(&kept);
        None
    }

    /// Settles a word that must be one of a fixed set. `what` is that set's name, with its article.
    pub fn term<T: Term + Into<Meaning>>(
        &mut self,
        word: Word,
        code: &'static Code,
        what: &str,
    ) -> Option<T> {
        let Some(term) = T::find(word.text) else {
            return self.unknown(
                word,
                code,
                |_| Meaning::all::<T>(),
                |_| {
                    let usable =
                        T::ALL.iter().copied().filter(|term| !term.name().starts_with('_'));
                    (format!("{} is not {what}", quoted(word.text)), listed("use one of", usable))
                },
            );
        };
        self.known(word, term.into());
        Some(term)
    }

    /// Tells an editor what could stand in place of the word, if its cursor is there.
    pub fn offer(&mut self, word: Word, candidates: impl Fn(&Self) -> Vec<Meaning>) {
        if self.observer.is_at(word) {
            let offered = candidates(self).into_iter().filter(|meaning| !meaning.is_retired());
            self.observer.candidates =
                offered.map(|meaning| meaning.completion(&self.program, self.tests)).collect();
        }
    }

    pub fn text(&mut self, text: &str) -> Val {
        Val::symbol(self.program.symbols.intern(text))
    }

    pub fn literal(&mut self, literal: &Literal) -> Val {
        match literal {
            Literal::Null => Val::NULL,
            Literal::Boolean(boolean) => (*boolean).into(),
            Literal::Number(number) => (*number).into(),
            Literal::String(text) => self.text(text),
        }
    }

    /// A blueprint's name, for a message.
    pub fn quoted(&self, blueprint: BlueprintId) -> String {
        match blueprint {
            BlueprintId::REFEREE => "a round script".to_owned(),
            _ => quoted(self.program.blueprint_name(blueprint)),
        }
    }

    fn keep_open(&mut self, fault: &Diagnostic) {
        if fault.severity() == Severity::Error {
            let start = fault.span().unwrap_or_default().start;
            self.open_errors.entry(start).or_insert_with(|| fault.clone());
        }
    }

    fn is_softened(&self, code: &Code) -> bool {
        self.is_lenient && code.severity == Severity::Error
    }

    fn softened(&self, fault: Diagnostic) -> Diagnostic {
        if !self.is_softened(fault.code) {
            return fault;
        }
        Diagnostic { code: &IGNORED, message: fault.message + ", so this line is skipped", ..fault }
    }
}
