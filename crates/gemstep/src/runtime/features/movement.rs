//! Movement: each agent plans a position during the tick, and takes it at the end.
//!
//! Sines and arctangents come from `libm`, which gives the same bits on every machine.

use std::f64::consts::{FRAC_PI_4, PI, TAU};

use super::seeking::{Seeking, Sight};
use super::touches::Touches;
use crate::program::{Call, Program, Row, Val};
use crate::runtime::error::Result;
use crate::runtime::grid::distance;
use crate::runtime::state::{Arguments, Heap, Renumbering, World};
use crate::vocabulary::{Feature, Method, MovementType, Prop, Term};

/// The chance on each tick that a wandering agent does not turn.
const STRAIGHT_ON_CHANCE: f64 = 0.98;
/// How near a wall `edgeToEdge` turns.
const EDGE_MARGIN: f64 = 5.0;
/// How near its target a seeker halts.
const SEEK_HALT: f64 = 5.0;
/// For how many ticks a move keeps `isMoving` true.
const MOVING_TICKS: u64 = 10;
/// How far a steered agent must go on an axis to count as moving, since trackers jitter.
const STEERED_MOVE: f64 = 3.0;
const FLOAT_STEP: f64 = 2.0;
const FLOAT_CEILING: f64 = -300.0;

pub struct Movement {
    pub seeking: Seeking,
    /// The agents that have the feature, in order of creation.
    movers: Vec<Row>,
    /// The movement type that each symbol spells, as far as they have been asked for.
    types: Vec<Option<MovementType>>,
    /// West, north, east and south.
    compass: [Val; 4],
}

impl Movement {
    pub fn new(program: &Program, heap: &mut Heap) -> Self {
        let compass = ["W", "N", "E", "S"].map(|point| Val::symbol(heap.intern(point)));
        Self { seeking: Seeking::new(program), movers: Vec::new(), types: Vec::new(), compass }
    }

    pub fn register(&mut self, world: &mut World, row: Row) {
        if world.has(row, Feature::Movement) {
            self.movers.push(row);
            world.motions.at(row);
        }
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
        self.movers.retain_mut(|row| renumbering.apply(row));
        self.seeking.renumber(renumbering);
    }

    pub fn call(
        &mut self,
        world: &mut World,
        row: Row,
        &Call { method, span, .. }: &Call,
        arguments: Arguments,
    ) -> Result<Val> {
        let number = |index| arguments.given(index).map(|value| world.heap.number(value));
        let (first, second) = (number(0), number(1));
        let both = [first, second].map(|number| number.unwrap_or(f64::NAN));
        let stage = &world.program.stage;
        match method {
            Method::QueuePosition => queue(world, row, both),
            Method::JitterPos => {
                let is_whole = arguments.given(2).is_none_or(|whole| world.heap.is_true(whole));
                jitter(world, row, first.unwrap_or(-5.0), second.unwrap_or(5.0), is_whole);
            }
            Method::JitterRotate => world.motions.at(row).jitters_rotation = true,
            Method::SetRandomDirection => turn_at_random(world, row, 0.0, 360.0),
            Method::SetRandomStartPosition => {
                let place = both.map(|side| world.random.between(-side / 2.0, side / 2.0));
                queue(world, row, place);
            }
            Method::SetRandomStart
            | Method::SetRandomPosition
            | Method::SetRandomPositionX
            | Method::SetRandomPositionY => {
                if method == Method::SetRandomStart {
                    turn_at_random(world, row, 0.0, 360.0);
                }
                let mut place = world.position(row);
                if method != Method::SetRandomPositionY {
                    place[0] = world.random.between(stage.left, stage.right);
                }
                if method != Method::SetRandomPositionX {
                    place[1] = world.random.between(stage.top, stage.bottom);
                }
                queue(world, row, place);
            }
            Method::SetMovementType => self.set_type_and_props(world, row, arguments),
            Method::WanderUntilInside => {
                world.set(row, Prop::TargetCharacterType, arguments.get(0));
                set_type(world, row, MovementType::WanderUntilCharacter);
            }
            _ => {
                let (sight, kind) = match method {
                    Method::SeekNearestVisibleCone => (Sight::InCone, MovementType::SeekOrWander),
                    Method::SeekNearestVisibleColor => (Sight::InColor, MovementType::SeekOrWander),
                    _ => (Sight::Any, MovementType::Seek),
                };
                self.seeking.start(row, world.require_blueprint(arguments.get(0))?, sight, span);
                set_type(world, row, kind);
            }
        }
        Ok(Val::UNSET)
    }

    pub fn steer(world: &mut World, row: Row, place: [f64; 2]) {
        if world.has(row, Feature::Movement) {
            world.motions.at(row).is_steered = true;
            queue(world, row, place);
        } else {
            world.force(row, Prop::X.into(), place[0].into());
            world.force(row, Prop::Y.into(), place[1].into());
        }
    }

