//! Gathers tokens into statements, and statements into blocks.
//!
//! Invariant: open blocks are kept in a list, not on the stack, and every block that is opened ends
//! up in the tree, closed or not.

use dslc_diagnostics::{Diagnostic, Span};

use super::{Line, Parser, Read};
use crate::limits::MAX_BLOCK_DEPTH;
use crate::syntax::codes::{STRAY_CLOSE, TOO_DEEP, UNCLOSED_BLOCK};
use crate::syntax::mistakes::app_misreads;
use crate::syntax::{Statement, Token, TokenKind};

pub(super) struct OpenBlock {
    brackets: Span,
    indent: usize,
    first_statement: usize,
    first_token: usize,
    /// An inner block whose `]]` is indented less than its `[[`, and so was perhaps meant for this one.
    suspect: Option<Span>,
}

impl<'a> Parser<'a> {
    /// Ends the script, and is ready for another.
    pub(super) fn finish(&mut self) -> &'a [Statement<'a>] {
        self.close_all(None);
        self.arena.tail(&mut self.statements, 0)
    }

    /// The tokens of the statement being read.
    pub(super) fn current(&self) -> &[Token<'a>] {
        &self.tokens[self.open.last().map_or(0, |block| block.first_token)..]
    }

    fn current_span(&self) -> Option<Span> {
        Some(self.current().first()?.span.to(self.current().last()?.span))
    }

    pub(super) fn end_line(&mut self) {
        if self.line.opened_block
            && let Some(span) = self.current_span()
        {
            let what = "drops a statement that shares its line with the `[[` before it";
            let warning = app_misreads(span, what, "start a new line after `[[`");
            self.faults.push(self.with_line_break(warning, None, span, 2));
        }
        if self.line.indent.is_none() {
            self.statements.push(Statement::default());
        } else {
            self.end_statement();
        }
        self.count += 1;
        self.line = Line::default();
    }

    fn end_statement(&mut self) {
        let first = self.tokens.len() - self.current().len();
        if first < self.tokens.len() || self.line.comment.is_some() {
            let tokens = self.arena.tail(&mut self.tokens, first);
            self.statements.push(Statement { tokens, comment: self.line.comment.take() });
        }
    }

    pub(super) fn open_block(&mut self, brackets: Span) -> Read<()> {
        if self.open.len() == MAX_BLOCK_DEPTH {
            let fault = TOO_DEEP.at(brackets, "blocks are nested too deeply here");
            return Err(fault
                .help(format!("the limit is {MAX_BLOCK_DEPTH}; is a `]]` missing?"))
                .into());
        }
        self.line.opened_block = true;
        self.open.push(OpenBlock {
            brackets,
            indent: self.line.indent.unwrap_or_default(),
            first_statement: self.statements.len(),
            first_token: self.tokens.len(),
            suspect: None,
        });
        Ok(())
    }

    pub(super) fn close_block(&mut self, brackets: Span, starts_line: bool) {
        if self.open.is_empty() {
            let fault = STRAY_CLOSE.at(brackets, "this `]]` has no block to close");
            let help = "delete it, or end the line that starts the block with `[[`";
            let kind = self.invalid(|| fault.help(help));
            self.push(Token { kind, span: brackets });
            return;
        }
        if !starts_line && !self.line.has_fault {
            let span = self.current_span().map_or(brackets, |statement| statement.to(brackets));
            let what = "drops a statement that shares its line with the `]]` after it";
            let warning = app_misreads(span, what, "put each `]]` at the start of a line");
            self.faults.push(self.with_line_break(warning, self.current_span(), brackets, 0));
        }
        let indent = self.line.indent.unwrap_or_default();
        if let [.., outer, inner] = self.open.as_mut_slice() {
            let is_outdented = starts_line && indent < inner.indent;
            outer.suspect =
                outer.suspect.or(inner.suspect).or(is_outdented.then_some(inner.brackets));
        }
        self.finish_block(Some(brackets));
    }

    /// Offers a line break between `before`, or else the innermost `[[`, and `after`. The new line is
    /// so much `deeper` than that block's first.
    fn with_line_break(
        &self,
        warning: Diagnostic,
        before: Option<Span>,
        after: Span,
        deeper: usize,
    ) -> Diagnostic {
        let Some(block) = self.open.last() else { return warning };
        let start = before.or(self.line.opened_block.then_some(block.brackets));
        let gap = Span { start: start.map_or(after.start, |span| span.end), end: after.start };
        // Indentation means nothing, so a vast one need not be copied.
        let indent = block.indent.min(2 * MAX_BLOCK_DEPTH) + deeper;
        warning.safe_fix(gap, format!("\n{}", " ".repeat(indent)))
    }

    /// Ends the innermost block, at its `]]` or else with its last statement.
    fn finish_block(&mut self, close: Option<Span>) {
        self.end_statement();
        self.line.opened_block = false;
        let Some(block) = self.open.pop() else { return };
        let statements = self.arena.tail(&mut self.statements, block.first_statement);
        let end = close.or_else(|| statements.iter().rev().find_map(Statement::span));
        let span = block.brackets.to(end.unwrap_or(block.brackets));
        self.push(Token { kind: TokenKind::Block(statements), span });
    }

    /// Ends any blocks that are still open at a directive, or at the end of the script.
    pub(super) fn close_all(&mut self, directive: Option<Span>) {
        while let Some(block) = self.open.last() {
            let mut fault = UNCLOSED_BLOCK
                .at(block.brackets, "this block is never closed")
                .help("end it with `]]` on a line of its own");
            if let Some(span) = block.suspect {
                fault =
                    fault.also(span, "by the indentation, this may be the one that lacks its `]]`");
            }
            if let Some(span) = directive {
                fault = fault.also(span, "it must end before this directive");
            }
            self.faults.push(fault);
            self.finish_block(None);
        }
        self.end_statement();
    }
}
