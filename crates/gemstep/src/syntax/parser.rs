//! Gathers the grammar's tokens into statements and blocks.
//!
//! Invariant: a script is parsed a few lines at a time, and open blocks are kept in a list, so
//! neither the grammar's memory nor the stack grows with the file.

use dslc_diagnostics::{Diagnostic, Diagnostics, Span};
use dslc_grammars::gemstep::script::{Grammar, Rule};
use pest::Parser as _;
use pest::error::InputLocation;
use pest::iterators::Pair;

use super::codes::{BAD_EXPRESSION, STRAY_CLOSE, TOO_DEEP, TOO_LARGE, UNCLOSED_BLOCK};
use super::expression::{Builder, Refusal};
use super::mistakes::{self, app_misreads};
use super::origin::{Excerpt, Origin};
use super::tree::{Comment, Expression, Statement, Token, TokenKind};
use super::values::{self, Read};
use crate::limits::{MAX_BLOCK_DEPTH, MAX_LINE_BYTES, MAX_TOKENS};

/// About how much text goes to the grammar at once. Its tokens should stay in the processor's cache.
const BATCH_BYTES: usize = 4096;

/// Reads the scripts of one file, which share its limits and its list of faults.
#[derive(Default)]
pub(crate) struct Parser {
    pub faults: Diagnostics,
    /// Whether a fault, such as a limit, has put the file past reading.
    pub refused: bool,
    tokens_read: usize,
    /// The finished statements of the script and then of each open block.
    statements: Vec<Statement>,
    /// The tokens of each statement that waits for a block to close, and then of the current one.
    tokens: Vec<Token>,
    open: Vec<OpenBlock>,
    line: Line,
}

struct OpenBlock {
    brackets: Span,
    indent: usize,
    first_statement: usize,
    first_token: usize,
    /// An inner block whose `]]` is indented less than its `[[`, and so was perhaps meant for this one.
    suspect: Option<Span>,
}

/// What is known of the line being read.
#[derive(Default)]
struct Line {
    start: usize,
    /// Where its first token stands, from `start`.
    indent: Option<usize>,
    opened_block: bool,
    has_fault: bool,
    comment: Option<Comment>,
}

impl Parser {
    pub fn script(&mut self, text: &str, origin: &Origin) -> Vec<Statement> {
        let mut rest = Excerpt::whole(text, origin).trim(is_blank);
        if let Some(fault) = mistakes::bare_returns(Excerpt::whole(text, origin)) {
            self.refuse(fault);
        }
        self.statements.reserve(rest.text.len().min(BATCH_BYTES) / 32);
        while !rest.text.is_empty() && !self.refused {
            let from = rest.text.ceil_char_boundary(BATCH_BYTES);
            let end = rest.text[from..].find('\n').map_or(rest.text.len(), |at| from + at + 1);
            if let Err(fault) = self.lines(rest.part(0, end)) {
                self.refuse(*fault);
            }
            rest = rest.part(end, rest.text.len());
        }
        if self.refused {
            return Vec::new();
        }
        self.end_line(0);
        self.close_all(None);
        let mut statements = std::mem::take(&mut self.statements);
        statements.shrink_to_fit();
        statements
    }

    /// Reports a fault after which nothing more is read.
    pub fn refuse(&mut self, fault: Diagnostic) {
        self.faults.push(fault);
        self.refused = true;
    }

    /// Reads whole lines, or fails at a limit.
    fn lines(&mut self, lines: Excerpt) -> Read<()> {
        if lines.text.len() > MAX_LINE_BYTES {
            let start = lines.text.trim_end_matches('\n').rfind('\n').map_or(0, |at| at + 1);
            if lines.text.len() - start > MAX_LINE_BYTES {
                let fault = TOO_LARGE.at(lines.place(start, start), "this line is too long");
                return Err(fault.help(format!("the limit is {MAX_LINE_BYTES} bytes")).into());
            }
        }
        // The grammar accepts any text, so it fails only when an expression uses up its stack.
        let parsed = Grammar::parse(Rule::lines, lines.text).map_err(|error| {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            mistakes::deep_expression(lines.place(at, at))
        })?;
        self.line.start = 0;
        let mut read = 0;
        for pairs in parsed.map(Pair::into_inner) {
            for pair in pairs {
                let span = pair.as_span();
                self.gap(lines, read, span.start());
                self.take(pair, lines, span.start(), span.end())?;
                read = span.end();
            }
        }
        self.gap(lines, read, lines.text.len());
        if self.tokens_read > MAX_TOKENS {
            let fault = TOO_LARGE.at(lines.place(0, 0), "the scripts in this file are too long");
            let help = format!("the limit is {MAX_TOKENS} words, values and lines; split the file");
            return Err(fault.help(help).into());
        }
        Ok(())
    }

