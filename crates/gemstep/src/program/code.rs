//! Statements and expressions with their names resolved.
//!
//! Invariant: every block leaves the stack as it found it, and pops only what it pushed.

use dslc_diagnostics::{Diagnostic, Span};

use super::ids::{BlueprintId, ConditionId, Slot};
use super::log_kind::LogKind;
use super::val::Val;
use crate::syntax::{BinaryOp, UnaryOp};
use crate::vocabulary::{Member, Method, Prop, PropMethod};

pub type Block = Vec<Statement>;

#[derive(Debug)]
pub struct Statement {
    pub op: Op,
    pub span: Span,
}

#[derive(Debug)]
#[repr(u8)]
pub enum Op {
    /// Stores a value, within the prop's limits.
    Set(Place, Expr),
    /// Stores the result of arithmetic on the prop and a value.
    Update(Place, BinaryOp, Expr),
    /// Stores a value in a prop of the runner, whatever its limits.
    Force(Slot, Expr),
    /// Computes a value for its effects.
    Do(Expr),
    Push(Expr),
    /// Forgets the values that a block left on the stack.
    Drop(usize),
    If(Box<Branch>),
    Every(Box<Every>),
    When(ConditionId, Block),
    Print(Box<Print>),
    /// Stands in for a statement that has an error, and stops the run.
    Fail(Box<Diagnostic>),
}

/// A statement that prints values.
#[derive(Debug)]
pub struct Print {
    pub kind: LogKind,
    pub values: Vec<Expr>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Branch {
    pub test: Expr,
    pub then: Block,
    pub otherwise: Block,
}

#[derive(Debug)]
pub struct Every {
    /// Where each agent counts its visits.
    pub counter: Slot,
    pub seconds: Expr,
    pub at_start: bool,
    pub body: Block,
}

/// An agent that a name is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Runner,
    Global,
    /// In a `when`, the agent of the pair that is not the runner.
    Partner,
}

/// A prop of some agent.
#[derive(Debug)]
pub enum Place {
    /// The agent is sure to have it, in this column.
    Fixed(Who, Slot),
    /// It must be found during the run.
    Dynamic(Box<Lookup>, Span),
}

#[derive(Debug)]
pub enum Lookup {
    /// The prop that has a name, of an agent.
    Prop { agent: Expr, name: Expr },
    /// The prop that has a name, of a feature of an agent.
    FeatureProp { agent: Expr, feature: Expr, name: Expr },
    /// A prop of the vocabulary, of an agent that must have its feature.
    Known { agent: Expr, prop: Prop },
    /// The prop that an expression gives.
    Computed(Expr),
}

#[derive(Debug)]
#[repr(u8)]
pub enum Expr {
    Constant(Val),
    /// What a prop of the runner holds.
    Own(Slot),
    /// What any prop holds.
    Read(Place),
    /// A prop itself.
    Prop(Place),
    Agent(Who),
    /// The runner, which must be of this blueprint.
    RunnerAs(BlueprintId),
    Pop,
    /// The value so far below the top of the stack.
    Peek(usize),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
    /// A test, and the values for yes and no.
    Choose(Box<[Expr; 3]>),
    List(Box<[Expr]>),
    /// A text or list, and a position in it.
    Index(Box<[Expr; 2]>),
    /// A member that is not a prop, with its object and its argument, if it takes one.
    Member(Member, Box<[Expr; 2]>),
    /// A random number from a range, rounded down if the third is true.
    Random(Box<[Expr; 3]>),
    PropCall(Box<PropCall>),
    Call(Box<Call>),
}

#[derive(Debug)]
pub struct PropCall {
    pub place: Place,
    pub method: PropMethod,
    pub arguments: Vec<Expr>,
}

/// A call of a feature's method.
#[derive(Debug)]
pub struct Call {
    pub agent: Expr,
    pub method: Method,
    pub arguments: Vec<Expr>,
    /// Empty unless the method takes a block.
    pub block: Block,
    /// How deep in an expression the call stands.
    pub depth: usize,
    pub span: Span,
}

impl Expr {
    pub const UNSET: Self = Self::Constant(Val::UNSET);

    pub fn read(place: Place) -> Self {
        match place {
            Place::Fixed(Who::Runner, slot) => Self::Own(slot),
            place => Self::Read(place),
        }
    }

    pub fn binary(op: BinaryOp, left: Self, right: Self) -> Self {
        Self::Binary(op, Box::new([left, right]))
    }

    pub fn constant(&self) -> Option<Val> {
        match self {
            Self::Constant(value) => Some(*value),
            _ => None,
        }
    }

    /// Whether this is a little arithmetic on props, which has no effects and cannot fail.
    pub fn is_plain(&self, depth: usize) -> bool {
        match self {
            Self::Constant(_) | Self::Own(_) | Self::Read(Place::Fixed(..)) => true,
            Self::Unary(_, operand) => depth > 0 && operand.is_plain(depth - 1),
            Self::Binary(_, sides) => {
                depth > 0 && sides.iter().all(|side| side.is_plain(depth - 1))
            }
            _ => false,
        }
    }
}
