//! Resolves a statement: finds its keyword, and hands it to the code for that.

mod blockless;
mod control;
mod debugging;
mod slips;
mod when;

use dslc_diagnostics::{Code, Span, quoted};
use smallvec::SmallVec;

use crate::check::checker::Checker;
use crate::check::codes::{
    BAD_STATEMENT, MISSING_FEATURE, NOT_IN_ROUNDS, UNKNOWN_BLUEPRINT, UNKNOWN_EVENT,
    UNKNOWN_FEATURE, UNKNOWN_KEYWORD, UNKNOWN_METHOD, UNKNOWN_PROP,
};
use crate::check::differences::Difference;
use crate::check::lower::BlockBuilder;
use crate::check::resolve::calls::arguments::{Argument, Callee};
use crate::check::resolve::scope::{Owner, Scope};
use crate::check::word::Word;
use crate::program::{Block, Expr, Op};
use crate::syntax::{Statement, Token, TokenKind};
use crate::vocabulary::{Keyword, Parameter, Term};

/// A statement that is being read from left to right.
pub struct Line<'d> {
    pub statement: &'d Statement<'d>,
    pub keyword: Keyword,
    /// The tokens before the first block that have not been read.
    pub rest: &'d [Token<'d>],
    /// The tokens from the first block on.
    pub blocks: &'d [Token<'d>],
    /// The statement without its blocks.
    pub span: Span,
}

impl<'d> Line<'d> {
    pub fn arguments(&self) -> SmallVec<[Argument<'d>; 4]> {
        self.rest.iter().map(Argument::Token).collect()
    }

    pub fn usage(&self) -> String {
        self.callee(&[]).hint()
    }

    /// The statement, as something that takes arguments.
    pub fn callee(&self, parameters: &'static [Parameter]) -> Callee<'d> {
        let name = Word {
            text: self.statement.keyword().unwrap_or_default(),
            span: self.statement.tokens[0].span,
        };
        Callee { usage: Some(self.keyword), ..Callee::new(name, parameters) }
    }
}

impl<'d> Checker<'d> {
    pub fn block(&mut self, scope: Scope, statements: &'d [Statement]) -> Block {
        let (mut builder, mut block) = (BlockBuilder::default(), Block::new());
        statements.iter().for_each(|statement| self.statement(scope, statement, &mut builder));
        builder.finish_into(&mut block);
        block
    }

    pub fn statement(&mut self, scope: Scope, statement: &'d Statement, out: &mut BlockBuilder) {
        let Some((first, last)) = statement.tokens.first().zip(statement.tokens.last()) else {
            return;
        };
        let op = self.operation_of(scope, statement, out);
        if let Some((op, span)) = self.failure(statement, first.span.to(last.span)).or(op) {
            out.add(op, span);
        }
    }

    /// What stops a run that reaches a statement with an error. Errors in its blocks have been
    /// taken by their own statements by now.
    #[inline(never)]
    fn failure(&mut self, statement: &Statement, span: Span) -> Option<(Op, Span)> {
        let error = self.reporter.take_error_in(span)?;
        let stops = !is_skipped_by_app(statement.keyword().and_then(Keyword::find), error.code);
        stops.then(|| (Op::Fail(Box::new(error)), span))
    }

    fn operation_of(
        &mut self,
        scope: Scope,
        statement: &'d Statement,
        out: &mut BlockBuilder,
    ) -> Option<(Op, Span)> {
        let first = statement.tokens.first()?;
        let is_block =
            |token: &Token| matches!(token.kind, TokenKind::Block(_) | TokenKind::Program(_));
        let (head, blocks) = statement
            .tokens
            .split_at(statement.tokens.iter().position(is_block).unwrap_or(statement.tokens.len()));
        let keyword =
            self.keyword(statement).filter(|&keyword| self.is_allowed(scope, keyword, first.span));
        let Some(keyword) = keyword.filter(|_| !statement.is_broken()) else {
            match keyword {
                Some(Keyword::ExprPush | Keyword::PropPush | Keyword::FeatPropPush) => {
                    out.push(Expr::UNSET, first.span);
                }
                Some(Keyword::When) => self.check_broken_when(scope, statement, blocks),
                Some(
                    keyword @ (Keyword::IfExpr
                    | Keyword::IfProp
                    | Keyword::IfFeatProp
                    | Keyword::Every),
                ) => {
                    self.check_each_block(scope.inside(keyword.name()), blocks);
                }
                _ => self.check_blocks_alone(scope, blocks),
            }
            return None;
        };
        let span = first.span.to(head[head.len() - 1].span);
        let line = &mut Line { statement, keyword, rest: &head[1..], blocks, span };
        let op = match keyword {
            Keyword::IfExpr | Keyword::IfProp | Keyword::IfFeatProp => self.branch(scope, line),
            Keyword::Every => self.every(scope, line),
            Keyword::When => self.when(scope, line),
            Keyword::OnEvent => self.on_event(scope, line),
            Keyword::FeatCall => self.feature_call(scope, line),
            _ => self.blockless(scope, line, out),
        };
        Some((op?, span))
    }

