//! How expressions are grouped.

use dslc_gemstep::Arena;
use dslc_gemstep::syntax::{self, Expr, ExprKind, Expression, TokenKind};

/// The expression `text`, as [`grouped`] prints its tree.
#[track_caller]
pub fn regrouped(text: &str) -> String {
    grouped(tree(&format!("{{{{{text}}}}}"), &Arena::new()))
}

#[track_caller]
fn tree<'a>(in_braces: &'a str, arena: &'a Arena) -> &'a Expr<'a> {
    let script = syntax::parse(in_braces, arena);
    match script.statements[0].tokens[0].kind {
        TokenKind::Expression(&Expression { tree: Some(tree), .. }) => tree,
        _ => panic!("{in_braces}: {}", script.faults),
    }
}

/// The expression with every operator in parentheses of its own.
fn grouped(expr: &Expr) -> String {
    let list = |items: &[Expr]| items.iter().map(grouped).collect::<Vec<_>>().join(", ");
    match &expr.kind {
        ExprKind::Literal(value, _) => value.to_string(),
        ExprKind::Name(name) => name.to_string(),
        ExprKind::This => "this".to_owned(),
        ExprKind::Array(items) => format!("[{}]", list(items)),
        ExprKind::Unary(operator, operand) => {
            format!("({}{})", operator.symbol(), grouped(operand))
        }
        ExprKind::Binary(operator, left, right) => {
            format!("({} {} {})", grouped(left), operator.symbol(), grouped(right))
        }
        ExprKind::Conditional(parts) => {
            format!("({} ? {} : {})", grouped(&parts[0]), grouped(&parts[1]), grouped(&parts[2]))
        }
        ExprKind::Member(object, name) => format!("{}.{}", grouped(object), name.text),
        ExprKind::Index(object, index) => format!("{}[{}]", grouped(object), grouped(index)),
        ExprKind::Call(callee, arguments) => format!("{}({})", grouped(callee), list(arguments)),
    }
}

#[track_caller]
fn groups_as(text: &str, expected: &str) {
    assert_eq!(regrouped(text), expected);
}

#[test]
fn operators_bind_as_in_javascript() {
    groups_as(
        "a||b&&c|d^e&f==g<h<<i+j*-k",
        "(a || (b && (c | (d ^ (e & (f == (g < (h << (i + (j * (-k)))))))))))",
    );
    groups_as("a*b+c>>>d>=e!==f", "(((((a * b) + c) >>> d) >= e) !== f)");
}

#[test]
fn operators_group_to_the_left_and_choices_to_the_right() {
    groups_as("a - b - c", "((a - b) - c)");
    groups_as("a - (b - c)", "(a - (b - c))");
    groups_as("a || b ? .5 : c ? 2 : 3", "((a || b) ? 0.5 : (c ? 2 : 3))");
}

#[test]
fn suffixes_bind_tighter_than_signs() {
    groups_as("! - agent . getProp( 'x' ).value", "(!(-agent.getProp('x').value))");
    groups_as("a--1", "(a - (-1))");
}

#[test]
fn a_semicolon_may_end_an_expression() {
    groups_as("a + 1 ; ", "(a + 1)");
}

#[test]
fn an_array_can_be_indexed() {
    groups_as("[1,2][0] + f( ) + [ ]", "(([1, 2][0] + f()) + [])");
}

#[test]
fn each_name_knows_its_place() {
    let arena = Arena::new();
    let ExprKind::Member(object, name) = tree("{{ agent. x }}", &arena).kind else { panic!() };
    assert_eq!((object.span.range(), name.span.range()), (3..8, 10..11));
}
