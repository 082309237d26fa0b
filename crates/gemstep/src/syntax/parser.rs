//! Runs the grammar over a script, and turns what it matches into tokens.
//!
//! Invariant: a script is parsed a few lines at a time, so the grammar's memory does not grow with
//! the file.

use dslc_diagnostics::{Diagnostic, Diagnostics};
use dslc_grammars::gemstep::script::{Grammar, Rule};
use pest::Parser as _;
use pest::error::InputLocation;

use super::arena::Arena;
use super::assembler::Assembler;
use super::codes::TOO_LARGE;
use super::marks::{Extent, Marks};
use super::mistakes::{self, app_misreads};
use super::origin::{Excerpt, Origin};
use super::plain::{self, Piece};
use super::tree::{Comment, Statement, TokenKind};
use super::values::{self, Read, is_blank};
use crate::limits::{MAX_LINE_BYTES, MAX_TOKENS};

/// About how much text goes to the grammar at once. Its tokens should stay in the processor's cache.
const BATCH_BYTES: usize = 4096;

/// Reads the scripts of one file, which share its limits and its list of faults.
pub(crate) struct Parser<'a> {
    script: Assembler<'a>,
    /// Whether a fault, such as a limit, has put the file past reading.
    pub refused: bool,
    /// Where the line being read starts in its batch.
    line_start: usize,
}

impl<'a> Parser<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        Self { script: Assembler::new(arena), refused: false, line_start: 0 }
    }

    pub fn script(&mut self, text: &'a str, origin: &Origin) -> &'a [Statement<'a>] {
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
        if self.refused { &[] } else { self.script.finish() }
    }

    pub fn arena(&self) -> &'a Arena {
        self.script.arena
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
    fn lines(&mut self, lines: Excerpt<'a, '_>) -> Read<()> {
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
        let marks = &mut Marks::new(parsed);
        marks.enter();
        let mut read = 0;
        while let Some(start) = marks.next_start() {
            self.plain(lines, (read, start))?;
            read = self.paired(lines, marks, start)?;
        }
        self.plain(lines, (read, lines.text.len()))?;
        if self.script.count > MAX_TOKENS {
            let fault = TOO_LARGE.at(lines.place(0, 0), "the scripts in this file are too long");
            let help = format!("the limit is {MAX_TOKENS} words, values and lines; split the file");
            return Err(fault.help(help).into());
        }
        Ok(())
    }

    /// Reads the text between two pairs.
    fn plain(&mut self, lines: Excerpt<'a, '_>, extent: Extent) -> Read<()> {
        for (piece, (start, end)) in plain::split(lines.text, extent) {
            match piece {
                Piece::BareWord => {
                    let word = lines.part(start, end);
                    self.begin(start);
                    self.script.push(values::bare_word(word.text), word.span());
                }
                Piece::LineBreak => {
                    self.script.end_line();
                    self.line_start = end;
                }
                Piece::Token(rule) => self.token(rule, lines, (start, end))?,
            }
        }
        Ok(())
    }

    /// Reads the match of `expression` or `token` that comes next, and gives its end.
    fn paired(
        &mut self,
        lines: Excerpt<'a, '_>,
        marks: &mut Marks<'a>,
        start: usize,
    ) -> Read<usize> {
        let (kind, end) = if marks.peek() == Some(Rule::expression) {
            self.script.expression(lines, marks).map(|(kind, (_, end))| (kind, end))?
        } else {
            marks.enter();
            match marks.peek().expect("the grammar says what each token is") {
                Rule::signed => (self.script.signed(lines, marks)?, marks.leave()),
                rule => return self.token(rule, lines, marks.leaf()).map(|()| marks.leave()),
            }
        };
        self.begin(start);
        self.script.push(kind, lines.place(start, end));
        Ok(end)
    }

    /// Notes that a token starts at `start`, and says whether it is the first on its line.
    #[inline]
    fn begin(&mut self, start: usize) -> bool {
        let is_first = self.script.line.indent.is_none();
        self.script.line.indent.get_or_insert(start - self.line_start);
        is_first
    }

    /// Reads a token with no matches inside it.
    #[inline]
    fn token(&mut self, rule: Rule, lines: Excerpt<'a, '_>, (start, end): Extent) -> Read<()> {
        let own = lines.part(start, end);
        let ends_line = || lines.text[end..].bytes().next().is_none_or(|next| next == b'\n');
        if rule == Rule::odd_spaces && (self.script.line.indent.is_none() || ends_line()) {
            return Ok(());
        }
        let is_first = self.begin(start);
        match rule {
            Rule::comment => self.comment(own),
            Rule::open => self.script.open_block(own.span())?,
            Rule::close => self.script.close_block(own.span(), is_first),
            Rule::directive if is_first => {
                self.script.close_all(Some(own.span()));
                self.script.push(TokenKind::Directive, own.span());
            }
            _ => {
                let kind = self.script.value(rule, lines, (start, end))?;
                self.script.push(kind, own.span());
            }
        }
        Ok(())
    }

    fn comment(&mut self, own: Excerpt<'a, '_>) {
        let own = own.trim(is_blank);
        if self.script.line.opened_block && own.text.contains("]]") {
            let what = "takes the `]]` in this comment for the end of the block";
            self.script.faults.push(app_misreads(
                own.span(),
                what,
                "move the comment to the next line",
            ));
        }
        self.script.line.comment = Some(Comment { text: &own.text[2..], span: own.span() });
    }
}