    /// Lets each active agent that nobody steers work out a pending position.
    pub fn plan(&mut self, world: &mut World, touches: &Touches) {
        for index in 0..self.movers.len() {
            let row = self.movers[index];
            if !world.roster.records[row].is_active() || world.motions.at(row).is_steered {
                continue;
            }
            let kind = self.type_named(&world.heap, world.get(row, Prop::MovementType));
            if !matches!(kind, MovementType::Seek | MovementType::SeekOrWander) {
                self.seeking.stop(row);
            }
            let target = |world: &World| {
                [world.number(row, Prop::TargetX), world.number(row, Prop::TargetY)]
            };
            match kind {
                MovementType::Stop => {}
                MovementType::Wander => wander(world, row),
                MovementType::EdgeToEdge => edge_to_edge(world, row),
                MovementType::SetLocation => queue(world, row, target(world)),
                MovementType::GoLocation => {
                    let halt = world.number(row, Prop::Distance) / 2.0;
                    if let Some(angle) = approach(world, row, target(world), halt) {
                        world.put(row, Prop::Direction, angle.to_degrees());
                    }
                }
                MovementType::Jitter => {
                    let most = world.number(row, Prop::JitterDistance);
                    jitter(world, row, -most, most, true);
                }
                MovementType::Float => {
                    world.motions.at(row).pending[1] =
                        (world.number(row, Prop::Y) - FLOAT_STEP).max(FLOAT_CEILING);
                }
                MovementType::WanderUntilCharacter => {
                    let container = world.find_blueprint(world.get(row, Prop::TargetCharacterType));
                    if world.get(row, Prop::TargetCharacterType) == Val::UNSET {
                        set_type(world, row, MovementType::Stop);
                    } else if container.is_none()
                        || touches.container(world, row, container).is_none()
                    {
                        wander(world, row);
                    }
                }
                MovementType::Seek | MovementType::SeekOrWander => match self.seeking.target(row) {
                    Some(target) if world.roster.exists(target) => {
                        // The app stores radians, and a seeker that wanders on takes them for degrees.
                        if let Some(angle) = approach(world, row, world.position(target), SEEK_HALT)
                        {
                            world.put(row, Prop::Direction, angle);
                        }
                    }
                    None if kind == MovementType::SeekOrWander => wander(world, row),
                    _ => {}
                },
            }
        }
    }

    /// Updates `isMoving` and turns each heading toward the pending move. Frame 0 counts as a move.
    pub fn update_headings(&self, world: &mut World, frame: u64) {
        for &row in &self.movers {
            let [x, y] = world.position(row);
            let motion = world.motions.at(row);
            let offset =
                |pending: f64, now: f64| if pending.is_nan() { 0.0 } else { pending - now };
            let (across, down) = (offset(motion.pending[0], x), offset(motion.pending[1], y));
            let least = if motion.is_steered { STEERED_MOVE } else { 0.0 };
            let has_moved = across.abs() > least || down.abs() > least;
            if has_moved {
                motion.last_move = frame;
            }
            let is_moving = frame < motion.last_move + MOVING_TICKS;
            if std::mem::take(&mut motion.jitters_rotation) {
                let angle = world.random.between(0.0, TAU);
                world.set(row, Prop::Orientation, angle);
            } else if (across.abs() >= 1.0 || down.abs() >= 1.0)
                && (has_moved || motion.bearing != 0.0)
            {
                // A steered agent that has all but stopped finishes its last turn, and quickly.
                let share = if has_moved { 0.25 } else { 0.8 };
                if has_moved
                    && [across, down].map(f64::to_bits) != motion.last_offsets.map(f64::to_bits)
                {
                    (motion.bearing, motion.last_offsets) =
                        (libm::atan2(down, across), [across, down]);
                }
                let heading =
                    short_way(motion.heading + short_way(motion.bearing - motion.heading) * share);
                motion.heading = heading;
                world.put(
                    row,
                    Prop::CompassDirection,
                    self.compass[((heading + PI + FRAC_PI_4) * (2.0 / PI)) as usize % 4],
                );
                if world.is_true(row, Prop::UseAutoOrientation) {
                    world.set(row, Prop::Orientation, heading.rem_euclid(TAU));
                }
            }
            world.put(row, Prop::IsMoving, is_moving);
        }
    }

    /// Moves each agent to its pending position, whatever the limits of `x` and `y`.
    pub fn take_positions(&self, world: &mut World) {
        for &row in &self.movers {
            let motion = world.motions.at(row);
            motion.has_position = true;
            let [x, y] = std::mem::replace(&mut motion.pending, [f64::NAN; 2]);
            if !x.is_nan() {
                world.put(row, Prop::X, x);
            }
            if !y.is_nan() {
                world.put(row, Prop::Y, y);
            }
        }
    }

