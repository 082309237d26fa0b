//! Vision: who is in whose cone, and whose colour stands out.

use dslc_diagnostics::Span;

use super::color;
use super::sprite_sizes::require_measured;
use super::touches::Touches;
use crate::program::{BlueprintId, Call, Program, Row, Val};
use crate::runtime::error::Result;
use crate::runtime::grid::{Area, Bounds, Grids};
use crate::runtime::pairs::{Pair, SearchCost};
use crate::runtime::state::{Arguments, PerRow, Renumbering, World};
use crate::vocabulary::{Feature, Method, Prop};

const THRESHOLDS: [Prop; 3] = [Prop::HueThreshold, Prop::SaturationThreshold, Prop::ValueThreshold];

pub struct Vision {
    /// The blueprint that each agent watches, and the call that said so.
    watched: PerRow<Option<(BlueprintId, Span)>>,
    /// Each watcher with each agent in its cone, in order of both.
    seen: Vec<Pair>,
    /// What can be seen of each blueprint.
    targets: Grids,
}

impl Vision {
    pub fn new(program: &Program) -> Self {
        Self { watched: PerRow::default(), seen: Vec::new(), targets: Grids::new(program) }
    }

    pub fn call(
        &mut self,
        world: &World,
        touches: &Touches,
        row: Row,
        &Call { method, span, .. }: &Call,
        arguments: Arguments,
    ) -> Result<Val> {
        let number = |index| world.heap.number(arguments.get(index));
        Ok(match method {
            Method::MonitorVision => {
                *self.watched.at(row) = Some((world.require_blueprint(arguments.get(0))?, span));
                Val::UNSET
            }
            Method::IsCamouflaged => {
                color::is_within(world.number(row, Prop::Color), number(0), [1, 2, 3].map(number))
                    .into()
            }
            _ => can_see_color(
                world,
                touches,
                Pair { a: row, b: world.require_agent(arguments.get(0))? },
            )
            .into(),
        })
    }

    #[inline]
    pub fn update(&mut self, world: &World) -> Result {
        self.targets.expire();
        let mut cost = SearchCost::default();
        self.seen.clear();
        for (row, &watched) in self.watched.written().iter().enumerate() {
            let (row, Some((watched, span))) = (Row::new(row), watched) else { continue };
            if !world.roster.records[row].is_listed() {
                continue;
            }
            let is_visible = |&row: &Row| {
                world.has(row, Feature::Costume) && world.is_true(row, Prop::Visionable)
            };
            let mut measured = Ok(());
            let targets = self.targets.of(watched, |targets| {
                let seen = |row| world.pictures.get(row).seen;
                let visible = world.roster.active(watched).filter(is_visible);
                if world.program.reads_sight {
                    measured = visible
                        .clone()
                        .try_for_each(|row| require_measured(world, row, seen(row), "who is seen"));
                }
                let picture = |row| Area::new(row, world.position(row), seen(row));
                let usual_reach = world.number(row, Prop::ViewDistance) / 8.0;
                targets.fill(
                    visible.filter(|&row| seen(row).is_some()).map(picture),
                    usual_reach.max(8.0),
                );
            });
            measured.map_err(|error| error.at(span))?;
            if targets.is_empty() {
                continue;
            }
            let Some(cone) = Cone::of(world, row) else { continue };
            let start = self.seen.len();
            let comparisons = targets.search(
                &cone.bounds,
                |bounds| cone.may_overlap(bounds),
                |target| {
                    if target.row != row && cone.overlaps(target) {
                        self.seen.push(Pair { a: row, b: target.row });
                    }
                },
            );
            self.seen[start..].sort_unstable_by_key(|pair| pair.b);
            cost.spend(comparisons, self.seen.len())
                .map_err(|error| error.at(span).by(world.name(row)))?;
        }
        Ok(())
    }

    /// The corners of the cone of an agent that watches others.
    pub fn cone(&self, world: &World, row: Row) -> Option<[[f64; 2]; 4]> {
        self.watched.get(row).and_then(|_| Cone::of(world, row)).map(|cone| cone.corners)
    }

