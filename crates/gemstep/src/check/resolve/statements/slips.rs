//! Says what was probably meant by a line that does not start with a keyword, or by an else.

use dslc_diagnostics::{Diagnostic, Span, quoted};

use crate::check::checker::Checker;
use crate::check::codes::{BAD_STATEMENT, MISPLACED_BLOCK, UNKNOWN_KEYWORD};
use crate::check::meaning::Meaning;
use crate::check::word::Word;
use crate::syntax::{Statement, Token, TokenKind};
use crate::vocabulary::{Feature, Keyword, Method, Prop, PropMethod, Term};

const ELSE: &str = "an else has no word of its own: write `]] [[` on one line";

impl Checker<'_> {
    /// Reports a statement whose first token is no keyword.
    #[inline(never)]
    pub(super) fn no_keyword(&mut self, statement: &Statement) -> Option<Keyword> {
        let first = statement.tokens.first()?;
        let fault = match first.kind {
            TokenKind::Invalid | TokenKind::Directive => return None,
            TokenKind::Block(_) => {
                let brackets = Span { end: first.span.start + 2, ..first.span };
                let fault = MISPLACED_BLOCK.at(brackets, "this block belongs to no statement");
                self.joined(
                    fault.help("for an else, join this line to the one above: `]] [[`"),
                    statement,
                )
            }
            TokenKind::Word(text) => {
                let word = Word { text, span: first.span };
                let message = format!("{} is not a keyword", quoted(text));
                let fault = UNKNOWN_KEYWORD.at(word.span, &message);
                let instead = |meant: Keyword| {
                    fault
                        .clone()
                        .help(format!("did you mean `{}`?", meant.name()))
                        .fix(word.span, meant.name())
                };
                match text {
                    "ifTest" | "ifProg" => instead(Keyword::IfExpr),
                    "popProp" => instead(Keyword::PropPop),
                    "pushProp" => instead(Keyword::PropPush),
                    "else" => self.joined(fault.help(ELSE), statement),
                    _ if let Some(start) = self.missing_start(statement) => {
                        self.offer(word, |_| Meaning::all::<Keyword>());
                        self.started(fault, statement, &start)
                    }
                    _ => {
                        let help = "most statements start with `prop`, `featProp`, `featCall`, `ifExpr`, `when` or `every`";
                        let keywords = |_: &_| Meaning::all::<Keyword>();
                        return self.unknown(word, &UNKNOWN_KEYWORD, keywords, |_| {
                            (message, help.to_owned())
                        });
                    }
                }
            }
            _ => {
                let fault = BAD_STATEMENT.at(first.span, "a statement must start with a keyword");
                match self.missing_start(statement) {
                    Some(start) => self.started(fault, statement, &start),
                    None => fault.help(
                        "to change a prop, start with `prop`. To leave a note, start with `//`",
                    ),
                }
            }
        };
        self.fault(fault)
    }

    /// What a line lacks at its start, if it goes on as a change, a comparison or a call does.
    fn missing_start(&self, statement: &Statement) -> Option<String> {
        let word = |index: usize| statement.tokens.get(index).and_then(Token::word);
        let is_feature = |name: &str| Feature::find(name).is_some();
        let (names_feature, name) = match statement.tokens[0].kind {
            TokenKind::Word(name) => (is_feature(name), name),
            TokenKind::ObjRef([_, second, ..]) => (is_feature(second.text), ""),
            _ => return None,
        };
        let Some(method) =
            (1..=1 + usize::from(names_feature)).find_map(|at| PropMethod::find(word(at)?))
        else {
            return (names_feature && Method::find(word(1)?).is_some())
                .then(|| "featCall".to_owned());
        };
        let is_plain_prop =
            self.table.find_own_prop(None, name).is_some() || Prop::find_in(None, name).is_some();
        let feature =
            Prop::find(name).and_then(|prop| prop.facts().feature).filter(|_| !is_plain_prop);
        Some(match (method.facts().compares, feature) {
            (false, Some(feature)) => format!("featProp {}", feature.name()),
            (true, Some(feature)) => format!("ifFeatProp {}", feature.name()),
            (false, None) => if names_feature { "featProp" } else { "prop" }.to_owned(),
            (true, None) => if names_feature { "ifFeatProp" } else { "ifProp" }.to_owned(),
        })
    }

    fn started(&self, fault: Diagnostic, statement: &Statement, start: &str) -> Diagnostic {
        let head = statement.tokens.iter().take_while(|token| token.block().is_none());
        let whole = head.fold(start.to_owned(), |line, token| format!("{line} {token}"));
        let first = statement.tokens[0];
        fault
            .help(format!("start the line with `{start}`: {}", quoted(&whole)))
            .fix(first.span, format!("{start} {first}"))
    }

    /// Offers to join a line that opens an else to the `]]` on the line before.
    fn joined(&self, fault: Diagnostic, statement: &Statement) -> Diagnostic {
        let file = &self.document.embedding;
        let block = statement.tokens.iter().take(2).find(|token| token.block().is_some());
        let start = file.line_break_before(statement.tokens[0].span);
        match block.zip(start.filter(|&start| file.text[..start].trim_end().ends_with("]]"))) {
            Some((block, start)) => fault.fix(Span::new(start, block.span.range().start), " "),
            None => fault,
        }
    }
}

/// The fault of `tokens[index]`, which follows a block and is none.
pub(super) fn after_block(tokens: &[Token], index: usize) -> Diagnostic {
    let token = &tokens[index];
    let fault = BAD_STATEMENT.at(token.span, "nothing but another block can follow `]]`");
    match (token.word(), tokens.get(index + 1)) {
        (Some("else"), Some(next)) if next.block().is_some() => {
            fault.help(ELSE).fix(Span { end: next.span.start, ..token.span }, "")
        }
        (Some("else"), _) => fault.help(format!("{ELSE}, and any further test inside that block")),
        _ => fault.help("start a new line"),
    }
}
