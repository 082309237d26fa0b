//! A simulation whose world can be edited between steps, with undo and redo.

use std::collections::VecDeque;

use dslc_diagnostics::Diagnostics;

use super::{Brush, Clip, Edit, Rewritten};
use crate::budget::Budget;
use crate::forms::is_json;
use crate::limits::MAX_UNDO_CELLS;
use crate::native::Simulation;
use crate::program::Program;
use crate::world::{Bounds, Button, World};

/// A running world that can be edited.
///
/// An edit takes the world as it stands, with its shuttles where they are and its buttons as they are
/// held, and compiles the result. The count of steps goes on. The ids and states of shuttles and the
/// ids of buttons may change, so keep places, and not ids, across an edit.
#[derive(Clone, Debug)]
pub struct Editor {
    simulation: Simulation,
    /// The world before each edit, the latest last.
    undo: VecDeque<World>,
    redo: Vec<World>,
    /// Whether the last of `undo` belongs to the stroke that is under way.
    is_in_stroke: bool,
}

impl Editor {
    /// Starts from the world that the program was compiled from.
    pub fn new(program: &Program) -> Self {
        let simulation = Simulation::new(program);
        Self { simulation, undo: VecDeque::new(), redo: Vec::new(), is_in_stroke: false }
    }

    /// The running world, to step, read, draw or press. Its program is the world of the last edit.
    pub fn simulation(&mut self) -> &mut Simulation {
        &mut self.simulation
    }

    /// Makes an edit, and says whether it changed anything.
    ///
    /// # Errors
    ///
    /// Fails as [`World::edited`] and [`Program::new`] do. Nothing is then changed.
    pub fn apply(&mut self, edit: &Edit) -> Result<bool, Diagnostics> {
        self.is_in_stroke = false;
        self.continue_stroke(edit)
    }

    /// Makes an edit that is undone together with the one before, as the parts of one drag are.
    ///
    /// # Errors
    ///
    /// As for [`apply`](Self::apply).
    pub fn continue_stroke(&mut self, edit: &Edit) -> Result<bool, Diagnostics> {
        let before = self.simulation.world();
        let after = before.edited(edit)?;
        if after == before {
            return Ok(false);
        }
        self.go_on_with(&after)?;
        self.redo.clear();
        if !std::mem::replace(&mut self.is_in_stroke, true) {
            self.remember(before);
        }
        Ok(true)
    }

    /// Copies a rectangle of the world as it stands.
    pub fn copy(&self, area: Bounds) -> Clip {
        self.simulation.world().copy(area)
    }

    /// Copies a rectangle and deletes it.
    ///
    /// # Errors
    ///
    /// As for [`apply`](Self::apply).
    pub fn cut(&mut self, area: Bounds) -> Result<Clip, Diagnostics> {
        let clip = self.copy(area);
        self.apply(&Edit::Fill { brush: Brush::ROCK, area })?;
        Ok(clip)
    }

    /// [Writes](World::rewrite) the world as it stands into the text of its file, and goes on with what
    /// that text says. So places and ids are those that any other reader of the file finds.
    ///
    /// # Errors
    ///
    /// As for [`World::rewrite`]. Nothing is then changed.
    pub fn rewrite(&mut self, original: &str) -> Result<Rewritten, Diagnostics> {
        let world = self.simulation.world();
        let rewritten = world.rewrite(original)?;
        if !is_json(original) {
            self.go_on_with(&World::parse(&rewritten.text)?.value)?;
        }
        Ok(rewritten)
    }

    /// Whether there is an edit to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is an undone edit to make again.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Goes back to the world as it stood before the last edit, if there is one.
    ///
    /// # Errors
    ///
    /// As for [`Program::new`].
    pub fn undo(&mut self) -> Result<bool, Diagnostics> {
        let Some(earlier) = self.undo.back().cloned() else { return Ok(false) };
        let present = self.restore(&earlier)?;
        self.undo.pop_back();
        self.redo.push(present);
        Ok(true)
    }

    /// Goes back to the world as it stood before the last [`undo`](Self::undo), if no edit came after.
    ///
    /// # Errors
    ///
    /// As for [`Program::new`].
    pub fn redo(&mut self) -> Result<bool, Diagnostics> {
        let Some(later) = self.redo.last().cloned() else { return Ok(false) };
        let present = self.restore(&later)?;
        self.redo.pop();
        self.remember(present);
        Ok(true)
    }

    /// Goes on with a stored world, in which buttons are held as they are now. Gives the one it replaces.
    fn restore(&mut self, stored: &World) -> Result<World, Diagnostics> {
        let present = self.simulation.world();
        let is_held = |button: &Button| {
            let same = button.cells.iter().find_map(|&pos| present.button_at(pos));
            same.map_or(button.down, |id| present.button(id).down)
        };
        let world = stored.posed([], stored.buttons().iter().map(is_held));
        self.go_on_with(&world.expect("no shuttle is moved"))?;
        self.is_in_stroke = false;
        Ok(present)
    }

    fn go_on_with(&mut self, world: &World) -> Result<(), Diagnostics> {
        let steps = self.simulation.steps();
        // The next edit may come at once, so no time is spent on making steps quicker.
        self.simulation = Simulation::new(&Program::with_budget(world, Budget::NONE)?);
        self.simulation.count_from(steps);
        Ok(())
    }

    /// Past the limit, the oldest edits are forgotten.
    fn remember(&mut self, world: World) {
        self.undo.push_back(world);
        let mut cells: usize = self.undo.iter().map(World::len).sum();
        while cells > MAX_UNDO_CELLS {
            cells -= self.undo.pop_front().map_or(cells, |oldest| oldest.len());
        }
    }
}
