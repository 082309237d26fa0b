//! The fields of the view. Their names in JSON are the original's.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use crate::forms::Key;
use crate::world::{Pos, Rules, ShuttleId, World};

index_vec::define_index_type! {
    /// Names a region. Ids follow the order in which the file first names a cell beside each.
    pub struct RegionId = u32;
    DISPLAY_FORMAT = "{}";
}

/// A world as shuttles, regions and engines that act on one another.
///
/// ```
/// use dslc_boilerplate::World;
/// use dslc_boilerplate::ast::{Ast, ShuttleType};
///
/// let ast = Ast::of(&World::parse("+S..")?.value)?;
/// assert_eq!(ast.shuttles[0].kind, ShuttleType::Track);
/// assert_eq!(ast.shuttles[0].pushed_by[0].mx, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Ast {
    /// The rules under which the world was analysed.
    pub rules: Rules,
    /// The world itself.
    pub grid: World,
    /// The shuttles, by id.
    pub shuttles: Vec<Shuttle>,
    /// The regions, by id.
    pub regions: Vec<Region>,
    /// The engines, in the order in which the file first names a cell of each.
    pub engines: Vec<Engine>,
    /// The buttons, by id.
    pub buttons: Vec<Button>,
    /// For each cell that a shuttle can cover: the one that stands there, or else the first that can.
    #[serde(serialize_with = "by_place")]
    pub shuttle_grid: BTreeMap<Pos, ShuttleId>,
    /// The engine of each engine cell.
    #[serde(serialize_with = "by_place")]
    pub engine_grid: BTreeMap<Pos, usize>,
    /// The region in each cell that no shuttle can cover. Where several cross, it is the last.
    #[serde(serialize_with = "by_place")]
    pub region_grid: BTreeMap<Pos, RegionId>,
    /// The region that each edge lies in. Along a ribbon it is that of the first lane.
    pub edge_grid: BTreeMap<Edge, RegionId>,
}

/// A shuttle, with everywhere that it can go.
///
/// Its per-state lists suppose that other shuttles are out of the way and buttons are pressed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Shuttle {
    /// Its cells, where the file has them.
    pub points: Vec<Point>,
    /// Whether it has only one state.
    pub immobile: bool,
    /// The shape of its set of states.
    #[serde(rename = "type")]
    pub kind: ShuttleType,
    /// The axis of a switch or a track.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<Axis>,
    /// Everywhere that walls let it go, by y and then x.
    pub states: Vec<State>,
    /// Its state in the file.
    pub initial: u32,
    /// For each cell that it ever blocks, whether it does so in each state.
    #[serde(serialize_with = "by_place")]
    pub fill: BTreeMap<Pos, Vec<bool>>,
    /// For each cell that it can cover, the lowest region whose air is there in each state.
    #[serde(serialize_with = "by_place")]
    pub adjacent_to: BTreeMap<Pos, Vec<Option<RegionId>>>,
    /// The axes along which it can move.
    pub moves: Moves,
    /// The pushes that are the same in every state.
    pub pushed_by: Vec<Push>,
}

/// One cell of a shuttle or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Point {
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Its name in a flat file.
    pub v: &'static str,
}

/// The shape of a shuttle's set of states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ShuttleType {
    /// One state.
    Immobile,
    /// Two states.
    Switch,
    /// More than two, along one axis.
    Track,
    /// States along both axes.
    StateMachine,
}

/// An axis of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    /// Across.
    X,
    /// Down.
    Y,
}

/// The axes along which a shuttle can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Moves {
    /// Across.
    pub x: bool,
    /// Up and down.
    pub y: bool,
}

/// One place that a shuttle can be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct State {
    /// How far it is to the right of its place in the file.
    pub dx: i32,
    /// How far it is below its place in the file.
    pub dy: i32,
    /// The pushes of this state, besides those of [`Shuttle::pushed_by`].
    pub pushed_by: Vec<Push>,
    /// For a state machine, the state after a move up, down, left and right. A wall leaves it as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub successors: Option<[u32; 4]>,
}

/// A region's pressure, times these factors, is a force on a shuttle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Push {
    /// The region.
    pub rid: RegionId,
    /// The factor to the right, or 0 if the shuttle cannot move across.
    pub mx: i32,
    /// The factor downward, or 0 if the shuttle cannot move up or down.
    pub my: i32,
}

/// Passages that always hold the same pressure.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Region {
    /// The engines that it touches.
    pub engines: Vec<usize>,
    /// Its ways to other regions. Where several regions meet, each is connected with the lowest.
    #[serde(serialize_with = "by_region_and_shuttle")]
    pub connections: Vec<Connection>,
    /// The sum of its own engines.
    pub pressure: i32,
    /// Whether no connection or button leads from it to an engine. Such a region pushes nothing.
    pub neutral: bool,
}

/// A passage to another region, open in some states of one shuttle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Connection {
    /// The other region, which has the same connection back.
    pub rid: RegionId,
    /// The shuttle.
    pub sid: ShuttleId,
    /// Whether the passage is open in each of the shuttle's states.
    pub in_states: Vec<bool>,
}

/// A source of pressure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Engine {
    /// The column of its first cell.
    pub x: i32,
    /// The row of its first cell.
    pub y: i32,
    /// 1 or -1 for each of its cells. Only the steam rules join cells.
    pub pressure: i32,
    /// The regions that it touches.
    pub regions: Vec<RegionId>,
    /// Whether it touches no more than one.
    pub exclusive: bool,
}

/// Cells that pass air while they are pressed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Button {
    /// Its cells.
    pub points: Vec<Point>,
    /// The regions that it touches, and so joins.
    pub regions: Vec<RegionId>,
}

/// The top or left edge of a cell. In JSON it is the key `x,y,isTop`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    /// The cell.
    pub pos: Pos,
    /// Whether this is its top edge.
    pub is_top: bool,
}

impl Serialize for Edge {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{},{}", self.pos, self.is_top))
    }
}

fn by_place<S: Serializer>(
    map: &BTreeMap<Pos, impl Serialize>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(map.iter().map(|(&pos, value)| (Key(pos), value)))
}

fn by_region_and_shuttle<S: Serializer>(
    connections: &[Connection],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let key = |connection: &Connection| format!("{},{}", connection.rid, connection.sid);
    serializer.collect_map(connections.iter().map(|connection| (key(connection), connection)))
}
