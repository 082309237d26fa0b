//! The rules, cell by cell, with no thought for speed. The engines are tested against this.
//!
//! It shares no logic with them: it takes only the cells and the grouping of shuttles from a `World`.

use std::collections::{BTreeMap, BTreeSet};

use dslc_boilerplate::{Cell, Dir, Offset, Pos, Rules, ShuttleCell, World};

/// One passage of one cell. A bridge has 0 across and 1 down, a ribbon a passage for each lane, and a
/// ribbon bridge its lanes across and then, from 16, its lanes down.
pub type Passage = (Pos, u8);

#[derive(Clone, Debug)]
pub struct Plain {
    rules: Rules,
    ground: BTreeMap<Pos, Cell>,
    /// Each shuttle's cells where the world began, and how far it has moved since.
    shuttles: Vec<(Vec<ShuttleCell>, Offset)>,
}

/// 0 for x and 1 for y.
fn axis(dir: Dir) -> usize {
    usize::from(matches!(dir, Dir::Up | Dir::Down))
}

fn direction(axis: usize, force: i32) -> Dir {
    [[Dir::Left, Dir::Right], [Dir::Up, Dir::Down]][axis][usize::from(force > 0)]
}

fn nudged(offset: Offset, dir: Dir) -> Offset {
    Offset::new(offset.dx + dir.offset().dx, offset.dy + dir.offset().dy)
}

fn is_ribbon(cell: Cell) -> bool {
    matches!(cell, Cell::Ribbon | Cell::RibbonBridge)
}

/// Everything that can be reached from `start`.
fn flood<T: Ord + Copy>(start: T, next: impl Fn(T) -> Vec<T>) -> BTreeSet<T> {
    let (mut seen, mut pending) = (BTreeSet::from([start]), vec![start]);
    while let Some(item) = pending.pop() {
        pending.extend(next(item).into_iter().filter(|&found| seen.insert(found)));
    }
    seen
}

impl Plain {
    pub fn new(world: &World) -> Self {
        let shuttles = world.shuttles().iter();
        Self {
            rules: world.rules(),
            ground: world.cells().map(|(_, pos, cell)| (pos, cell)).collect(),
            shuttles: shuttles.map(|shuttle| (shuttle.cells.clone(), Offset::default())).collect(),
        }
    }

    pub fn world(&self) -> World {
        let cells = (0..self.shuttles.len()).flat_map(|shuttle| self.cells(shuttle));
        World::from_layers(self.rules, self.ground.clone(), cells).unwrap().value
    }

    pub fn offset(&self, shuttle: usize) -> Offset {
        self.shuttles[shuttle].1
    }

    /// Everywhere that walls let a shuttle go, by y and then x.
    pub fn states(&self, shuttle: usize) -> Vec<Offset> {
        if self.rules == Rules::Classic && self.cells(shuttle).all(|cell| !cell.solid) {
            return vec![Offset::default()];
        }
        let offset = |pos: Pos| Offset::new(pos.x, pos.y);
        let fits = |&pos: &Pos| self.fits(shuttle, offset(pos));
        let reached = flood(Pos::default(), |pos| {
            Dir::ALL.map(|dir| pos.step(dir)).into_iter().filter(fits).collect()
        });
        reached.into_iter().map(offset).collect()
    }

    /// Puts a shuttle somewhere, unless another is there. Says whether it did.
    pub fn place(&mut self, shuttle: usize, offset: Offset) -> bool {
        let free = self.met_at(shuttle, offset).is_empty();
        if free {
            self.shuttles[shuttle].1 = offset;
        }
        free
    }

    pub fn set_button(&mut self, pos: Pos, down: bool) {
        for pos in self.patch(pos, Cell::is_button) {
            self.ground.insert(pos, if down { Cell::ButtonDown } else { Cell::ButtonUp });
        }
    }

    /// The pressure in every passage that holds air.
    pub fn pressures(&self) -> BTreeMap<Passage, i32> {
        let cells = (0..self.shuttles.len()).flat_map(|shuttle| self.cells(shuttle));
        let blocked: BTreeSet<_> = cells.filter(|cell| cell.solid).map(|cell| cell.pos).collect();
        let mut pressures = BTreeMap::new();
        for start in self.passages() {
            let shut =
                matches!(self.ground[&start.0], Cell::Positive | Cell::Negative | Cell::ButtonUp);
            if shut || blocked.contains(&start.0) || pressures.contains_key(&start) {
                continue;
            }
            let body = flood(start, |from| {
                let beyond = self.openings(from).filter_map(|dir| self.through(from, dir));
                beyond.filter(|(pos, _)| !blocked.contains(pos)).collect()
            });
            let engines: BTreeMap<_, _> = (body.iter())
                .filter(|(pos, _)| !is_ribbon(self.ground[pos]))
                .flat_map(|&from| self.openings(from).map(move |dir| from.0.step(dir)))
                .filter_map(|pos| self.engine(pos))
                .collect();
            let pressure = engines.values().sum();
            pressures.extend(body.into_iter().map(|passage| (passage, pressure)));
        }
        pressures
    }

