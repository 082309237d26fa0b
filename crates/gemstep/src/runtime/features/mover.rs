//! The ways in which one agent works out its pending position.
//!
//! Sines and arctangents come from `libm`, which gives the same bits on every machine.

use std::f64::consts::PI;
use std::mem::swap;

use crate::program::{Row, Slot, Val};
use crate::runtime::grid::distance;
use crate::runtime::state::{Motion, PerRow, Random, World};
use crate::vocabulary::Prop;

/// The chance on each tick that a wandering agent does not turn.
const STRAIGHT_ON_CHANCE: f64 = 0.98;
/// How near a wall `edgeToEdge` turns.
const EDGE_MARGIN: f64 = 5.0;
const FLOAT_STEP: f64 = 2.0;
const FLOAT_CEILING: f64 = -300.0;

/// All that planning a move can change. It is taken out of the world for the while, so that the rest
/// is only read.
pub struct Movers {
    motions: PerRow<Motion>,
    directions: PerRow<Val>,
    random: Random,
}

impl Movers {
    #[inline(always)]
    pub fn with<T>(world: &mut World, work: impl FnOnce(&World, &mut Self) -> T) -> T {
        let mut movers = Self {
            motions: PerRow::new(Motion::AT_REST),
            directions: PerRow::new(Val::UNSET),
            random: world.random.clone(),
        };
        movers.swap_with(world);
        let result = work(world, &mut movers);
        movers.swap_with(world);
        result
    }

    #[inline(always)]
    fn swap_with(&mut self, world: &mut World) {
        swap(&mut self.motions, &mut world.motions);
        swap(&mut self.directions, &mut world.table[Slot::from(Prop::Direction)].values);
        swap(&mut self.random, &mut world.random);
    }

    #[inline(always)]
    pub fn get<'a>(&'a mut self, world: &'a World<'a>, row: Row) -> Mover<'a> {
        let (motion, direction) = (self.motions.at(row), self.directions.at(row));
        Mover { world, row, motion, direction, random: &mut self.random }
    }
}

pub struct Mover<'a> {
    pub world: &'a World<'a>,
    pub row: Row,
    pub motion: &'a mut Motion,
    pub direction: &'a mut Val,
    pub random: &'a mut Random,
}

impl Mover<'_> {
    /// Lets one agent move.
    pub fn with<T>(world: &mut World, row: Row, work: impl FnOnce(Mover) -> T) -> T {
        Movers::with(world, |world, movers| work(movers.get(world, row)))
    }

    #[inline(always)]
    pub fn number(&self, prop: Prop) -> f64 {
        self.world.number(self.row, prop)
    }

    #[inline(always)]
    pub fn position(&self) -> [f64; 2] {
        self.world.position(self.row)
    }

    #[inline(always)]
    pub fn turn_at_random(&mut self, low: f64, high: f64) {
        *self.direction = self.random.between(low, high).into();
    }

    #[inline(always)]
    pub fn wander(mut self) {
        if self.world.is_true(self.row, Prop::DoRandomOnWander)
            && self.random.unit() > STRAIGHT_ON_CHANCE
        {
            let direction = self.degrees();
            self.turn_at_random(direction - 90.0, direction + 90.0);
        }
        let place = self.stride();
        self.queue(place);
    }

    pub fn edge_to_edge(mut self) {
        let (stage, [x, y]) = (&self.world.program.stage, self.position());
        let (direction, turn) = (self.degrees(), self.number(Prop::BounceAngle));
        if x >= stage.right - EDGE_MARGIN || y <= stage.top + EDGE_MARGIN {
            *self.direction = (direction + turn).into();
        } else if x <= stage.left + EDGE_MARGIN || y >= stage.bottom - EDGE_MARGIN {
            *self.direction = (direction - turn).into();
        }
        self.motion.pending = self.stride();
    }

    pub fn float(self) {
        self.motion.pending[1] = (self.number(Prop::Y) - FLOAT_STEP).max(FLOAT_CEILING);
    }

    /// Queues a stride toward a target that is at least `halt` away. Its direction, in radians, is
    /// stored as `unit` gives it.
    pub fn approach(mut self, target: [f64; 2], halt: f64, unit: fn(f64) -> f64) {
        let (from, length) = (self.position(), self.number(Prop::Distance));
        let (gap, offset) = (distance(from, target), [0, 1].map(|axis| target[axis] - from[axis]));
        if gap >= halt && gap > 0.0 {
            self.queue([0, 1].map(|axis| from[axis] + offset[axis] / gap * length));
            *self.direction = unit(0.0 - libm::atan2(offset[1], offset[0])).into();
        }
    }

    pub fn jitter(mut self, low: f64, high: f64, is_whole: bool) {
        let draw = if is_whole { Random::whole_between } else { Random::between };
        let place = self.position().map(|at| at + draw(self.random, low, high));
        self.queue(place);
    }

    /// Makes a position pending, wrapped round or held inside the walls.
    #[inline(always)]
    pub fn queue(&mut self, [x, y]: [f64; 2]) {
        let stage = &self.world.program.stage;
        let is_clear = x - 1.0 > stage.left
            && x + 1.0 < stage.right
            && y - 1.0 > stage.top
            && y + 1.0 < stage.bottom;
        self.motion.pending = [x, y];
        if !is_clear {
            let Self { world, row, motion, direction, random } = self;
            Mover { world, row: *row, motion, direction, random }.apply_walls();
        }
    }

    #[inline(always)]
    fn degrees(&self) -> f64 {
        self.world.heap.number(*self.direction)
    }

    /// Where one stride leads.
    #[inline(always)]
    fn stride(&mut self) -> [f64; 2] {
        let (direction, length, [x, y]) =
            (self.degrees(), self.number(Prop::Distance), self.position());
        let (known, unit) = &mut self.motion.stride;
        if *known != direction {
            let (sin, cos) = libm::sincos(direction * PI / 180.0);
            (*known, *unit) = (direction, [cos, -sin]);
        }
        [x + unit[0] * length, y + unit[1] * length]
    }

    #[cold]
    fn apply_walls(mut self) {
        let (stage, [x, y]) = (&self.world.program.stage, self.motion.pending);
        let [top, right, bottom, left] = stage.wrap;
        // The axis, whether the wall wraps, whether it is passed and where that leads, whether it is
        // hit and where that leads, and the lowest direction away from it.
        let walls = [
            (
                0,
                left,
                (x <= stage.left, stage.right - 1.0),
                (x - 1.0 < stage.left, stage.left + 2.0),
                -89.0,
            ),
            (
                0,
                right,
                (x >= stage.right, stage.left + 1.0),
                (x + 1.0 >= stage.right, stage.right - 2.0),
                91.0,
            ),
            (
                1,
                top,
                (y <= stage.top, stage.bottom - 1.0),
                (y - 1.0 <= stage.top, stage.top + 2.0),
                181.0,
            ),
            (
                1,
                bottom,
                (y >= stage.bottom, stage.top + 1.0),
                (y + 1.0 > stage.bottom, stage.bottom - 2.0),
                1.0,
            ),
        ];
        for (axis, wraps, passed, hit, away) in walls {
            if let (true, to) = if wraps { passed } else { hit } {
                self.motion.pending[axis] = to;
                if !wraps && stage.bounce {
                    self.turn_at_random(away, away + 178.0);
                }
            }
        }
    }
}
