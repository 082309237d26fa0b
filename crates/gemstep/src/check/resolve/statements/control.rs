//! Resolves the statements that decide whether a block runs: `ifExpr`, `ifProp`, `every` and
//! `onEvent`.

use std::ops::RangeInclusive;

use dslc_diagnostics::editor::Role;
use dslc_diagnostics::{Span, closest, quoted};

use crate::check::checker::Checker;
use crate::check::codes::{BAD_STATEMENT, IGNORED, MISPLACED_BLOCK, NEVER_RUNS, UNKNOWN_EVENT};
use crate::check::differences::Difference;
use crate::check::meaning::Meaning;
use crate::check::resolve::calls::arguments::Argument;
use crate::check::resolve::scope::{Owner, Scope};
use crate::check::resolve::statements::{Line, slips};
use crate::check::word::Word;
use crate::program::{Block, Branch, Every, Expr, Op, Phase};
use crate::syntax::TokenKind;
use crate::vocabulary::{Count, Event, Keyword, Member, Parameter, Takes, Term};

const RUN_AT_START: Meaning =
    Meaning::Fixed("runAtStart", Role::Constant, "Runs the block on the first visit too.");
const RUN_AFTER: Meaning =
    Meaning::Fixed("runAfter", Role::Constant, "Waits before the first run, as is the default.");

impl<'d> Checker<'d> {
    /// Resolves the blocks of a statement, and checks that there are so many.
    pub fn blocks(
        &mut self,
        scope: Scope,
        line: &Line<'d>,
        wanted: RangeInclusive<usize>,
    ) -> Vec<Block> {
        self.check_blocks(line, &wanted);
        let mut blocks = Vec::new();
        for statements in line.blocks.iter().filter_map(|token| token.block()) {
            blocks.push(self.block(scope, statements));
        }
        blocks.resize_with(*wanted.end(), Block::new);
        blocks
    }

