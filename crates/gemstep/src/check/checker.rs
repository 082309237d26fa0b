//! The state of the first two passes, and the two outcomes of looking up a name.

use dslc_diagnostics::{Code, Diagnostic, Span, quoted};
use rustc_hash::{FxHashMap, FxHashSet};

use super::differences::Difference;
use super::hints::listed;
use super::lint::usage::{OlderWord, Usage};
use super::meaning::{Meaning, TestSignature};
use super::observer::Observer;
use super::reporter::Reporter;
use super::table::SymbolTable;
use super::word::Word;
use crate::document::{Document, Form};
use crate::program::{self, BlueprintId, ConditionId, Extras, Phase, Program};
use crate::vocabulary::Term;

pub struct Checker<'d> {
    pub document: &'d Document<'d>,
    pub table: SymbolTable<'d>,
    pub reporter: Reporter,
    pub observer: Observer,
    pub usage: Usage,
    /// The entry of the ConditionCache for each key.
    pub conditions: FxHashMap<String, ConditionId>,
    /// What the instance that is being checked adds to its blueprint.
    pub extras: Extras,
    /// Statements that leave their place, and the phase that they go to. `None` is DEFINE.
    pub hoisted: Vec<(Option<Phase>, program::Statement)>,
    /// The names that were reported as no blueprint's, so that their uses need not be.
    pub unknown_blueprints: FxHashSet<String>,
    /// The formula of an experiment that is being resolved, as far as it has been.
    pub formula: Option<program::Formula>,
}

impl<'d> Checker<'d> {
    pub fn new(document: &'d Document, tests: &'d [TestSignature], observer: Observer) -> Self {
        let (label, stage) = (document.label.clone(), document.stage.clone());
        Self {
            document,
            table: SymbolTable::new(Program { label, stage, ..Program::default() }, tests),
            reporter: Reporter::default(),
            observer,
            usage: Usage::default(),
            conditions: FxHashMap::default(),
            extras: Extras::default(),
            hoisted: Vec::new(),
            unknown_blueprints: FxHashSet::default(),
            formula: None,
        }
    }

    pub fn is_lone_script(&self) -> bool {
        self.document.form == Form::Script
    }

    /// Reports a fault, and gives `None` for the caller to pass on.
    pub fn fault<T>(&mut self, fault: Diagnostic) -> Option<T> {
        self.reporter.report(fault);
        None
    }

    /// Reports a warning, or a fault that the caller can work round.
    pub fn report(&mut self, fault: Diagnostic) {
        self.reporter.report(fault);
    }

    /// Notes a place where the GEM-STEP app differs, in a way whose wording names `subject`.
    pub fn differs_in(&mut self, difference: Difference, span: Span, subject: String) {
        self.reporter.differences.note(difference, span, subject);
    }

    /// The same, where the wording names nothing.
    pub fn differs(&mut self, difference: Difference, span: Span) {
        self.differs_in(difference, span, String::new());
    }

    /// The same, where the wording names a blueprint.
    pub fn differs_for(&mut self, difference: Difference, span: Span, blueprint: BlueprintId) {
        self.differs_in(difference, span, self.table.quoted(blueprint));
    }

    /// Records what a name means.
    pub fn known(&mut self, word: Word, meaning: Meaning) {
        if meaning.is_older(word.text) {
            self.usage.older_words.push(OlderWord { span: word.span, meaning });
        }
        self.observer.mention(word, meaning, &self.table);
    }

    /// Reports a name that means nothing here, and suggests the nearest of the `candidates`.
    /// `wording` gives the message and the hint.
    pub fn unknown<T>(
        &mut self,
        word: Word,
        code: &'static Code,
        candidates: impl Fn(&SymbolTable<'d>) -> Vec<Meaning>,
        wording: impl FnOnce(&SymbolTable<'d>) -> (String, String),
    ) -> Option<T> {
        self.offer(word, &candidates);
        let table = &self.table;
        self.reporter.report_with(code, word.span, || {
            let ((message, help), candidates) = (wording(table), candidates(table));
            let names = candidates.iter().map(|meaning| meaning.name(table));
            code.at(word.span, message).help(help).suggest(word.text, names)
        });
        None
    }

    /// Resolves a word that must be one of a fixed set. `what` is that set's name, with its article.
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

    /// Tells an editor what could stand in place of the word.
    pub fn offer(&mut self, word: Word, candidates: impl Fn(&SymbolTable<'d>) -> Vec<Meaning>) {
        self.observer.offer(word, &self.table, || candidates(&self.table));
    }
}