    /// Checks the blocks of a statement that could not be understood.
    pub fn check_blocks_alone(&mut self, scope: Scope, blocks: &'d [Token]) {
        self.check_each_block(Scope { runner: None, is_unclear: true, ..scope }, blocks);
    }

    fn check_each_block(&mut self, scope: Scope, blocks: &'d [Token]) {
        for block in blocks.iter().filter_map(Token::block) {
            self.block(scope, block);
        }
    }

    /// Takes the next token, or says that `what` is missing.
    pub fn next(&mut self, line: &mut Line<'d>, what: &str) -> Option<&'d Token<'d>> {
        let missing = || {
            BAD_STATEMENT.at(line.span, format!("this statement needs {what}")).help(line.usage())
        };
        let Some((token, rest)) = line.rest.split_first() else { return self.fault(missing()) };
        line.rest = rest;
        Some(token)
    }

    /// Takes the next token, which must be a name.
    pub fn next_word(&mut self, line: &mut Line<'d>, what: &str) -> Option<Word<'d>> {
        let token = self.next(line, what)?;
        Word::of(token).or_else(|| {
            self.fault(
                BAD_STATEMENT.at(token.span, format!("this should be {what}")).help(line.usage()),
            )
        })
    }

    /// Notes a comment that the app would take for an argument that was left out.
    pub fn check_comment(&mut self, line: &Line, has_room: bool) {
        if let Some(comment) = line.statement.comment.as_ref().filter(|_| has_room) {
            self.differs(Difference::CommentForArgument, comment.span);
        }
    }

    fn keyword(&mut self, statement: &Statement) -> Option<Keyword> {
        let name = statement.tokens[0].name();
        let Some((name, keyword)) = name.and_then(|it| Some((it, Keyword::find(it.text)?))) else {
            return self.no_keyword(statement);
        };
        self.known(Word::from(&name), keyword.into());
        Some(keyword)
    }

    fn is_allowed(&mut self, scope: Scope, keyword: Keyword, span: Span) -> bool {
        if !keyword.is_hoisted() {
            return true;
        }
        match scope.owner {
            Owner::Instance(_) => {
                self.differs_in(Difference::InstanceDeclaration, span, quoted(keyword.name()))
            }
            Owner::Round => {
                let fault = NOT_IN_ROUNDS
                    .at(span, format!("a round script cannot have `{}`", keyword.name()));
                self.report(fault.help(
                    "move it to a blueprint. What belongs to no agent goes in one called `global`",
                ));
            }
            _ => {}
        }
        scope.owner != Owner::Round
    }
}

/// Whether the GEM-STEP app goes on past a statement that has this error.
fn is_skipped_by_app(keyword: Option<Keyword>, error: &Code) -> bool {
    let skipped: &[&Code] = match keyword {
        None => &[&UNKNOWN_KEYWORD],
        Some(Keyword::AddFeature) => &[&UNKNOWN_FEATURE],
        Some(Keyword::Prop) => &[&UNKNOWN_METHOD],
        Some(Keyword::FeatProp) => {
            &[&UNKNOWN_FEATURE, &MISSING_FEATURE, &UNKNOWN_PROP, &UNKNOWN_METHOD]
        }
        Some(Keyword::When) => &[&UNKNOWN_BLUEPRINT],
        Some(Keyword::OnEvent) => &[&UNKNOWN_EVENT],
        Some(_) => &[],
    };
    skipped.contains(&error)
}
