//! Statements, arguments and expression trees as the bundle has them.

use dslc_diagnostics::LineIndex;
use serde::Serialize;

use crate::scalar::Scalar;
use crate::syntax::{self, BinaryOp, Expr, ExprKind, Literal, Token, TokenKind, UnaryOp, When};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Statement {
    keyword: Option<Box<str>>,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    condition: Option<String>,
    args: Vec<Argument>,
}

/// The statements, without blank lines and comments.
pub(super) fn code(statements: &[syntax::Statement], lines: &LineIndex) -> Vec<Statement> {
    let with_tokens = statements.iter().filter(|statement| !statement.tokens.is_empty());
    with_tokens.map(|statement| Statement::of(statement, lines)).collect()
}

impl Statement {
    fn of(statement: &syntax::Statement, lines: &LineIndex) -> Self {
        let keyword = statement.keyword();
        let arguments = &statement.tokens[usize::from(keyword.is_some())..];
        Self {
            keyword: keyword.map(Box::from),
            line: lines.line_of(statement.tokens[0].span.range().start) + 1,
            condition: When::of(statement).map(|when| when.key()),
            args: arguments.iter().map(|token| Argument::of(token, lines)).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Argument {
    Objref(Vec<Box<str>>),
    Expr(Option<Box<Root>>),
    Program(Box<str>),
    Block(Vec<Statement>),
    #[serde(untagged)]
    Scalar(Scalar),
}

impl Argument {
    pub fn of(token: &Token, lines: &LineIndex) -> Self {
        match token.kind {
            TokenKind::Word(word) => Self::Scalar(Literal::String(word).into()),
            TokenKind::Literal(value) => Self::Scalar(value.into()),
            TokenKind::ObjRef(parts) => {
                Self::Objref(parts.iter().map(|it| it.text.into()).collect())
            }
            TokenKind::Expression(it) => {
                Self::Expr(it.tree.map(|tree| Root::of(tree, it.text).into()))
            }
            TokenKind::Program(name) => Self::Program(name.into()),
            TokenKind::Block(statements) => Self::Block(code(statements, lines)),
            TokenKind::Directive | TokenKind::Invalid => Self::Scalar(Literal::Null.into()),
        }
    }
}

/// The top node of an expression, which also has its text.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Root {
    #[serde(flatten)]
    node: Node,
    range: [usize; 2],
    raw: Box<str>,
}

impl Root {
    fn of(tree: &Expr, text: &str) -> Self {
        let mut node = Node::of(tree);
        if let Node::Literal { raw, .. } = &mut node {
            *raw = None;
        }
        Self { node, range: [0, text.encode_utf16().count()], raw: text.into() }
    }
}

/// A node in the shape that JavaScript's tools know as ESTree.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type")]
enum Node {
    Literal {
        value: Scalar,
        /// `None` at the root, which has a `raw` of its own.
        #[serde(skip_serializing_if = "Option::is_none")]
        raw: Option<Box<str>>,
    },
    Identifier {
        name: Box<str>,
    },
    ThisExpression,
    ArrayExpression {
        elements: Vec<Node>,
    },
    UnaryExpression {
        operator: UnaryOp,
        argument: Box<Node>,
        prefix: bool,
    },
    BinaryExpression {
        operator: BinaryOp,
        left: Box<Node>,
        right: Box<Node>,
    },
    LogicalExpression {
        operator: BinaryOp,
        left: Box<Node>,
        right: Box<Node>,
    },
    ConditionalExpression {
        test: Box<Node>,
        consequent: Box<Node>,
        alternate: Box<Node>,
    },
    MemberExpression {
        computed: bool,
        object: Box<Node>,
        property: Box<Node>,
    },
    CallExpression {
        callee: Box<Node>,
        arguments: Vec<Node>,
    },
}

impl Node {
    fn of(expr: &Expr) -> Self {
        let boxed = |expr| Box::new(Self::of(expr));
        let list = |exprs: &[Expr]| exprs.iter().map(Self::of).collect();
        let identifier = |name: &str| Self::Identifier { name: name.into() };
        match expr.kind {
            ExprKind::Literal(value, raw) => {
                Self::Literal { value: value.into(), raw: Some(raw.into()) }
            }
            ExprKind::Name(name) => identifier(name),
            ExprKind::This => Self::ThisExpression,
            ExprKind::Array(elements) => Self::ArrayExpression { elements: list(elements) },
            ExprKind::Unary(operator, argument) => {
                Self::UnaryExpression { operator, argument: boxed(argument), prefix: true }
            }
            ExprKind::Binary(operator @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                Self::LogicalExpression { operator, left: boxed(left), right: boxed(right) }
            }
            ExprKind::Binary(operator, left, right) => {
                Self::BinaryExpression { operator, left: boxed(left), right: boxed(right) }
            }
            ExprKind::Conditional([test, yes, no]) => Self::ConditionalExpression {
                test: boxed(test),
                consequent: boxed(yes),
                alternate: boxed(no),
            },
            ExprKind::Member(object, name) => Self::MemberExpression {
                computed: false,
                object: match object.kind {
                    ExprKind::Name("character") => identifier("agent").into(),
                    _ => boxed(object),
                },
                property: identifier(name.text).into(),
            },
            ExprKind::Index(object, index) => Self::MemberExpression {
                computed: true,
                object: boxed(object),
                property: boxed(index),
            },
            ExprKind::Call(callee, arguments) => {
                Self::CallExpression { callee: boxed(callee), arguments: list(arguments) }
            }
        }
    }
}