    #[inline(always)]
    fn type_named(&mut self, heap: &Heap, name: Val) -> MovementType {
        let read = || heap.text(name).and_then(MovementType::find).unwrap_or(MovementType::Stop);
        let Some(symbol) = name.as_symbol() else { return read() };
        if symbol.index() >= self.types.len() {
            self.types.resize(symbol.index() + 1, None);
        }
        *self.types[symbol.index()].get_or_insert_with(read)
    }

    fn set_type_and_props(&mut self, world: &mut World, row: Row, arguments: Arguments) {
        let props: &[Prop] = match self.type_named(&world.heap, arguments.get(0)) {
            MovementType::EdgeToEdge => {
                &[Prop::MovementType, Prop::Distance, Prop::Direction, Prop::BounceAngle]
            }
            _ => &[Prop::MovementType, Prop::Distance],
        };
        props.iter().zip(arguments.0).for_each(|(&prop, &value)| world.set(row, prop, value));
        if world.heap.text(arguments.get(props.len())) == Some("rand") {
            turn_at_random(world, row, 0.0, 180.0);
        }
    }
}

fn set_type(world: &mut World, row: Row, kind: MovementType) {
    let name = Val::symbol(world.heap.intern(kind.name()));
    world.put(row, Prop::MovementType, name);
}

/// The same turn, by at most half a circle either way.
#[inline]
fn short_way(angle: f64) -> f64 {
    if angle > PI {
        angle - TAU
    } else if angle < -PI {
        angle + TAU
    } else {
        angle
    }
}

fn turn_at_random(world: &mut World, row: Row, low: f64, high: f64) {
    let direction = world.random.between(low, high);
    world.put(row, Prop::Direction, direction);
}

/// Where one stride leads.
#[inline(always)]
fn stride(world: &mut World, row: Row) -> [f64; 2] {
    let (direction, length) =
        (world.number(row, Prop::Direction), world.number(row, Prop::Distance));
    let [x, y] = world.position(row);
    let (known, unit) = &mut world.motions.at(row).stride;
    if *known != direction {
        let (sin, cos) = libm::sincos(direction * PI / 180.0);
        (*known, *unit) = (direction, [cos, -sin]);
    }
    [x + unit[0] * length, y + unit[1] * length]
}

#[inline(always)]
fn wander(world: &mut World, row: Row) {
    if world.is_true(row, Prop::DoRandomOnWander) && world.random.unit() > STRAIGHT_ON_CHANCE {
        let direction = world.number(row, Prop::Direction);
        turn_at_random(world, row, direction - 90.0, direction + 90.0);
    }
    let place = stride(world, row);
    queue(world, row, place);
}

fn edge_to_edge(world: &mut World, row: Row) {
    let (stage, [x, y]) = (&world.program.stage, world.position(row));
    let (direction, turn) =
        (world.number(row, Prop::Direction), world.number(row, Prop::BounceAngle));
    if x >= stage.right - EDGE_MARGIN || y <= stage.top + EDGE_MARGIN {
        world.put(row, Prop::Direction, direction + turn);
    } else if x <= stage.left + EDGE_MARGIN || y >= stage.bottom - EDGE_MARGIN {
        world.put(row, Prop::Direction, direction - turn);
    }
    world.motions.at(row).pending = stride(world, row);
}

/// Queues a stride toward a target that is at least `halt` away, and gives its direction in radians.
fn approach(world: &mut World, row: Row, target: [f64; 2], halt: f64) -> Option<f64> {
    let from = world.position(row);
    let gap = Some(distance(from, target)).filter(|&gap| gap >= halt && gap > 0.0)?;
    let (offset, length) =
        ([0, 1].map(|axis| target[axis] - from[axis]), world.number(row, Prop::Distance));
    queue(world, row, [0, 1].map(|axis| from[axis] + offset[axis] / gap * length));
    Some(0.0 - libm::atan2(offset[1], offset[0]))
}

fn jitter(world: &mut World, row: Row, low: f64, high: f64, is_whole: bool) {
    let place = world.position(row).map(|at| {
        at + if is_whole {
            world.random.whole_between(low, high)
        } else {
            world.random.between(low, high)
        }
    });
    queue(world, row, place);
}

/// Makes a position pending, wrapped round or held inside the walls.
#[inline(always)]
fn queue(world: &mut World, row: Row, [x, y]: [f64; 2]) {
    let stage = &world.program.stage;
    let is_clear = x - 1.0 > stage.left
        && x + 1.0 < stage.right
        && y - 1.0 > stage.top
        && y + 1.0 < stage.bottom;
    world.motions.at(row).pending = if is_clear { [x, y] } else { apply_walls(world, row, [x, y]) };
}

#[inline(never)]
fn apply_walls(world: &mut World, row: Row, [x, y]: [f64; 2]) -> [f64; 2] {
    let stage = &world.program.stage;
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
    let mut place = [x, y];
    for (axis, wraps, passed, hit, away) in walls {
        if let (true, to) = if wraps { passed } else { hit } {
            place[axis] = to;
            if !wraps && stage.bounce {
                turn_at_random(world, row, away, away + 178.0);
            }
        }
    }
    place
}
