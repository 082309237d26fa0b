//! Builds the trees of a bundle's statements and expressions.
//!
//! Invariant: the trees keep to the limits of a script's, so the checker can take them as it does those.

use dslc_diagnostics::{Diagnostic, Diagnostics};

use super::codes::BAD_FIELD;
use super::fields::first_byte;
use crate::file::{Json, Value};
use crate::limits::{MAX_BLOCK_DEPTH, MAX_EXPRESSION_DEPTH};
use crate::syntax::codes::TOO_DEEP;
use crate::syntax::{
    Arena, BinaryOp, Expr, ExprKind, Expression, Literal, Name, Statement, Token, TokenKind,
    UnaryOp,
};

type Read<T> = Result<T, Box<Diagnostic>>;

/// A list of statements. The first fault in each is reported, and that statement is left out.
pub(super) fn read<'a>(
    list: &Json<'a>,
    arena: &'a Arena,
    faults: &mut Diagnostics,
) -> &'a [Statement<'a>] {
    let mut report = |fault: Box<Diagnostic>| faults.push(*fault);
    let items = items(list).map_err(&mut report).unwrap_or_default();
    let read = |json| Builder { arena }.statement(json, 0).map_err(&mut report).ok();
    arena.list(&Vec::from_iter(items.iter().filter_map(read)))
}

#[derive(Clone, Copy)]
struct Builder<'a> {
    arena: &'a Arena,
}

impl<'a> Builder<'a> {
    fn statement(self, json: &Json<'a>, depth: usize) -> Read<Statement<'a>> {
        let keyword = name(part(json, "keyword")?)?;
        let mut tokens = vec![Token { kind: TokenKind::Word(keyword.text), span: keyword.span }];
        for argument in items(part(json, "args")?)? {
            tokens.push(self.argument(argument, depth)?);
        }
        // Words and text look alike in `args`, but the key of a `when` has text in quotes.
        let third = json.get("condition").and_then(|key| key.text()?.split('|').nth(2));
        if let (Some(third), Some(token)) = (third, tokens.get_mut(3))
            && let Some(text) = token.word().filter(|&word| word != third)
        {
            token.kind = TokenKind::Literal(Literal::String(text));
        }
        Ok(Statement { tokens: self.arena.list(&tokens), comment: None })
    }

    fn argument(self, json: &Json<'a>, depth: usize) -> Read<Token<'a>> {
        let only = if let [only] = json.members() { Some((only.key, &only.json)) } else { None };
        let kind = match (literal(json), only) {
            (Some(Literal::String(word)), _) => {
                return Ok(Token { kind: TokenKind::Word(word), span: json.inside() });
            }
            (Some(value), _) => TokenKind::Literal(value),
            (_, Some(("objref", names))) if names.items().len() > 1 => {
                TokenKind::ObjRef(self.list(names, name)?)
            }
            (_, Some(("expr", root))) => {
                let text = root.get("raw").and_then(Json::text).unwrap_or_default();
                let tree = Some(self.arena.one(self.expr(root, 1)?));
                TokenKind::Expression(self.arena.one(Expression { text, tree }))
            }
            (_, Some(("program", program))) => TokenKind::Program(name(program)?.text),
            (_, Some(("block", _))) if depth == MAX_BLOCK_DEPTH => {
                return Err(too_deep(json, "blocks are", MAX_BLOCK_DEPTH));
            }
            (_, Some(("block", block))) => {
                TokenKind::Block(self.list(block, |json| self.statement(json, depth + 1))?)
            }
            _ => return Err(wrong(json, "a plain value, an `objref`, an `expr` or a `block`")),
        };
        Ok(Token { kind, span: json.span })
    }

    /// The node at `depth` from the top of its tree, where the root is at 1.
    fn expr(self, json: &Json<'a>, depth: usize) -> Read<Expr<'a>> {
        if depth > MAX_EXPRESSION_DEPTH {
            return Err(too_deep(json, "an expression is", MAX_EXPRESSION_DEPTH));
        }
        let below = |json: &Json<'a>| self.expr(json, depth + 1);
        let child = |key| Read::Ok(self.arena.one(below(part(json, key)?)?));
        let kind = match name(part(json, "type")?)?.text {
            "Literal" => return literal_node(json),
            "Identifier" => {
                let name = name(part(json, "name")?)?;
                return Ok(Expr { kind: ExprKind::Name(name.text), span: name.span });
            }
            "ThisExpression" => ExprKind::This,
            "ArrayExpression" => ExprKind::Array(self.list(part(json, "elements")?, below)?),
            "UnaryExpression" => {
                ExprKind::Unary(operator(json, UnaryOp::from_symbol)?, child("argument")?)
            }
            "BinaryExpression" | "LogicalExpression" => {
                let operator = operator(json, BinaryOp::from_symbol)?;
                ExprKind::Binary(operator, child("left")?, child("right")?)
            }
            "ConditionalExpression" => {
                let parts = [*child("test")?, *child("consequent")?, *child("alternate")?];
                ExprKind::Conditional(self.arena.one(parts))
            }
            "MemberExpression" if part(json, "computed")?.raw == "true" => {
                ExprKind::Index(child("object")?, child("property")?)
            }
            "MemberExpression" => {
                ExprKind::Member(child("object")?, name(part(part(json, "property")?, "name")?)?)
            }
            "CallExpression" => {
                ExprKind::Call(child("callee")?, self.list(part(json, "arguments")?, below)?)
            }
            _ => return Err(wrong(part(json, "type")?, "a type of node, such as `Literal`")),
        };
        Ok(Expr { kind, span: json.span })
    }

    fn list<T: Copy>(self, list: &Json<'a>, read: impl Fn(&Json<'a>) -> Read<T>) -> Read<&'a [T]> {
        let mut all = Vec::new();
        for item in items(list)? {
            all.push(read(item)?);
        }
        Ok(self.arena.list(&all))
    }
}

fn literal_node<'a>(node: &Json<'a>) -> Read<Expr<'a>> {
    let json = part(node, "value")?;
    let value = literal(json).ok_or_else(|| wrong(json, "a plain value"))?;
    let raw = node.get("raw").and_then(Json::text).unwrap_or(json.raw);
    Ok(Expr { kind: ExprKind::Literal(value, raw), span: json.span })
}

