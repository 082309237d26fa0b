//! Reads the tokens that stand for a value, and reports what is wrong with them.
//!
//! Invariant: only a limit ends the reading. After any other fault there is still a token.

use dslc_grammars::gemstep::script::Rule;

use super::assembler::Assembler;
use super::codes::BAD_EXPRESSION;
use super::expr::Expr;
use super::expression::{Builder, Refusal};
use super::marks::{Extent, Marks};
use super::mistakes::{self, app_misreads};
use super::origin::Excerpt;
use super::tree::{Expression, Token, TokenKind};
use super::values::{self, Read, is_blank};

impl<'a> Assembler<'a> {
    /// Reads a token with no matches inside it.
    #[inline]
    pub fn value(
        &mut self,
        rule: Rule,
        lines: Excerpt<'a, '_>,
        (start, end): Extent,
    ) -> Read<TokenKind<'a>> {
        let (own, arena) = (lines.part(start, end), self.arena);
        let read = match rule {
            Rule::word => values::word(own, arena),
            Rule::string => Ok(TokenKind::Literal(values::string(own.text, arena))),
            Rule::number => {
                if own.text.starts_with('.') && self.follows_word(&lines.text[..start]) {
                    let what = "takes this number for part of the word before it";
                    let fault = app_misreads(own.span(), what, "put a `0` before the dot");
                    self.faults.push(fault.fix(own.place(0, 1), "0."));
                }
                values::number(own)
            }
            Rule::unparsed_expression => return self.braces(lines, (start, end), None),
            Rule::program => Ok(TokenKind::Program(enclosed(own).text)),
            Rule::unclosed if !self.line.has_fault => Err(mistakes::unclosed(own).into()),
            _ if !self.line.has_fault => Err(mistakes::stray(lines, start, end).into()),
            _ => Ok(TokenKind::Invalid),
        };
        Ok(read.unwrap_or_else(|fault| self.invalid(*fault)))
    }

    /// Reads the match of `signed` that comes next.
    pub fn signed(&mut self, lines: Excerpt<'a, '_>, marks: &mut Marks<'a>) -> Read<TokenKind<'a>> {
        marks.enter();
        let (start, signs_end) = marks.leaf();
        let signs = &lines.text[start..signs_end];
        let (token, inner) = match marks.peek().expect("the grammar puts a token after signs") {
            Rule::expression => self.expression(lines, marks)?,
            rule => {
                let inner = marks.leaf();
                (self.value(rule, lines, inner)?, inner)
            }
        };
        let end = marks.leave();
        let (span, text) = (lines.place(start, end), &lines.text[inner.0..inner.1]);
        if values::reserved(text).is_some() && signs.contains(['!', '-', '~']) {
            let what = format!("changes what `{text}` means in every later line");
            self.faults.push(app_misreads(span, &what, "write the value that is meant"));
        }
        let read = values::signed(signs, token, &lines.text[inner.1..end], span);
        Ok(read.unwrap_or_else(|fault| self.invalid(*fault)))
    }

    /// Reads the match of `expression` that comes next.
    pub fn expression(
        &mut self,
        lines: Excerpt<'a, '_>,
        marks: &mut Marks<'a>,
    ) -> Read<(TokenKind<'a>, Extent)> {
        let start = marks.enter();
        let mut builder = Builder::new(lines, marks, self.arena);
        let built = (builder.expr().map(|(tree, _)| tree), builder.nodes);
        let extent = (start, marks.abandon(Rule::expression));
        Ok((self.braces(lines, extent, Some(built))?, extent))
    }

    /// The token for a pair of braces. `built` is their tree and its size, if the grammar found one.
    fn braces(
        &mut self,
        lines: Excerpt<'a, '_>,
        (start, end): Extent,
        built: Option<(Result<&'a Expr<'a>, Refusal>, usize)>,
    ) -> Read<TokenKind<'a>> {
        let (faults, own) = (&mut self.faults, lines.part(start, end));
        if lines.text[end..].starts_with(|next| !is_blank(next)) {
            let what = "skips the character that follows `}}`";
            faults.push(app_misreads(own.span(), what, "put a space after the braces"));
        }
        let (inside, mut tree) = (enclosed(own), None);
        match built {
            None => faults.push_with(&BAD_EXPRESSION, || mistakes::expression(inside, own.span())),
            Some(_) if let Some(fault) = mistakes::lookalike_in_expression(inside) => {
                faults.push(fault)
            }
            Some((built, nodes)) => {
                self.count += nodes;
                match built {
                    Ok(built) => tree = Some(built),
                    Err(Refusal::TooDeep) => {
                        return Err(mistakes::deep_expression(own.span()).into());
                    }
                    Err(Refusal::HugeNumber(span)) => {
                        faults.push(BAD_EXPRESSION.at(span, "this number is too large"));
                    }
                }
            }
        }
        if inside.text.as_bytes().contains(&b'}') && inside.text.contains("}}") {
            let what = "ends this expression at the `}}` inside its quotes";
            faults.push(app_misreads(own.span(), what, "write the text as `'}' + '}'`"));
        }
        Ok(TokenKind::Expression(self.arena.one(Expression { text: inside.text, tree })))
    }

    /// Whether only spaces lie between a word of this statement and the end of `before`.
    fn follows_word(&self, before: &str) -> bool {
        let is_word =
            |token: &Token| matches!(token.kind, TokenKind::Word(_) | TokenKind::ObjRef(_));
        self.current().last().is_some_and(is_word)
            && !before.trim_end_matches(values::is_space).ends_with(['-', '+', '!', '~', '('])
    }
}

/// What lies between double brackets or braces.
fn enclosed<'a, 'o>(token: Excerpt<'a, 'o>) -> Excerpt<'a, 'o> {
    token.part(2, token.text.len() - 2).trim(values::is_space)
}