    pub fn branch(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<Op> {
        let test = match line.keyword {
            Keyword::IfExpr => self.condition_or_value(scope, line),
            _ => self.comparison(scope, line),
        };
        self.check_comment(line, line.blocks.len() == 1);
        let [then, otherwise] =
            self.blocks(scope.inside(line.keyword.name()), line, 1..=2).try_into().ok()?;
        Some(Op::If(Box::new(Branch { test: test?, then, otherwise })))
    }

    /// The expression of `ifExpr` or `exprPush`.
    #[inline(never)]
    pub fn condition_or_value(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<Expr> {
        let token = self.next(line, "an expression")?;
        let TokenKind::Expression(expression) = &token.kind else {
            let span = line.rest.last().map_or(token.span, |last| token.span.to(last.span));
            return self.fault(
                BAD_STATEMENT
                    .at(span, "an expression needs `{{` and `}}` around it")
                    .help(line.usage()),
            );
        };
        self.finish(scope, line);
        self.operand(scope, expression.tree?, 0)
    }

    pub fn every(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<Op> {
        let timing = self.timing(scope, line);
        let body = self.blocks(scope.inside(line.keyword.name()), line, 1..=1).pop()?;
        let ((seconds, at_start), counter) = (timing?, self.table.new_slot(scope.runner));
        if scope.is_setup {
            self.warn_of_every_in_setup(line, at_start);
        }
        Some(Op::Every(Box::new(Every { counter, seconds, at_start, body })))
    }

    /// A handler belongs to the script that it stands in, whatever blocks are around it.
    pub fn on_event(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<Op> {
        let event = self
            .next_word(line, "the name of an event")
            .and_then(|word| self.term(word, &UNKNOWN_EVENT, "an event"));
        self.finish(scope, line);
        let own = Scope { is_setup: false, ..Scope::of(scope.owner).inside(line.keyword.name()) };
        let (body, event) = (self.blocks(own, line, 1..=1).pop()?, event?);
        if let Owner::Blueprint(blueprint) = scope.owner {
            self.usage.handlers.push((blueprint, line.span));
        }
        if event == Event::RoundStop
            && !self.is_lone_script()
            && !self.document.stage.rounds_can_loop
        {
            self.differs(Difference::LastRoundStop, line.span);
        }
        self.hoisted
            .extend(body.into_iter().map(|statement| (Some(Phase::Handler(event)), statement)));
        None
    }

    #[inline(never)]
    fn warn_of_every_in_setup(&mut self, line: &Line, at_start: bool) {
        let what = if at_start { "runs once and never again" } else { "never runs" };
        let message = format!("this block {what}, since an agent comes here only as it is made");
        let help = "`every` counts visits, so it belongs below `# PROGRAM UPDATE`";
        self.report(NEVER_RUNS.at(line.span, message).help(help));
    }

    #[inline(never)]
    fn check_blocks(&mut self, line: &Line, wanted: &RangeInclusive<usize>) {
        let opening = |span: Span| Span { end: span.start + 2, ..span };
        let fault = line.blocks.iter().enumerate().find_map(|(index, token)| match &token.kind {
            TokenKind::Block(_) | TokenKind::Program(_) if index == *wanted.end() => {
                let message = if index == 0 {
                    "this statement takes no block"
                } else {
                    "this is one block too many"
                };
                Some(MISPLACED_BLOCK.at(opening(token.span), message).help(line.usage()))
            }
            TokenKind::Block(_) => None,
            TokenKind::Program(_) => {
                Some(MISPLACED_BLOCK.at(token.span, "a block cannot be on one line").help(
                    "end this line with `[[`, and put the statements and `]]` on the lines below",
                ))
            }
            _ => Some(slips::after_block(line.blocks, index)),
        });
        let missing = || {
            MISPLACED_BLOCK
                .at(line.span, "this statement needs a block")
                .help("end the line with `[[`, and close the block with `]]`")
        };
        if let Some(fault) = fault.or_else(|| (line.blocks.len() < *wanted.start()).then(missing)) {
            self.report(fault);
        }
    }

    /// The test of `ifProp` or `ifFeatProp`.
    #[inline(never)]
    fn comparison(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<Expr> {
        let is_own = line.keyword == Keyword::IfProp;
        let first = line.rest.first();
        let found = self.named_prop(scope, line)?;
        if let Some(first) = first.filter(|first| {
            !is_own && !matches!(&first.kind, TokenKind::ObjRef(parts) if parts.len() == 3)
        }) {
            self.differs(Difference::ShortFeatureProp, first.span);
        }
        let (name, method) = self.next_method(line, &found, Some(true))?;
        let is_computed_in_app =
            is_own && line.rest.iter().all(|token| matches!(token.kind, TokenKind::ObjRef(_)));
        let mut arguments = self.prop_arguments(
            scope,
            &found,
            (name, method),
            &line.arguments(),
            is_computed_in_app,
        )?;
        Some(match method.operator().filter(|_| !method.takes_label()) {
            Some(op) => Expr::binary(op, self.read(found), arguments.pop()?),
            None => Expr::Member(
                Member::Value,
                Box::new([self.prop_call(scope, found, method, arguments), Expr::UNSET]),
            ),
        })
    }

    /// The seconds of an `every`, and whether it runs at the start.
    #[inline(never)]
    fn timing(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<(Expr, bool)> {
        const SECONDS: &[Parameter] =
            &[Parameter { name: "seconds", takes: Takes::Number, count: Count::One }];
        let seconds = self.next(line, "a number of seconds")?;
        let seconds =
            self.arguments(scope, &line.callee(SECONDS), &[Argument::Token(seconds)])?.pop()?;
        if line.rest.is_empty() {
            line.statement
                .comment
                .iter()
                .for_each(|it| self.differs(Difference::CommentForBlock, it.span));
            return Some((seconds, false));
        }
        let option = self.next(line, "`runAtStart`")?;
        self.finish(scope, line);
        let word = Word::of(option);
        match word {
            Some(word) if word.text == "runAtStart" => self.known(word, RUN_AT_START),
            Some(word) if word.text == "runAfter" => self.known(word, RUN_AFTER),
            _ => self.pass_over_option(line, option.span, word),
        }
        Some((seconds, word.is_some_and(|word| word.text == "runAtStart")))
    }

    /// The app takes any other word after the seconds as it takes none.
    fn pass_over_option(&mut self, line: &Line, span: Span, word: Option<Word>) {
        word.into_iter().for_each(|word| self.offer(word, |_| vec![RUN_AT_START, RUN_AFTER]));
        let what = word.map_or("this".to_owned(), |word| quoted(word.text));
        let warning =
            IGNORED.at(span, format!("{what} is not an option of `every`, so it is ignored"));
        let with_space = Span { start: line.statement.tokens[1].span.end, ..span };
        self.report(match word.and_then(|word| closest(word.text, ["runAtStart"])) {
            Some(meant) => warning
                .help("remove it, or write `runAtStart` to run the block on the first visit too")
                .fix(span, meant),
            None => warning.help("remove it: the number is in seconds").safe_fix(with_space, ""),
        });
    }
}