    /// Passes over the white space between two tokens.
    #[inline]
    fn gap(&mut self, lines: Excerpt, start: usize, end: usize) {
        for (at, &byte) in lines.text.as_bytes()[start..end].iter().enumerate() {
            if byte == b'\n' {
                self.end_line(start + at + 1);
            }
        }
    }

    #[inline]
    fn take(&mut self, pair: Pair<Rule>, lines: Excerpt, start: usize, end: usize) -> Read<()> {
        let (rule, own) = (pair.as_rule(), lines.part(start, end));
        let is_first = self.line.indent.is_none();
        let ends_line = || lines.text[end..].bytes().next().is_none_or(|next| next == b'\n');
        if rule == Rule::odd_spaces && (is_first || ends_line()) {
            return Ok(());
        }
        self.line.indent.get_or_insert(start - self.line.start);
        let kind = match rule {
            Rule::words => {
                self.words(own);
                return Ok(());
            }
            Rule::comment => {
                self.comment(own);
                return Ok(());
            }
            Rule::open => return self.open_block(own.span()),
            Rule::close => {
                self.close_block(own.span(), is_first);
                return Ok(());
            }
            Rule::directive if is_first => {
                self.close_all(Some(own.span()));
                TokenKind::Directive
            }
            _ => self.value(pair, lines, own)?,
        };
        self.tokens.push(Token { kind, span: own.span() });
        Ok(())
    }

    #[inline]
    fn words(&mut self, run: Excerpt) {
        let mut start = 0;
        for bytes in run.text.as_bytes().split(|&byte| byte == b' ') {
            let word = run.part(start, start + bytes.len());
            let kind = values::word(word).unwrap_or_else(|fault| self.invalid(*fault));
            if let TokenKind::ObjRef(parts) = &kind {
                self.tokens_read += parts.len();
            }
            self.tokens.push(Token { kind, span: word.span() });
            start += bytes.len() + 1;
        }
    }

    /// Reads a token that stands for itself. A fault in it is reported, unless it is a limit.
    #[inline]
    fn value(&mut self, pair: Pair<Rule>, lines: Excerpt, own: Excerpt) -> Read<TokenKind> {
        let (start, end) = (pair.as_span().start(), pair.as_span().end());
        let read = match pair.as_rule() {
            Rule::word => values::word(own),
            Rule::string => Ok(TokenKind::Literal(values::string(own.text))),
            Rule::number => {
                if own.text.starts_with('.') && self.follows_word(&lines.text[..start]) {
                    let what = "takes this number for part of the word before it";
                    let fault = app_misreads(own.span(), what, "put a `0` before the dot");
                    self.faults.push(fault.fix(own.place(0, 1), "0."));
                }
                values::number(own)
            }
            Rule::expression | Rule::unparsed_expression => {
                if lines.text[end..].starts_with(|next| !is_blank(next)) {
                    let what = "skips the character that follows `}}`";
                    self.faults.push(app_misreads(
                        own.span(),
                        what,
                        "put a space after the braces",
                    ));
                }
                return self.expression(pair, lines, own);
            }
            Rule::program => Ok(TokenKind::Program(enclosed(own).text.into())),
            Rule::signed => self.signed(pair, lines, own)?,
            Rule::unclosed if !self.line.has_fault => Err(mistakes::unclosed(own).into()),
            _ if !self.line.has_fault => Err(mistakes::stray(lines, start, end).into()),
            _ => Ok(TokenKind::Invalid),
        };
        Ok(read.unwrap_or_else(|fault| self.invalid(*fault)))
    }

    /// Fails at a limit, and otherwise gives the token or its fault.
    fn signed(&mut self, pair: Pair<Rule>, lines: Excerpt, own: Excerpt) -> Read<Read<TokenKind>> {
        let end = pair.as_span().end();
        let mut parts = pair.into_inner();
        let (signs, inner) = parts.next().zip(parts.next()).expect("the grammar gives both parts");
        let (signs, place) = (signs.as_str(), inner.as_span());
        if values::reserved(place.as_str()).is_some() && signs.contains(['!', '-', '~']) {
            let what = format!("changes what `{}` means in every later line", place.as_str());
            self.faults.push(app_misreads(own.span(), &what, "write the value that is meant"));
        }
        let token = self.value(inner, lines, lines.part(place.start(), place.end()))?;
        Ok(values::signed(signs, token, &lines.text[place.end()..end], own.span()))
    }

