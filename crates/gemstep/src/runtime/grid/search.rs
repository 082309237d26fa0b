//! Finds the boxes of a grid that may overlap an area.

use std::convert::Infallible;
use std::ops::Range;

use super::cells::{CellRun, Cells};
use super::tree::Tree;
use super::{Area, Bounds, Grid, Level};

/// A run of more boxes than this is filtered by the tree.
const CROWD: usize = 256;
/// The tree is used only if it keeps at most one box in this many.
const FILTERED_SHARE: usize = 16;
/// About how many runs are listed before any is visited.
const RUNS_AHEAD: usize = 128;

/// Some boxes that may overlap an area.
pub struct Candidates<'g> {
    entries: &'g [(Area, i32)],
    run: CellRun,
}

impl Candidates<'_> {
    /// There are at most so many.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn visit(self, mut visit: impl FnMut(&Area)) {
        for (other, line) in self.entries {
            if self.run.counts(*line) {
                visit(other);
            }
        }
    }
}

impl Grid {
    /// Visits the boxes that may overlap an area, and says how many it looked at. A group whose
    /// bounds fail `may_pass` can be left out.
    #[inline(always)]
    pub fn search(
        &mut self,
        area: &Area,
        may_pass: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(&Area),
    ) -> usize {
        let mut looked_at = 0;
        let Ok(()) = self.search_each::<Infallible>(
            std::iter::once(*area),
            |_, bounds| may_pass(bounds),
            #[inline(always)]
            |_, candidates| {
                looked_at += candidates.len();
                candidates.visit(&mut visit);
                Ok(())
            },
        );
        looked_at
    }

    /// The same for many areas in turn, each of which is given its candidates a run at a time. Runs
    /// are listed some way ahead, so that no jump waits for the arithmetic that finds one.
    #[inline(always)]
    pub fn search_each<E>(
        &mut self,
        mut areas: impl Iterator<Item = Area>,
        may_pass: impl Fn(&Area, &Bounds) -> bool,
        mut visit: impl FnMut(&Area, Candidates) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { all, levels, levels_in_use, runs, raster, .. } = self;
        if levels.is_empty() {
            let run = CellRun::first(all.len());
            return areas.try_for_each(|area| visit(&area, Candidates { entries: all, run }));
        }
        let mut areas = areas.filter(
            #[inline(always)]
            |area| !raster.as_ref().is_some_and(|it| it.rules_out(area)),
        );
        let (levels, mut count) = (&mut levels[..*levels_in_use], RUNS_AHEAD);
        while count >= RUNS_AHEAD {
            count = 0;
            while count < RUNS_AHEAD
                && let Some(area) = areas.next()
            {
                for (level, Level { cells, .. }) in levels.iter().enumerate() {
                    cells.cover(
                        &area,
                        #[inline(always)]
                        |run| {
                            match runs.get_mut(count) {
                                Some(place) => *place = (area, level, run),
                                None => runs.push((area, level, run)),
                            }
                            count += usize::from(!run.entries().is_empty());
                        },
                    );
                }
            }
            for &(ref area, level, run) in &runs[..count] {
                let Level { cells, tree } = &mut levels[level];
                let mut entries = &cells.entries[run.entries()];
                if entries.len() > CROWD {
                    let kept = filter(cells, tree, run.entries(), area, |it| may_pass(area, it));
                    entries = kept.unwrap_or(entries);
                }
                visit(area, Candidates { entries, run })?;
            }
        }
        Ok(())
    }
}

/// Those entries of a crowded run that may pass. `None` if going through them all is cheaper.
#[cold]
fn filter<'t>(
    cells: &Cells,
    tree: &'t mut Tree,
    run: Range<usize>,
    area: &Area,
    may_pass: impl Fn(&Bounds) -> bool,
) -> Option<&'t [(Area, i32)]> {
    if !area.center.iter().all(|at| at.is_finite()) {
        return None;
    }
    let (most, tree) = (run.len() / FILTERED_SHARE, tree.of(&cells.entries, run.len())?);
    tree.filter(&cells.entries, run, &may_pass, most)
}
