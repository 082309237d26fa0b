//! Movement: each agent plans a position during the tick, and takes it at the end.

use std::f64::consts::{FRAC_PI_4, PI, TAU};

use super::mover::{Mover, Movers};
use super::seeking::{Seeking, Sight};
use super::touches::Touches;
use crate::program::{Call, Program, Row, Val};
use crate::runtime::error::Result;
use crate::runtime::state::{Arguments, Heap, Motion, Renumbering, World, columns};
use crate::vocabulary::{Feature, Method, MovementType, Prop, Term};

/// How near its target a seeker halts.
const SEEK_HALT: f64 = 5.0;
/// For how many ticks a move keeps `isMoving` true.
const MOVING_TICKS: u64 = 10;
/// How far a steered agent must go on an axis to count as moving, since trackers jitter.
const STEERED_MOVE: f64 = 3.0;

pub struct Movement {
    pub seeking: Seeking,
    /// The agents that have the feature, in order of creation.
    movers: Vec<Row>,
    types: Types,
    /// West, north, east and south.
    compass: [Val; 4],
}

impl Movement {
    pub fn new(program: &Program, heap: &mut Heap) -> Self {
        let compass = ["W", "N", "E", "S"].map(|point| Val::symbol(heap.intern(point)));
        Self {
            seeking: Seeking::new(program),
            movers: Vec::new(),
            types: Types::default(),
            compass,
        }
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
        match method {
            Method::JitterRotate => world.motions.at(row).jitters_rotation = true,
            Method::SetMovementType => self.set_type_and_props(world, row, arguments),
            Method::WanderUntilInside => {
                world.set(row, Prop::TargetCharacterType, arguments.get(0));
                set_type(world, row, MovementType::WanderUntilCharacter);
            }
            Method::SeekNearest
            | Method::SeekNearestVisibleCone
            | Method::SeekNearestVisibleColor => {
                let (sight, kind) = match method {
                    Method::SeekNearestVisibleCone => (Sight::InCone, MovementType::SeekOrWander),
                    Method::SeekNearestVisibleColor => (Sight::InColor, MovementType::SeekOrWander),
                    _ => (Sight::Any, MovementType::Seek),
                };
                self.seeking.start(row, world.require_blueprint(arguments.get(0))?, sight, span);
                set_type(world, row, kind);
            }
            _ => Mover::with(world, row, |mover| move_by_call(mover, method, arguments)),
        }
        Ok(Val::UNSET)
    }

    pub fn steer(world: &mut World, row: Row, place: [f64; 2]) {
        if world.has(row, Feature::Movement) {
            world.motions.at(row).is_steered = true;
            Mover::with(world, row, |mut mover| mover.queue(place));
        } else {
            world.force(row, Prop::X.into(), place[0].into());
            world.force(row, Prop::Y.into(), place[1].into());
        }
    }

    /// Lets each active agent that nobody steers work out a pending position.
    pub fn plan(&mut self, world: &mut World, touches: &Touches) {
        if self.movers.is_empty() {
            return;
        }
        let stopped = Movers::with(world, |world, movers| self.plan_each(world, movers, touches));
        stopped.into_iter().for_each(|row| set_type(world, row, MovementType::Stop));
    }