    fn expression(&mut self, pair: Pair<Rule>, lines: Excerpt, own: Excerpt) -> Read<TokenKind> {
        let inside = enclosed(own);
        let mut tree = None;
        if pair.as_rule() == Rule::unparsed_expression {
            self.faults.push_with(&BAD_EXPRESSION, || mistakes::expression(inside, own.span()));
        } else if let Some(fault) = mistakes::lookalike_in_expression(inside) {
            self.faults.push(fault);
        } else {
            let mut builder = Builder::new(lines);
            match builder.inside(pair) {
                Ok((built, _)) => tree = Some(built),
                Err(Refusal::TooDeep) => return Err(mistakes::deep_expression(own.span()).into()),
                Err(Refusal::HugeNumber(span)) => {
                    self.faults.push(BAD_EXPRESSION.at(span, "this number is too large"));
                }
            }
            self.tokens_read += builder.nodes;
        }
        if inside.text.contains('}') && inside.text.contains("}}") {
            let what = "ends this expression at the `}}` inside its quotes";
            self.faults.push(app_misreads(own.span(), what, "write the text as `'}' + '}'`"));
        }
        Ok(TokenKind::Expression(Box::new(Expression { text: inside.text.into(), tree })))
    }

    fn comment(&mut self, own: Excerpt) {
        let own = own.trim(is_blank);
        if self.line.opened_block && own.text.contains("]]") {
            let what = "takes the `]]` in this comment for the end of the block";
            self.faults.push(app_misreads(own.span(), what, "move the comment to the next line"));
        }
        self.line.comment = Some(Comment { text: own.text[2..].into(), span: own.span() });
    }

    /// Whether only spaces lie between a word of this statement and the end of `before`.
    fn follows_word(&self, before: &str) -> bool {
        let is_word =
            |token: &Token| matches!(token.kind, TokenKind::Word(_) | TokenKind::ObjRef(_));
        self.current().last().is_some_and(is_word)
            && !before.trim_end_matches(values::is_space).ends_with(['-', '+', '!', '~', '('])
    }

    /// The tokens of the statement being read.
    fn current(&self) -> &[Token] {
        &self.tokens[self.open.last().map_or(0, |block| block.first_token)..]
    }

    fn current_span(&self) -> Option<Span> {
        Some(self.current().first()?.span.to(self.current().last()?.span))
    }

    /// Reports the first error of a line. Any others are mostly its echoes.
    #[cold]
    fn invalid(&mut self, fault: Diagnostic) -> TokenKind {
        if !std::mem::replace(&mut self.line.has_fault, true) {
            self.faults.push(fault);
        }
        TokenKind::Invalid
    }

    #[inline]
    fn end_line(&mut self, next_start: usize) {
        if self.line.opened_block
            && let Some(span) = self.current_span()
        {
            let what = "drops a statement that shares its line with the `[[` before it";
            self.faults.push(app_misreads(span, what, "start a new line after `[[`"));
        }
        if self.line.indent.is_none() {
            self.statements.push(Statement::default());
        } else {
            self.end_statement();
        }
        self.tokens_read += 1;
        self.line = Line { start: next_start, ..Line::default() };
    }

    #[inline]
    fn end_statement(&mut self) {
        let first = self.tokens.len() - self.current().len();
        if first < self.tokens.len() || self.line.comment.is_some() {
            let tokens = self.tokens.split_off(first);
            self.tokens_read += tokens.len();
            self.statements.push(Statement { tokens, comment: self.line.comment.take() });
        }
    }

    fn open_block(&mut self, brackets: Span) -> Read<()> {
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

    fn close_block(&mut self, brackets: Span, starts_line: bool) {
        if self.open.is_empty() {
            let fault = STRAY_CLOSE.at(brackets, "this `]]` has no block to close");
            let kind = self
                .invalid(fault.help("delete it, or end the line that starts the block with `[[`"));
            self.tokens.push(Token { kind, span: brackets });
            return;
        }
        if !starts_line && !self.line.has_fault {
            let span = self.current_span().map_or(brackets, |statement| statement.to(brackets));
            let what = "drops a statement that shares its line with the `]]` after it";
            self.faults.push(app_misreads(span, what, "put each `]]` at the start of a line"));
        }
        let indent = self.line.indent.unwrap_or_default();
        if let [.., outer, inner] = self.open.as_mut_slice() {
            let is_outdented = starts_line && indent < inner.indent;
            outer.suspect =
                outer.suspect.or(inner.suspect).or(is_outdented.then_some(inner.brackets));
        }
        self.finish_block(Some(brackets));
    }

    /// Ends the innermost block, at its `]]` or else with its last statement.
    fn finish_block(&mut self, close: Option<Span>) {
        self.end_statement();
        self.line.opened_block = false;
        let Some(block) = self.open.pop() else { return };
        let statements = self.statements.split_off(block.first_statement);
        let end = close.or_else(|| statements.iter().rev().find_map(Statement::span));
        let span = block.brackets.to(end.unwrap_or(block.brackets));
        self.tokens.push(Token { kind: TokenKind::Block(statements), span });
    }

    /// Ends any blocks that are still open at a directive, or at the end of the script.
    fn close_all(&mut self, directive: Option<Span>) {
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

/// White space of any kind, as it is trimmed from the ends of a line.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// What lies between double brackets or braces.
fn enclosed(token: Excerpt) -> Excerpt {
    token.part(2, token.text.len() - 2).trim(values::is_space)
}