    pub fn watches(&self, row: Row, blueprint: BlueprintId) -> bool {
        self.watched.get(row).is_some_and(|(watched, _)| watched == blueprint)
    }

    /// The watcher with each agent that was in its cone after UPDATE, in order.
    pub fn seen_by(&self, row: Row) -> &[Pair] {
        let from = &self.seen[self.seen.partition_point(|pair| pair.a < row)..];
        &from[..from.iter().take_while(|pair| pair.a == row).count()]
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
        self.watched.renumber(renumbering);
        self.seen.clear();
    }
}

/// Whether A can tell B's colour from that of the agent which B is inside. As in the app, it
/// cannot unless B has Vision, Costume and Touches.
pub fn can_see_color(world: &World, touches: &Touches, Pair { a, b }: Pair) -> bool {
    let needed = [Feature::Vision, Feature::Costume, Feature::Touches];
    needed.into_iter().all(|feature| world.has(b, feature))
        && touches.container(world, b, None).is_none_or(|background| {
            let [own, behind] = [b, background].map(|row| world.number(row, Prop::Color));
            !color::is_within(own, behind, THRESHOLDS.map(|threshold| world.number(a, threshold)))
        })
}

/// The figure between an agent and three points at the limit of its sight. It is convex.
struct Cone {
    corners: [[f64; 2]; 4],
    bounds: Area,
}

impl Cone {
    /// `None` if the cone has no area.
    fn of(world: &World, row: Row) -> Option<Self> {
        let distance = world.amount(row, Prop::ViewDistance)?.abs();
        let half_angle = world.amount(row, Prop::ViewAngle)?.abs().min(180.0).to_radians() / 2.0;
        let (eye, heading) = (world.position(row), world.motions.get(row).heading);
        let ((down, across), (sin, cos)) = (libm::sincos(heading), libm::sincos(half_angle));
        let point = |sin: f64, cos: f64| {
            [
                eye[0] + distance * (across * cos - down * sin),
                eye[1] + distance * (down * cos + across * sin),
            ]
        };
        let corners = [eye, point(-sin, cos), point(0.0, 1.0), point(sin, cos)];
        let extreme = |axis: usize, pick: fn(f64, f64) -> f64| {
            corners.iter().map(|it| it[axis]).fold(eye[axis], pick)
        };
        let (low, high) = (
            [0, 1].map(|axis| extreme(axis, f64::min)),
            [0, 1].map(|axis| extreme(axis, f64::max)),
        );
        let center = [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0);
        Some(Self {
            corners,
            bounds: Area { row, center, reach: [0, 1].map(|axis| high[axis] - center[axis]) },
        })
    }

    /// Whether it overlaps a box round a whole group, with slack for rounding.
    fn may_overlap(&self, bounds: &Bounds) -> bool {
        let sizes = [bounds.low, bounds.high, bounds.reach, self.bounds.center, self.bounds.reach];
        let slack = sizes.as_flattened().iter().map(|size| size.abs()).sum::<f64>() * 1e-12;
        let center = [0, 1].map(|axis| bounds.low[axis].midpoint(bounds.high[axis]));
        let reach = [0, 1].map(|axis| bounds.extent()[axis] / 2.0 + bounds.reach[axis] + slack);
        // With vast sizes, the products in the test could overflow.
        slack > 1.0 || self.overlaps(&Area { center, reach, ..self.bounds })
    }

    /// Two convex figures overlap unless an edge of one parts them.
    #[inline(always)]
    fn overlaps(&self, target: &Area) -> bool {
        let overlaps_on = |axis: usize| {
            (target.center[axis] - self.bounds.center[axis]).abs()
                < target.reach[axis] + self.bounds.reach[axis]
        };
        let reaches_inside = |edge: usize| {
            let (from, to) = (self.corners[edge], self.corners[(edge + 1) % 4]);
            let inward = [from[1] - to[1], to[0] - from[0]];
            let depth = |axis: usize| {
                inward[axis] * (target.center[axis] - from[axis])
                    + inward[axis].abs() * target.reach[axis]
            };
            depth(0) + depth(1) > 0.0
        };
        overlaps_on(0) && overlaps_on(1) && (0..4).all(reaches_inside)
    }
}
