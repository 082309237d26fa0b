//! Says what was probably meant by an argument that is written as in another language.

use dslc_diagnostics::{Span, quoted};

use crate::check::checker::Checker;
use crate::check::codes::UNKNOWN_NAME;
use crate::check::word::Word;
use crate::syntax::{self, BinaryOp, ExprKind, Literal, Token, TokenKind};
use crate::vocabulary::{PropMethod, Term};

const IMAGE_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "webp", "svg", "json"];

const COLORS: [(&str, u32); 14] = [
    ("black", 0x000000),
    ("blue", 0x0000FF),
    ("brown", 0xA52A2A),
    ("cyan", 0x00FFFF),
    ("gray", 0x808080),
    ("green", 0x00FF00),
    ("grey", 0x808080),
    ("magenta", 0xFF00FF),
    ("orange", 0xFFA500),
    ("pink", 0xFFC0CB),
    ("purple", 0x800080),
    ("red", 0xFF0000),
    ("white", 0xFFFFFF),
    ("yellow", 0xFFFF00),
];

/// The number of a colour that is given by its name, or as `#RRGGBB`.
pub(super) fn color_number(text: &str) -> Option<u32> {
    let named = COLORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    let digits = || text.strip_prefix('#').filter(|digits| digits.len() == 6);
    named.map(|&(_, number)| number).or_else(|| u32::from_str_radix(digits()?, 16).ok())
}

impl Checker<'_> {
    /// Reports the name of an image that lacks its quotes, and so reads as a prop.
    pub(super) fn is_bare_file_name(&mut self, token: &Token) -> bool {
        let TokenKind::ObjRef([.., last]) = token.kind else { return false };
        let is_image = IMAGE_EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(last.text))
            && self.table.find_own_prop(None, last.text).is_none();
        if is_image {
            let message = format!("{} reads as a prop of an agent", quoted(&token.to_string()));
            let (fault, text) = (UNKNOWN_NAME.at(token.span, message), format!("'{token}'"));
            let help = format!("put the name of a file in quotes: {}", quoted(&text));
            self.report(fault.help(help).fix(token.span, text));
        }
        is_image
    }

    /// Reports `setTo {{ Math.random() * n }}` and its like, for which props have methods.
    pub fn is_random_argument(
        &mut self,
        (name, method): (Word, PropMethod),
        rest: &[Token],
    ) -> bool {
        let instead = match method {
            PropMethod::SetTo => PropMethod::SetToRnd,
            PropMethod::Add => PropMethod::AddRnd,
            PropMethod::Sub => PropMethod::SubRnd,
            _ => return false,
        };
        let [Token { kind: TokenKind::Expression(expression), span }] = rest else { return false };
        let Some((call, most)) = expression.tree.and_then(random_up_to) else { return false };
        let text = format!("{} 0 {}", instead.name(), Literal::Number(most));
        let fault = UNKNOWN_NAME.at(call, "scripts have no `Math.random()`");
        self.report(fault.help(format!("write `{text}`")).fix(name.span.to(*span), text));
        true
    }
}

/// The place of the call and the factor, in `Math.random()` or `Math.random() * factor`.
fn random_up_to(expr: &syntax::Expr) -> Option<(Span, f64)> {
    match expr.kind {
        ExprKind::Call(callee, []) if is_random(callee) => Some((expr.span, 1.0)),
        ExprKind::Binary(BinaryOp::Multiply, left, right) => {
            let ExprKind::Literal(Literal::Number(factor), _) = right.kind else { return None };
            random_up_to(left).map(|(call, most)| (call, most * factor))
        }
        _ => None,
    }
}

/// Whether a callee is another language's function for a random number.
pub fn is_random(callee: &syntax::Expr) -> bool {
    match callee.kind {
        ExprKind::Member(object, name) => {
            object.kind == ExprKind::Name("Math") && name.text == "random"
        }
        kind => matches!(kind, ExprKind::Name("random" | "rand")),
    }
}
