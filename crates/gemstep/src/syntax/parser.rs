//! Runs the grammar over a script, and turns what it matches into tokens.
//!
//! Invariant: a script is parsed a few lines at a time, so the grammar's memory does not grow with
//! the file.

use dslc_diagnostics::{Diagnostic, Diagnostics};
use dslc_grammars::gemstep::script::{Grammar, Rule};
use pest::Parser as _;
use pest::error::InputLocation;
use pest::iterators::Pair;

use super::assembler::Assembler;
use super::codes::{BAD_EXPRESSION, TOO_LARGE};
use super::expression::{Builder, Refusal};
use super::mistakes::{self, app_misreads};
use super::origin::{Excerpt, Origin};
use super::tree::{Comment, Expression, Statement, Token, TokenKind};
use super::values::{self, Read};
use crate::limits::{MAX_LINE_BYTES, MAX_TOKENS};

/// About how much text goes to the grammar at once. Its tokens should stay in the processor's cache.
const BATCH_BYTES: usize = 4096;

/// Reads the scripts of one file, which share its limits and its list of faults.
#[derive(Default)]
pub(crate) struct Parser {
    script: Assembler,
    /// Whether a fault, such as a limit, has put the file past reading.
    pub refused: bool,
    /// Where the line being read starts in its batch.
    line_start: usize,
}

impl Parser {
    pub fn script(&mut self, text: &str, origin: &Origin) -> Vec<Statement> {
        let mut rest = Excerpt::whole(text, origin).trim(is_blank);
        if let Some(fault) = mistakes::bare_returns(Excerpt::whole(text, origin)) {
            self.refuse(fault);
        }
        while !rest.text.is_empty() && !self.refused {
            let from = rest.text.ceil_char_boundary(BATCH_BYTES);
            let end = rest.text[from..].find('\n').map_or(rest.text.len(), |at| from + at + 1);
            if let Err(fault) = self.lines(rest.part(0, end)) {
                self.refuse(*fault);
            }
            rest = rest.part(end, rest.text.len());
        }
        if self.refused { Vec::new() } else { self.script.finish() }
    }

    pub fn faults(&mut self) -> &mut Diagnostics {
        &mut self.script.faults
    }

    pub fn into_faults(self) -> Diagnostics {
        self.script.faults
    }