    /// Every passage of every cell, whether or not it holds air.
    pub fn passages(&self) -> impl Iterator<Item = Passage> {
        self.ground.iter().flat_map(|(&pos, cell)| {
            let count = match cell {
                Cell::Bridge => 2,
                Cell::Ribbon => 16,
                Cell::RibbonBridge => 32,
                _ => 1,
            };
            (0..count).map(move |passage| (pos, passage))
        })
    }

    pub fn step(&mut self) {
        let pressures = self.pressures();
        let forces =
            (0..self.shuttles.len()).map(|shuttle| self.force(shuttle, &pressures)).collect();
        match self.rules {
            Rules::Classic => self.move_classic(forces),
            Rules::Steam => self.move_steam(forces),
        }
    }

    // Air

    /// The sides on which a passage is open.
    fn openings(&self, (pos, passage): Passage) -> impl Iterator<Item = Dir> + use<> {
        let only = match self.ground[&pos] {
            Cell::Bridge => Some(passage),
            Cell::RibbonBridge => Some(passage / 16),
            _ => None,
        };
        Dir::ALL
            .into_iter()
            .filter(move |&dir| only.is_none_or(|only| axis(dir) == usize::from(only)))
    }

    /// Where the air of a passage gets to on one of its open sides.
    fn through(&self, (pos, passage): Passage, dir: Dir) -> Option<Passage> {
        let (here, next) = (self.ground[&pos], pos.step(dir));
        let lane = match here {
            Cell::Ins(lane) => Some(lane),
            Cell::Ribbon | Cell::RibbonBridge => Some(passage % 16),
            _ => None,
        };
        let entered = match *self.ground.get(&next)? {
            Cell::Ribbon => lane?,
            Cell::RibbonBridge => lane? + 16 * axis(dir) as u8,
            Cell::Ins(own) if lane.is_none_or(|lane| lane == own) => 0,
            Cell::Bridge if !is_ribbon(here) => axis(dir) as u8,
            Cell::Nothing | Cell::ThinSolid | Cell::ButtonDown if !is_ribbon(here) => 0,
            _ => return None,
        };
        Some((next, entered))
    }

    /// The engine at `pos`: a cell that stands for it, and its worth.
    fn engine(&self, pos: Pos) -> Option<(Pos, i32)> {
        let kind = *self.ground.get(&pos)?;
        let sign = match kind {
            Cell::Positive => 1,
            Cell::Negative => -1,
            _ => return None,
        };
        let cells = self.patch(pos, |cell| self.rules == Rules::Steam && cell == kind);
        Some((*cells.first()?, sign * cells.len() as i32))
    }

    /// `start` and the touching cells that are alike.
    fn patch(&self, start: Pos, alike: impl Fn(Cell) -> bool) -> BTreeSet<Pos> {
        flood(start, |pos| {
            let around = Dir::ALL.map(|dir| pos.step(dir)).into_iter();
            around.filter(|pos| self.ground.get(pos).is_some_and(|&cell| alike(cell))).collect()
        })
    }

    pub fn force(&self, shuttle: usize, pressures: &BTreeMap<Passage, i32>) -> [i32; 2] {
        let mut force = [0; 2];
        for cell in self.cells(shuttle).filter(|cell| cell.solid) {
            for dir in Dir::ALL {
                let against = cell.pos.step(dir);
                let air = |passage| pressures.get(&(against, passage)).copied().unwrap_or(0);
                let felt = match (self.ground.get(&against), self.engine(against)) {
                    (_, Some(_)) if is_ribbon(self.ground[&cell.pos]) => 0,
                    (_, Some((_, worth))) => worth,
                    (Some(Cell::Ribbon | Cell::RibbonBridge), _) => 0,
                    (Some(Cell::Bridge), _) => air(axis(dir) as u8),
                    _ => air(0),
                };
                force[axis(dir)] -= felt * (dir.offset().dx + dir.offset().dy);
            }
        }
        force
    }

    // Movement

    fn cells(&self, shuttle: usize) -> impl Iterator<Item = ShuttleCell> {
        self.cells_at(shuttle, self.offset(shuttle))
    }

    fn cells_at(&self, shuttle: usize, offset: Offset) -> impl Iterator<Item = ShuttleCell> {
        self.shuttles[shuttle]
            .0
            .iter()
            .map(move |&cell| ShuttleCell { pos: cell.pos + offset, ..cell })
    }