fn literal<'a>(json: &Json<'a>) -> Option<Literal<'a>> {
    match json.value {
        Value::Null => Some(Literal::Null),
        Value::Boolean(value) => Some(Literal::Boolean(value)),
        Value::Number(number) => Some(Literal::Number(number)),
        _ => json.text().map(Literal::String),
    }
}

fn operator<T>(node: &Json, from_symbol: fn(&str) -> Option<T>) -> Read<T> {
    let json = part(node, "operator")?;
    json.text().and_then(from_symbol).ok_or_else(|| wrong(json, "an operator of this kind of node"))
}

fn name<'a>(json: &Json<'a>) -> Read<Name<'a>> {
    let text = json.text().ok_or_else(|| wrong(json, "a word in double quotes"))?;
    Ok(Name { text, span: json.inside() })
}

fn items<'j, 'a>(json: &'j Json<'a>) -> Read<&'j [Json<'a>]> {
    match &json.value {
        Value::Array(items) => Ok(items),
        _ => Err(wrong(json, "a list between `[` and `]`")),
    }
}

fn part<'j, 'a>(json: &'j Json<'a>, key: &str) -> Read<&'j Json<'a>> {
    json.get(key).ok_or_else(|| wrong(json, &format!("an object with the key `{key}`")))
}

fn wrong(json: &Json, wanted: &str) -> Box<Diagnostic> {
    let fault = BAD_FIELD.at(first_byte(json.span), format!("a bundle must have {wanted} here"));
    fault.help("make the bundle again from its script, with `dslc gemstep`").into()
}

fn too_deep(json: &Json, what: &str, limit: usize) -> Box<Diagnostic> {
    let fault = TOO_DEEP.at(first_byte(json.span), format!("{what} nested too deeply here"));
    fault.help(format!("the limit is {limit}")).into()
}
