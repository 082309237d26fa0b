//! Decides whether agents can run a section together, statement by statement, with the result that
//! they would get by taking turns.
//!
//! That reorders only what different agents do in different statements. So it is safe if nothing
//! that two turns can reach is written, unless a single statement is all that touches it.

use rustc_hash::FxHashMap;

use crate::program::{BlueprintId, Expr, Op, Place, Program, Slot, Statement, Who};

/// Whether the agents of a blueprint can run a section as a batch.
pub fn can_batch(program: &Program, runner: BlueprintId, section: &[Statement]) -> bool {
    let mut accesses =
        Accesses { program, runner, partner: None, columns: FxHashMap::default(), draws: 0 };
    accesses.block(section).is_some()
        && accesses.draws <= 1
        && accesses.columns.values().all(|it| !(it.is_written && it.is_shared && it.count > 1))
}

/// Whether an expression only reads props and computes, so that its order does not matter.
pub fn is_pure(expr: &Expr) -> bool {
    for_each_read(expr, &mut |_, _| {}).is_some()
}

/// What a section does to the props of agents. Its methods give `None` for anything else.
struct Accesses<'p> {
    program: &'p Program,
    runner: BlueprintId,
    /// The other blueprint of the `when` that is being looked at.
    partner: Option<BlueprintId>,
    columns: FxHashMap<(BlueprintId, Slot), Access>,
    /// How many statements draw random numbers, which all come from one stream.
    draws: usize,
}

#[derive(Default)]
struct Access {
    count: usize,
    is_written: bool,
    /// Whether more than one turn can reach the same agent's value.
    is_shared: bool,
}

impl Accesses<'_> {
    fn block(&mut self, block: &[Statement]) -> Option<()> {
        block.iter().try_for_each(|statement| self.statement(&statement.op))
    }

    fn statement(&mut self, op: &Op) -> Option<()> {
        match op {
            Op::Set(place, value) | Op::Update(place, _, value) => {
                self.read(value)?;
                self.write(place)
            }
            Op::Do(Expr::PropCall(call)) => {
                call.arguments.iter().try_for_each(|argument| self.read(argument))?;
                self.draws += usize::from(call.method.is_random());
                self.write(&call.place)
            }
            Op::If(branch) => {
                self.read(&branch.test)?;
                self.block(&branch.then)?;
                self.block(&branch.otherwise)
            }
            Op::Every(every) => {
                self.read(&every.seconds)?;
                self.note(Who::Runner, every.counter, true);
                self.block(&every.body)
            }
            Op::When(id, body) => {
                let condition = &self.program.conditions[*id];
                let other = condition.b.filter(|_| condition.a == self.runner);
                self.partner = Some(other.unwrap_or(condition.a));
                self.block(body)?;
                self.partner = None;
                Some(())
            }
            _ => None,
        }
    }

    fn read(&mut self, expr: &Expr) -> Option<()> {
        for_each_read(expr, &mut |who, slot| self.note(who, slot, false))
    }

    fn write(&mut self, place: &Place) -> Option<()> {
        let &Place::Fixed(who, slot) = place else { return None };
        self.note(who, slot, true);
        Some(())
    }

    fn note(&mut self, who: Who, slot: Slot, is_write: bool) {
        let owner = match who {
            Who::Runner => self.runner,
            Who::Global => BlueprintId::GLOBAL,
            Who::Partner => self.partner.unwrap_or(self.runner),
        };
        let access = self.columns.entry((owner, slot)).or_default();
        access.count += 1;
        access.is_written |= is_write;
        access.is_shared |= who != Who::Runner || self.partner.is_some();
    }
}

/// Visits the props that an expression reads. `None` if it does anything but read and compute.
fn for_each_read(expr: &Expr, visit: &mut impl FnMut(Who, Slot)) -> Option<()> {
    let parts: &[Expr] = match expr {
        Expr::Constant(_) => &[],
        Expr::Own(slot) => {
            visit(Who::Runner, *slot);
            &[]
        }
        Expr::Read(Place::Fixed(who, slot)) => {
            visit(*who, *slot);
            &[]
        }
        Expr::Unary(_, operand) => std::slice::from_ref(operand),
        Expr::Binary(_, sides) => &sides[..],
        Expr::Choose(parts) => &parts[..],
        _ => return None,
    };
    parts.iter().try_for_each(|part| for_each_read(part, visit))
}
