//! Runs the grammar over a script, a few lines at a time, and builds the tree from its pairs.
//!
//! Invariant: the grammar accepts every line, and only a limit ends the reading. After any other
//! fault there is still a token.

mod blocks;
mod expressions;
mod literals;
mod tokens;

use dslc_diagnostics::{Diagnostic, Diagnostics};
use dslc_grammars::gemstep::script::{Grammar, Rule};
use pest::Parser as _;

use super::arena::Arena;
use super::characters::{is_blank, is_line_end};
use super::codes::TOO_LARGE;
use super::mistakes::{self, app_misreads};
use super::origin::{Excerpt, Origin};
use super::statement::{Comment, Statement, Token, TokenKind};
use crate::limits::{MAX_LINE_BYTES, MAX_TOKENS};
use blocks::OpenBlock;
pub(super) use expressions::expression;

/// About how much text goes to the grammar at once, which bounds the memory of its pairs.
const BATCH_BYTES: usize = 4096;

type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// A value, or why the text has none. The box keeps the common case small.
type Read<T> = Result<T, Box<Diagnostic>>;

/// Reads the scripts of one file, which share its limits and its list of faults.
pub(crate) struct Parser<'a> {
    pub arena: &'a Arena,
    pub faults: Diagnostics,
    /// Whether a fault, such as a limit, has put the file past reading.
    pub refused: bool,
    /// The lines, tokens and parts of tokens in the file so far.
    count: usize,
    line: Line<'a>,
    /// The finished statements of the script and then of each open block.
    statements: Vec<Statement<'a>>,
    /// The tokens of each statement that waits for a block to close, and then of the current one.
    tokens: Vec<Token<'a>>,
    open: Vec<OpenBlock>,
}

/// What is known of the line being read.
#[derive(Default)]
struct Line<'a> {
    /// How far in its first token stands. `None` while it has none.
    indent: Option<usize>,
    opened_block: bool,
    has_fault: bool,
    comment: Option<Comment<'a>>,
}

impl<'a> Parser<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        Self {
            arena,
            faults: Diagnostics::new(),
            refused: false,
            count: 0,
            line: Line::default(),
            statements: Vec::new(),
            tokens: Vec::new(),
            open: Vec::new(),
        }
    }

    pub fn script(&mut self, text: &'a str, origin: &Origin) -> &'a [Statement<'a>] {
        if self.refused {
            return &[];
        }
        let script = Excerpt::whole(text, origin).trim(is_blank);
        match script.batches(BATCH_BYTES).try_for_each(|lines| self.lines(lines)) {
            Ok(()) => self.finish(),
            Err(fault) => {
                self.refuse(*fault);
                &[]
            }
        }
    }

    /// Reports a fault after which nothing more is read.
    pub fn refuse(&mut self, fault: Diagnostic) {
        self.faults.push(fault);
        self.refused = true;
    }

    /// Reads whole lines, or fails at a limit.
    fn lines(&mut self, lines: Excerpt<'a, '_>) -> Read<()> {
        let last = lines.text.rfind(is_line_end).map_or(0, |at| at + 1);
        if lines.text.len() - last > MAX_LINE_BYTES {
            let fault = TOO_LARGE.at(lines.place(last, last), "this line is too long");
            return Err(fault.help(format!("the limit is {MAX_LINE_BYTES} bytes")).into());
        }
        // The grammar accepts any text, so it fails only on a thread that has used up its stack.
        let pairs = Grammar::parse(Rule::script, lines.text)
            .map_err(|_| mistakes::too_deep(lines.place(0, 0)))?;
        for line in pairs.filter(|pair| pair.as_rule() == Rule::line) {
            line.into_inner().try_for_each(|token| self.token(token, lines))?;
            self.end_line();
        }
        if self.count > MAX_TOKENS {
            let fault = TOO_LARGE.at(lines.place(0, 0), "the scripts in this file are too long");
            let help = format!("the limit is {MAX_TOKENS} words, values and lines; split the file");
            return Err(fault.help(help).into());
        }
        Ok(())
    }

    fn token(&mut self, pair: Pair<'a>, lines: Excerpt<'a, '_>) -> Read<()> {
        let (rule, own) = (pair.as_rule(), lines.matched(&pair));
        let ends_line = || lines.after(own).chars().next().is_none_or(is_line_end);
        if rule == Rule::odd_spaces && ends_line() {
            return Ok(());
        }
        let starts_line = self.line.indent.is_none();
        let indent = || lines.before(own).rsplit(is_line_end).next().map_or(0, str::len);
        self.line.indent.get_or_insert_with(indent);
        match rule {
            Rule::comment => self.comment(own),
            Rule::open => self.open_block(own.span())?,
            Rule::close => self.close_block(own.span(), starts_line),
            Rule::directive => {
                self.close_all(Some(own.span()));
                self.push(Token { kind: TokenKind::Directive, span: own.span() });
            }
            Rule::signed => {
                let token = self.signed(pair, lines)?;
                self.push(token);
            }
            _ => {
                let kind = self.value(pair, lines)?;
                self.push(Token { kind, span: own.span() });
            }
        }
        Ok(())
    }

    fn comment(&mut self, own: Excerpt<'a, '_>) {
        let own = own.trim(is_blank);
        if self.line.opened_block && own.text.contains("]]") {
            let what = "takes the `]]` in this comment for the end of the block";
            self.faults.push(app_misreads(own.span(), what, "move the comment to the next line"));
        }
        self.line.comment = Some(Comment { text: &own.text[2..], span: own.span() });
    }

    fn push(&mut self, token: Token<'a>) {
        self.count += if let TokenKind::ObjRef(parts) = token.kind { parts.len() } else { 1 };
        self.tokens.push(token);
    }

    /// Reports the first error of a line. Any others mostly follow from it.
    fn invalid(&mut self, fault: impl FnOnce() -> Diagnostic) -> TokenKind<'a> {
        if !std::mem::replace(&mut self.line.has_fault, true) {
            self.faults.push(fault());
        }
        TokenKind::Invalid
    }
}