    fn position(&self, shuttle: usize) -> Option<Pos> {
        self.cells(shuttle).map(|cell| cell.pos).min()
    }

    /// The offset one cell further on.
    fn ahead(&self, shuttle: usize, dir: Dir) -> Offset {
        nudged(self.offset(shuttle), dir)
    }

    fn fits(&self, shuttle: usize, offset: Offset) -> bool {
        self.cells_at(shuttle, offset).all(|cell| match self.ground.get(&cell.pos) {
            Some(Cell::Nothing) => true,
            Some(Cell::Bridge | Cell::Ribbon | Cell::RibbonBridge) => self.rules == Rules::Steam,
            _ => false,
        })
    }

    /// The other shuttles that one would overlap at `offset`.
    fn met_at(&self, shuttle: usize, offset: Offset) -> Vec<usize> {
        let wanted: BTreeSet<_> = self.cells_at(shuttle, offset).map(|cell| cell.pos).collect();
        let is_there = |other| self.cells(other).any(|cell| wanted.contains(&cell.pos));
        (0..self.shuttles.len()).filter(|&other| other != shuttle && is_there(other)).collect()
    }

    fn move_classic(&mut self, forces: Vec<[i32; 2]>) {
        for (shuttle, force) in forces.into_iter().enumerate() {
            for axis in [1, 0].into_iter().filter(|&axis| force[axis] != 0) {
                let target = self.ahead(shuttle, direction(axis, force[axis]));
                if self.fits(shuttle, target) && self.place(shuttle, target) {
                    break;
                }
            }
        }
    }

    fn move_steam(&mut self, mut forces: Vec<[i32; 2]>) {
        let mut turns = Vec::new();
        for (shuttle, force) in forces.iter_mut().enumerate() {
            for (axis, force) in force.iter_mut().enumerate() {
                let has_room = |way| self.fits(shuttle, self.ahead(shuttle, direction(axis, way)));
                if !has_room(1) && !has_room(-1) {
                    *force = 0;
                }
                if *force != 0 {
                    turns.push((-force.abs(), 1 - axis, self.position(shuttle), shuttle, axis));
                }
            }
        }
        turns.sort();
        let mut step = SteamStep { forces, moved: Default::default(), left: Default::default() };
        for (.., shuttle, axis) in turns {
            if !step.moved[1 - axis].contains(&shuttle) {
                self.take_turn(shuttle, axis, &mut step);
            }
        }
    }

    fn take_turn(&mut self, leader: usize, axis: usize, step: &mut SteamStep) {
        let force = std::mem::take(&mut step.forces[leader][axis]);
        let (dir, sign, mut budget) = (direction(axis, force), force.signum(), force.abs());
        let mut train = vec![leader];
        while budget > 0 {
            let before = train.len();
            if !self.couple(&mut train, dir, step) {
                break;
            }
            if train[before..].iter().any(|&added| step.forces[added][axis] * sign < 0) {
                train.sort_by_key(|&member| self.position(member));
                for &member in &train {
                    let cancelled = (-sign * step.forces[member][axis]).clamp(0, budget);
                    budget -= cancelled;
                    step.forces[member][axis] += sign * cancelled;
                }
                if budget == 0 {
                    break;
                }
            }
            budget -= 1;
            for &member in &train {
                step.left[axis].extend(self.cells(member).map(|cell| cell.pos));
                step.moved[axis].insert(member);
                self.shuttles[member].1 = self.ahead(member, dir);
                step.forces[member][1 - axis] = 0;
                if step.forces[member][axis] * sign > 0 {
                    step.forces[member][axis] -= sign;
                }
            }
        }
        // What the leader could not spend can still oppose a later train.
        step.forces[leader][axis] = sign * budget;
    }

    /// Adds whatever lies in the train's way, and says whether the train can move.
    fn couple(&self, train: &mut Vec<usize>, dir: Dir, step: &SteamStep) -> bool {
        let across = 1 - axis(dir);
        let mut next = 0;
        while let Some(&member) = train.get(next) {
            let target = self.ahead(member, dir);
            let met = self.met_at(member, target);
            if !self.fits(member, target)
                || met.iter().any(|other| step.moved[across].contains(other))
                || self.cells_at(member, target).any(|cell| step.left[across].contains(&cell.pos))
            {
                return false;
            }
            let added: Vec<_> = met.into_iter().filter(|other| !train.contains(other)).collect();
            train.extend(added);
            next += 1;
        }
        true
    }
}

/// What is known part way through a step. The arrays are by axis.
struct SteamStep {
    forces: Vec<[i32; 2]>,
    moved: [BTreeSet<usize>; 2],
    left: [BTreeSet<Pos>; 2],
}