    /// Gives the agents that must stop, since they wander until they are inside nothing.
    #[inline(never)]
    fn plan_each(&mut self, world: &World, movers: &mut Movers, touches: &Touches) -> Vec<Row> {
        let mut stopped = Vec::new();
        for &row in self.movers.iter().filter(|&&row| world.roster.records[row].is_active()) {
            let mut mover = movers.get(world, row);
            if mover.motion.is_steered {
                continue;
            }
            let kind = self.types.named(&world.heap, world.get(row, Prop::MovementType));
            if !matches!(kind, MovementType::Seek | MovementType::SeekOrWander) {
                self.seeking.stop(row);
            }
            let target = || [Prop::TargetX, Prop::TargetY].map(|axis| world.number(row, axis));
            match kind {
                MovementType::Stop => {}
                MovementType::Wander => mover.wander(),
                MovementType::EdgeToEdge => mover.edge_to_edge(),
                MovementType::SetLocation => mover.queue(target()),
                MovementType::GoLocation => {
                    let halt = mover.number(Prop::Distance) / 2.0;
                    mover.approach(target(), halt, f64::to_degrees);
                }
                MovementType::Jitter => {
                    let most = mover.number(Prop::JitterDistance);
                    mover.jitter(-most, most, true);
                }
                MovementType::Float => mover.float(),
                MovementType::WanderUntilCharacter => {
                    let wanted = world.get(row, Prop::TargetCharacterType);
                    let container = world.find_blueprint(wanted);
                    if wanted == Val::UNSET {
                        stopped.push(row);
                    } else if container.is_none()
                        || touches.container(world, row, container).is_none()
                    {
                        mover.wander();
                    }
                }
                MovementType::Seek | MovementType::SeekOrWander => match self.seeking.target(row) {
                    // The app stores radians, and a seeker that wanders on takes them for degrees.
                    Some(target) if world.roster.exists(target) => {
                        mover.approach(world.position(target), SEEK_HALT, |radians| radians);
                    }
                    None if kind == MovementType::SeekOrWander => mover.wander(),
                    _ => {}
                },
            }
        }
        stopped
    }

    /// Updates `isMoving` and turns each heading toward the pending move. Frame 0 counts as a move.
    pub fn update_headings(&self, world: &mut World, frame: u64) {
        use Prop::{CompassDirection, IsMoving, UseAutoOrientation, X, Y};
        if self.movers.is_empty() {
            return;
        }
        let World { table, motions, heap, random, roster, .. } = world;
        let (rows, mut orientations) = (roster.records.len(), Vec::new());
        let [x, y, faces_ahead, compass, is_moving] =
            columns(table, rows, [X, Y, UseAutoOrientation, CompassDirection, IsMoving]);
        let motions = motions.first(rows);
        for &row in &self.movers {
            let (at, motion) = (row.index(), &mut motions[row.index()]);
            let offset = |pending: f64, now: Val| match pending.is_nan() {
                true => 0.0,
                false => pending - heap.number(now),
            };
            let offsets = [offset(motion.pending[0], x[at]), offset(motion.pending[1], y[at])];
            let least = if motion.is_steered { STEERED_MOVE } else { 0.0 };
            let has_moved = offsets.iter().any(|offset| offset.abs() > least);
            if has_moved {
                motion.last_move = frame;
            }
            is_moving[at] = (frame < motion.last_move + MOVING_TICKS).into();
            if std::mem::take(&mut motion.jitters_rotation) {
                orientations.push((row, random.between(0.0, TAU)));
            } else if let Some(heading) = turn(motion, offsets, has_moved) {
                compass[at] =
                    self.compass[((heading + PI + FRAC_PI_4) * (2.0 / PI)) as u8 as usize % 4];
                if heap.is_true(faces_ahead[at]) {
                    orientations.push((row, heading.rem_euclid(TAU)));
                }
            }
        }
        orientations.into_iter().for_each(|(row, angle)| world.set(row, Prop::Orientation, angle));
    }

    /// Moves each agent to its pending position, whatever the limits of `x` and `y`.
    pub fn take_positions(&self, world: &mut World) {
        if self.movers.is_empty() {
            return;
        }
        let rows = world.roster.records.len();
        let [x, y] = columns(&mut world.table, rows, [Prop::X, Prop::Y]);
        let motions = world.motions.first(rows);
        for row in &self.movers {
            let motion = &mut motions[row.index()];
            motion.has_position = true;
            let [across, down] = std::mem::replace(&mut motion.pending, [f64::NAN; 2]);
            if !across.is_nan() {
                x[row.index()] = Val::computed(across);
            }
            if !down.is_nan() {
                y[row.index()] = Val::computed(down);
            }
        }
    }