    /// Reports a fault after which nothing more is read.
    pub fn refuse(&mut self, fault: Diagnostic) {
        self.script.faults.push(fault);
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
        self.line_start = 0;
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
        if self.script.count > MAX_TOKENS {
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
                self.script.end_line();
                self.line_start = start + at + 1;
            }
        }
    }

    #[inline]
    fn take(&mut self, pair: Pair<Rule>, lines: Excerpt, start: usize, end: usize) -> Read<()> {
        let (rule, own) = (pair.as_rule(), lines.part(start, end));
        let is_first = self.script.line.indent.is_none();
        let ends_line = || lines.text[end..].bytes().next().is_none_or(|next| next == b'\n');
        if rule == Rule::odd_spaces && (is_first || ends_line()) {
            return Ok(());
        }
        self.script.line.indent.get_or_insert(start - self.line_start);
        let kind = match rule {
            Rule::words => {
                self.words(own);
                return Ok(());
            }
            Rule::comment => {
                self.comment(own);
                return Ok(());
            }
            Rule::open => return self.script.open_block(own.span()),
            Rule::close => {
                self.script.close_block(own.span(), is_first);
                return Ok(());
            }
            Rule::directive if is_first => {
                self.script.close_all(Some(own.span()));
                TokenKind::Directive
            }
            _ => self.value(pair, lines, own)?,
        };
        self.script.push(kind, own.span());
        Ok(())
    }

    #[inline]
    fn words(&mut self, run: Excerpt) {
        let mut start = 0;
        for bytes in run.text.as_bytes().split(|&byte| byte == b' ') {
            let word = run.part(start, start + bytes.len());
            let kind = values::word(word).unwrap_or_else(|fault| self.script.invalid(*fault));
            self.script.push(kind, word.span());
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
                    self.script.faults.push(fault.fix(own.place(0, 1), "0."));
                }
                values::number(own)
            }
            Rule::expression | Rule::unparsed_expression => {
                if lines.text[end..].starts_with(|next| !is_blank(next)) {
                    let what = "skips the character that follows `}}`";
                    self.script.faults.push(app_misreads(
                        own.span(),
                        what,
                        "put a space after the braces",
                    ));
                }
                return self.expression(pair, lines, own);
            }
            Rule::program => Ok(TokenKind::Program(enclosed(own).text.into())),
            Rule::signed => self.signed(pair, lines, own)?,
            Rule::unclosed if !self.script.line.has_fault => Err(mistakes::unclosed(own).into()),
            _ if !self.script.line.has_fault => Err(mistakes::stray(lines, start, end).into()),
            _ => Ok(TokenKind::Invalid),
        };
        Ok(read.unwrap_or_else(|fault| self.script.invalid(*fault)))
    }

    /// Fails at a limit, and otherwise gives the token or its fault.
    fn signed(&mut self, pair: Pair<Rule>, lines: Excerpt, own: Excerpt) -> Read<Read<TokenKind>> {
        let end = pair.as_span().end();
        let mut parts = pair.into_inner();
        let (signs, inner) = parts.next().zip(parts.next()).expect("the grammar gives both parts");
        let (signs, place) = (signs.as_str(), inner.as_span());
        if values::reserved(place.as_str()).is_some() && signs.contains(['!', '-', '~']) {
            let what = format!("changes what `{}` means in every later line", place.as_str());
            self.script.faults.push(app_misreads(
                own.span(),
                &what,
                "write the value that is meant",
            ));
        }
        let token = self.value(inner, lines, lines.part(place.start(), place.end()))?;
        Ok(values::signed(signs, token, &lines.text[place.end()..end], own.span()))
    }

    fn expression(&mut self, pair: Pair<Rule>, lines: Excerpt, own: Excerpt) -> Read<TokenKind> {
        let inside = enclosed(own);
        let mut tree = None;
        if pair.as_rule() == Rule::unparsed_expression {
            self.script
                .faults
                .push_with(&BAD_EXPRESSION, || mistakes::expression(inside, own.span()));
        } else if let Some(fault) = mistakes::lookalike_in_expression(inside) {
            self.script.faults.push(fault);
        } else {
            let mut builder = Builder::new(lines);
            match builder.inside(pair) {
                Ok((built, _)) => tree = Some(built),
                Err(Refusal::TooDeep) => return Err(mistakes::deep_expression(own.span()).into()),
                Err(Refusal::HugeNumber(span)) => {
                    self.script.faults.push(BAD_EXPRESSION.at(span, "this number is too large"));
                }
            }
            self.script.count += builder.nodes;
        }
        if inside.text.contains("}}") {
            let what = "ends this expression at the `}}` inside its quotes";
            self.script.faults.push(app_misreads(
                own.span(),
                what,
                "write the text as `'}' + '}'`",
            ));
        }
        Ok(TokenKind::Expression(Box::new(Expression { text: inside.text.into(), tree })))
    }

    fn comment(&mut self, own: Excerpt) {
        let own = own.trim(is_blank);
        if self.script.line.opened_block && own.text.contains("]]") {
            let what = "takes the `]]` in this comment for the end of the block";
            self.script.faults.push(app_misreads(
                own.span(),
                what,
                "move the comment to the next line",
            ));
        }
        self.script.line.comment = Some(Comment { text: own.text[2..].into(), span: own.span() });
    }

    /// Whether only spaces lie between a word of this statement and the end of `before`.
    fn follows_word(&self, before: &str) -> bool {
        let is_word =
            |token: &Token| matches!(token.kind, TokenKind::Word(_) | TokenKind::ObjRef(_));
        self.script.current().last().is_some_and(is_word)
            && !before.trim_end_matches(values::is_space).ends_with(['-', '+', '!', '~', '('])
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
