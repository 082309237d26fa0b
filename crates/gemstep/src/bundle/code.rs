//! Statements, arguments and expression trees as the bundle writes them.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::syntax::{BinaryOp, Expr, ExprKind, Statement, Token, TokenKind, When};
use crate::tokens::{Keyed, objref};

/// A list of statements, without blank lines and comments.
#[derive(Default)]
pub(super) struct Code<'a>(Vec<&'a Statement<'a>>);

impl<'a> Code<'a> {
    pub fn of(statements: &'a [Statement]) -> Self {
        let mut code = Self::default();
        code.append(statements);
        code
    }

    pub fn append(&mut self, statements: &'a [Statement]) {
        self.0.extend(statements.iter().filter(|statement| !statement.tokens.is_empty()));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Serialize for Code<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Line<'a> {
            keyword: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            condition: Option<String>,
            args: Vec<Argument<'a>>,
        }
        serializer.collect_seq(self.0.iter().map(|statement| {
            Line {
                keyword: statement.keyword(),
                condition: When::of(statement).map(|when| when.key()),
                args: statement.tokens[usize::from(statement.keyword().is_some())..]
                    .iter()
                    .map(Argument)
                    .collect(),
            }
        }))
    }
}

pub(super) struct Argument<'a>(pub &'a Token<'a>);

impl Serialize for Argument<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0.kind {
            TokenKind::Word(word) => word.serialize(serializer),
            TokenKind::Literal(value) => value.serialize(serializer),
            TokenKind::ObjRef(parts) => objref(parts).serialize(serializer),
            TokenKind::Expression(expression) => {
                let root = expression.tree.map(|expr| Node { expr, text: Some(expression.text) });
                Keyed("expr", root).serialize(serializer)
            }
            TokenKind::Program(name) => Keyed("program", name).serialize(serializer),
            TokenKind::Block(statements) => {
                Keyed("block", Code::of(statements)).serialize(serializer)
            }
            TokenKind::Directive | TokenKind::Invalid => serializer.serialize_unit(),
        }
    }
}

/// A node in the shape that JavaScript's tools know as ESTree.
struct Node<'a> {
    expr: &'a Expr<'a>,
    /// The whole expression, if this node is its root.
    text: Option<&'a str>,
}

fn node<'a>(expr: &'a Expr) -> Node<'a> {
    Node { expr, text: None }
}

fn nodes<'a>(exprs: &'a [Expr]) -> Vec<Node<'a>> {
    exprs.iter().map(node).collect()
}

#[derive(serde::Serialize)]
#[serde(tag = "type")]
struct Identifier<'a> {
    name: &'a str,
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("type", node_type(&self.expr.kind))?;
        match &self.expr.kind {
            ExprKind::Literal(value, raw) => {
                map.serialize_entry("value", value)?;
                if self.text.is_none() {
                    map.serialize_entry("raw", raw)?;
                }
            }
            ExprKind::Name(name) => map.serialize_entry("name", name)?,
            ExprKind::This => {}
            ExprKind::Array(elements) => map.serialize_entry("elements", &nodes(elements))?,
            ExprKind::Unary(operator, argument) => {
                map.serialize_entry("operator", operator)?;
                map.serialize_entry("argument", &node(argument))?;
                map.serialize_entry("prefix", &true)?;
            }
            ExprKind::Binary(operator, left, right) => {
                map.serialize_entry("operator", operator)?;
                map.serialize_entry("left", &node(left))?;
                map.serialize_entry("right", &node(right))?;
            }
            ExprKind::Conditional(parts) => {
                for (key, part) in ["test", "consequent", "alternate"].iter().zip(parts.iter()) {
                    map.serialize_entry(key, &node(part))?;
                }
            }
            ExprKind::Member(object, name) => {
                map.serialize_entry("computed", &false)?;
                match &object.kind {
                    ExprKind::Name("character") => {
                        map.serialize_entry("object", &Identifier { name: "agent" })
                    }
                    _ => map.serialize_entry("object", &node(object)),
                }?;
                map.serialize_entry("property", &Identifier { name: name.text })?;
            }
            ExprKind::Index(object, index) => {
                map.serialize_entry("computed", &true)?;
                map.serialize_entry("object", &node(object))?;
                map.serialize_entry("property", &node(index))?;
            }
            ExprKind::Call(callee, arguments) => {
                map.serialize_entry("callee", &node(callee))?;
                map.serialize_entry("arguments", &nodes(arguments))?;
            }
        }
        if let Some(text) = self.text {
            map.serialize_entry("range", &[0, text.encode_utf16().count()])?;
            map.serialize_entry("raw", text)?;
        }
        map.end()
    }
}

fn node_type(kind: &ExprKind) -> &'static str {
    match kind {
        ExprKind::Literal(..) => "Literal",
        ExprKind::Name(_) => "Identifier",
        ExprKind::This => "ThisExpression",
        ExprKind::Array(_) => "ArrayExpression",
        ExprKind::Unary(..) => "UnaryExpression",
        ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) => "LogicalExpression",
        ExprKind::Binary(..) => "BinaryExpression",
        ExprKind::Conditional(_) => "ConditionalExpression",
        ExprKind::Member(..) | ExprKind::Index(..) => "MemberExpression",
        ExprKind::Call(..) => "CallExpression",
    }
}