    fn set_type_and_props(&mut self, world: &mut World, row: Row, arguments: Arguments) {
        let props: &[Prop] = match self.types.named(&world.heap, arguments.get(0)) {
            MovementType::EdgeToEdge => {
                &[Prop::MovementType, Prop::Distance, Prop::Direction, Prop::BounceAngle]
            }
            _ => &[Prop::MovementType, Prop::Distance],
        };
        props.iter().zip(arguments.0).for_each(|(&prop, &value)| world.set(row, prop, value));
        if world.heap.text(arguments.get(props.len())) == Some("rand") {
            Mover::with(world, row, |mut mover| mover.turn_at_random(0.0, 180.0));
        }
    }
}

/// The movement type that each symbol spells, as far as they have been asked for.
#[derive(Default)]
struct Types(Vec<Option<MovementType>>);

impl Types {
    #[inline(always)]
    fn named(&mut self, heap: &Heap, name: Val) -> MovementType {
        let known = name.as_symbol().and_then(|symbol| *self.0.get(symbol.index())?);
        known.unwrap_or_else(|| self.learn(heap, name))
    }

    #[cold]
    fn learn(&mut self, heap: &Heap, name: Val) -> MovementType {
        let kind = heap.text(name).and_then(MovementType::find).unwrap_or(MovementType::Stop);
        if let Some(symbol) = name.as_symbol() {
            self.0.resize(self.0.len().max(symbol.index() + 1), None);
            self.0[symbol.index()] = Some(kind);
        }
        kind
    }
}

/// The methods that give an agent a pending position or a direction.
fn move_by_call(mut mover: Mover, method: Method, arguments: Arguments) {
    let (heap, stage) = (&mover.world.heap, &mover.world.program.stage);
    let [first, second] = [0, 1].map(|index| arguments.given(index).map(|it| heap.number(it)));
    let both = [first, second].map(|number| number.unwrap_or(f64::NAN));
    match method {
        Method::QueuePosition => mover.queue(both),
        Method::JitterPos => {
            let is_whole = arguments.given(2).is_none_or(|whole| heap.is_true(whole));
            mover.jitter(first.unwrap_or(-5.0), second.unwrap_or(5.0), is_whole);
        }
        Method::SetRandomDirection => mover.turn_at_random(0.0, 360.0),
        Method::SetRandomStartPosition => {
            let place = both.map(|side| mover.random.between(-side / 2.0, side / 2.0));
            mover.queue(place);
        }
        _ => {
            if method == Method::SetRandomStart {
                mover.turn_at_random(0.0, 360.0);
            }
            let mut place = mover.position();
            if method != Method::SetRandomPositionY {
                place[0] = mover.random.between(stage.left, stage.right);
            }
            if method != Method::SetRandomPositionX {
                place[1] = mover.random.between(stage.top, stage.bottom);
            }
            mover.queue(place);
        }
    }
}

fn set_type(world: &mut World, row: Row, kind: MovementType) {
    let name = Val::symbol(world.heap.intern(kind.name()));
    world.put(row, Prop::MovementType, name);
}

/// Turns a heading part of the way toward a move that is long enough, and gives the new one.
#[inline(always)]
fn turn(motion: &mut Motion, offsets: [f64; 2], has_moved: bool) -> Option<f64> {
    if !(offsets.iter().any(|it| it.abs() >= 1.0) && (has_moved || motion.bearing != 0.0)) {
        return None;
    }
    if has_moved && offsets.map(f64::to_bits) != motion.last_offsets.map(f64::to_bits) {
        (motion.bearing, motion.last_offsets) = (libm::atan2(offsets[1], offsets[0]), offsets);
    }
    // A steered agent that has all but stopped finishes its last turn, and quickly.
    let share = if has_moved { 0.25 } else { 0.8 };
    motion.heading = short_way(motion.heading + short_way(motion.bearing - motion.heading) * share);
    Some(motion.heading)
}

/// The same turn, by at most half a circle either way.
#[inline]
fn short_way(angle: f64) -> f64 {
    if angle.abs() > PI {
        std::hint::cold_path();
        return angle - TAU.copysign(angle);
    }
    angle
}
