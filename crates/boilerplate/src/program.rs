//! A compiled world: its analysis, its circuit and its plan.

use std::sync::Arc;

use dslc_diagnostics::Diagnostic;

use crate::analysis::Analysis;
use crate::budget::{Budget, Meter};
use crate::circuit::Circuit;
use crate::plan::Plan;
use crate::world::{Offset, ShuttleId, World};

/// A world made ready to step, by a [`Simulation`](crate::Simulation) or as JavaScript. A clone
/// shares it, and costs next to nothing.
///
/// A shuttle's *states* are the places that it could reach if no other shuttle were in its way. They
/// are numbered from 0, by y and then by x.
///
/// ```
/// use dslc_boilerplate::{Offset, Program, ShuttleId, World};
///
/// let program = Program::new(&World::parse("+.S..")?.value)?;
/// let shuttle = ShuttleId::new(0);
/// assert_eq!(program.state_count(shuttle), 4);
/// assert_eq!(program.initial_states(), [1]);
/// assert_eq!(program.offsets(shuttle).next(), Some(Offset::new(-1, 0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    world: Arc<World>,
    pub(crate) analysis: Arc<Analysis>,
    pub(crate) circuit: Arc<Circuit>,
    pub(crate) plan: Arc<Plan>,
}

impl Program {
    /// Compiles a world with the default budget.
    ///
    /// # Errors
    ///
    /// Fails only if the shuttles have more states than the [limits](crate::limits) allow.
    pub fn new(world: &World) -> Result<Self, Diagnostic> {
        Self::with_budget(world, Budget::default())
    }

    /// Compiles a world. The budget changes how quickly it steps, and nothing else.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_budget(world: &World, budget: Budget) -> Result<Self, Diagnostic> {
        let analysis = Analysis::of(world)?;
        let mut meter = Meter::new(budget);
        let circuit = Arc::new(Circuit::of(world, &analysis, &mut meter));
        let plan = Plan::of(world.rules(), &analysis.shuttles, &circuit, &mut meter);
        Ok(Self {
            world: Arc::new(world.clone()),
            analysis: Arc::new(analysis),
            circuit,
            plan: Arc::new(plan),
        })
    }

    /// The world as it was given.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Each shuttle's state in that world.
    pub fn initial_states(&self) -> &[u32] {
        &self.analysis.shuttles.initial.raw
    }

    /// How many states a shuttle has, which is 0 if there is no such shuttle.
    pub fn state_count(&self, shuttle: ShuttleId) -> usize {
        let shuttles = &self.analysis.shuttles;
        shuttles.range_of.get(shuttle).map_or(0, |&range| shuttles.ranges[range].anchors.len())
    }

    /// How far each state of a shuttle lies from its place in [`world`](Self::world).
    pub fn offsets(&self, shuttle: ShuttleId) -> impl ExactSizeIterator<Item = Offset> + '_ {
        (0..self.state_count(shuttle) as u32).map(move |state| self.offset(shuttle, state))
    }

    /// How many shuttles move by precomputed decisions. The rest either never move, or were too
    /// costly for the budget and are left to the event-driven engine.
    pub fn precomputed_shuttles(&self) -> usize {
        let diagrams = self.plan.machines.iter().flat_map(|machine| &machine.diagrams);
        diagrams.map(|diagram| diagram.members.len()).sum()
    }

    pub(crate) fn offset(&self, shuttle: ShuttleId, state: u32) -> Offset {
        self.analysis.shuttles.offset(&self.analysis.grid, shuttle, state)
    }
}
