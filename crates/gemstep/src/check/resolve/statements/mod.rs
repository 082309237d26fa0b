//! Resolves a statement: finds its keyword, and hands it to the code for that.

mod blockless;
mod control;
mod debugging;
mod when;

use dslc_diagnostics::{Code, Span, quoted};

use crate::check::checker::Checker;
use crate::check::codes::{
    BAD_STATEMENT, MISPLACED_BLOCK, MISSING_FEATURE, NOT_IN_ROUNDS, UNKNOWN_BLUEPRINT,
    UNKNOWN_EVENT, UNKNOWN_FEATURE, UNKNOWN_KEYWORD, UNKNOWN_METHOD, UNKNOWN_PROP,
};
use crate::check::differences::Difference;
use crate::check::lower::BlockBuilder;
use crate::check::meaning::Meaning;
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
    pub fn arguments(&self) -> Vec<Argument<'d>> {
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
            self.keyword(first).filter(|&keyword| self.is_allowed(scope, keyword, first.span));
        let Some(keyword) = keyword.filter(|_| !statement.is_broken()) else {
            if matches!(
                keyword,
                Some(Keyword::ExprPush | Keyword::PropPush | Keyword::FeatPropPush)
            ) {
                out.push(Expr::UNSET, first.span);
            }
            self.check_blocks_alone(scope, blocks);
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
        for block in blocks.iter().filter_map(Token::block) {
            self.block(Scope { runner: None, is_unclear: true, ..scope }, block);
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

    fn keyword(&mut self, first: &'d Token) -> Option<Keyword> {
        let text = match &first.kind {
            TokenKind::Word(text) => *text,
            TokenKind::Invalid | TokenKind::Directive => return None,
            TokenKind::Block(_) => {
                let fault = MISPLACED_BLOCK.at(
                    Span { end: first.span.start + 2, ..first.span },
                    "this block belongs to no statement",
                );
                return self
                    .fault(fault.help("for an else, join this line to the one above: `]] [[`"));
            }
            _ => {
                let fault = BAD_STATEMENT.at(first.span, "a statement must start with a keyword");
                return self.fault(fault.help(
                    "to change a prop, start with `prop`. To leave a note, start with `//`",
                ));
            }
        };
        let word = Word { text, span: first.span };
        if let Some(keyword) = Keyword::find(text) {
            self.known(word, keyword.into());
            return Some(keyword);
        }
        let message = format!("{} is not a keyword", quoted(text));
        let meant = match text {
            "ifTest" | "ifProg" => Keyword::IfExpr,
            "popProp" => Keyword::PropPop,
            "pushProp" => Keyword::PropPush,
            "else" => {
                return self.fault(
                    UNKNOWN_KEYWORD.at(word.span, message).help("for an else, write `]] [[`"),
                );
            }
            _ => {
                let help = "most statements start with `prop`, `featProp`, `featCall`, `ifExpr`, `when` or `every`";
                return self.unknown(
                    word,
                    &UNKNOWN_KEYWORD,
                    |_| Meaning::all::<Keyword>(),
                    |_| (message, help.to_owned()),
                );
            }
        };
        let fault = UNKNOWN_KEYWORD
            .at(word.span, message)
            .help(format!("did you mean `{}`?", meant.name()));
        self.fault(fault.fix(word.span, meant.name()))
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
