//! Random worlds. Each is drawn from one of a few mixes of cells, since evenly random cells seldom
//! make a valve, a train or a working ribbon.

use std::ops::Range;

use dslc_boilerplate::{Cell, Dir, Glue, Pos, Rules, ShuttleCell, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// A seeded run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override it.
pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Characters to draw cells from, as in a sketch. Digits are wires, `B` a shuttle on a bridge, and `R`
/// and `r` solid and thin shuttles on a ribbon.
const MIXES: [&str; 8] = [
    "###......xx+-SSsb",
    "#.........+-SS",
    "######....xxxxxxxxbbb++--SSSSSss",
    "#####...xxxxxxb+-SSSssoo",
    "#......++++SSSSSs",
    "##...bbbbBB++--SSx",
    "##....1112g====%%+-SRrb",
    "###.....xxxb+-SSso12=%BR",
];

/// A cell's character, and whether a shuttle on it is glued to the right and downward.
type Spot = (char, bool, bool);

type Rows = Vec<Vec<Spot>>;

/// Cells at random from one mix.
fn scatter(
    mix: &str,
    width: usize,
    height: usize,
    glue: f64,
) -> impl Strategy<Value = Rows> + use<> {
    let glued = proptest::bool::weighted(glue);
    vec(vec((select(mix.chars().collect::<Vec<_>>()), glued, glued), width), height)
}

fn rubble() -> impl Strategy<Value = Rows> {
    (select(&MIXES), 1..12_usize, 1..10_usize, select(&[0.3, 0.8, 1.0]))
        .prop_flat_map(|(mix, width, height, glue)| scatter(mix, width, height, glue))
}

/// Pipes with valves stamped across them. Few of its shuttles meet, as in worlds that people build,
/// and each valve has something at either end that can drive it. `_` is open, like `.`.
fn machine(sides: Range<usize>) -> impl Strategy<Value = Rows> {
    let valve = "[+xb-][xo1b](S_|_S|SsS_|_SsS|Ss_|SssS_|S__|S_S|_sS_)[+xbo-][+x-]";
    (sides, select(&["###xxxxxxbbb+-", "##xxxxxxbbbbbboo+-"]))
        .prop_flat_map(move |(side, pipes)| {
            let stamp = (0..side - 5, 0..side, any::<bool>(), valve);
            (scatter(pipes, side, side, 1.0), vec(stamp, 1..side * side / 12))
        })
        .prop_map(|(mut rows, stamps)| {
            for (start, line, down, valve) in stamps {
                for (along, symbol) in (start..rows.len()).zip(valve.chars()) {
                    let (x, y) = if down { (line, along) } else { (along, line) };
                    rows[y][x].0 = symbol;
                }
            }
            rows
        })
}

/// Relays one below another, wired at random to a few lines that run down beside them. A rod has a tap
/// on every second row, from above its top to below its foot, and some have room for a third state.
fn relays() -> impl Strategy<Value = Rows> {
    let rod = "xx?(S(sssS|sS|S){0,3}_|_S(sssS|ssS){0,3}|_S(sssS)?_)[x#]#";
    let tap = (0..8_usize, select(b"xxxxxxxxxxxx+++---o#"), select(b"###############+-"));
    (1..7_usize, vec(rod, 2..14), vec(tap, 128)).prop_map(|(lines, rods, taps)| {
        let mut rows = Vec::new();
        for (y, part) in rods.concat().chars().enumerate() {
            let (line, first, between) = taps[y / 2];
            let reach =
                if y % 2 == 0 && b"xo".contains(&first) { 2 * (line % lines) + 1 } else { 0 };
            let wiring = (0..2 * lines).map(|x| match (x < reach, x % 2 == 1) {
                (true, true) => 'b',
                (false, false) => '#',
                _ => 'x',
            });
            let beside = char::from(if y % 2 == 0 { first } else { between });
            let row = [part, beside].into_iter().chain(wiring);
            rows.push(row.map(|symbol| (symbol, true, true)).collect());
        }
        rows
    })
}

/// Copies side by side, which the JavaScript steps in a loop.
fn tiled(rows: Rows) -> Rows {
    let tile =
        |row: Vec<Spot>| [&row[..row.len().min(6)], &[('#', false, false)]].concat().repeat(5);
    rows.into_iter().take(6).map(tile).collect()
}

fn placed(rows: impl Strategy<Value = Rows>) -> impl Strategy<Value = World> {
    let rules = select(&[Rules::Classic, Rules::Steam]);
    (rules, rows, -6..6, -6..6, any::<bool>(), any::<bool>()).prop_map(
        |(rules, rows, x, y, pressed, backwards)| {
            build(rules, &rows, Pos::new(x, y), pressed, backwards)
        },
    )
}

pub fn any_world() -> impl Strategy<Value = World> {
    placed(
        prop_oneof![5 => rubble(), 3 => machine(6..18), 3 => relays(), 1 => machine(6..18).prop_map(tiled)],
    )
}

/// Dozens of valves, which the engines watch for changes and do not work out at every step.
pub fn large_world() -> impl Strategy<Value = World> {
    placed(machine(24..44))
}

/// Shuttles in so much air that most are asleep while others move.
/// An engine in the wall has only one face, so a shuttle against it changes the whole hall's pressure.
pub fn hall() -> impl Strategy<Value = World> {
    let clutter = select(&["S", "S+-###", "Ss+-####bo", "SS+-############"]);
    let parts = (clutter, 14..24_usize).prop_flat_map(|(clutter, side)| {
        let inside = scatter(&format!("{clutter}{}", ".".repeat(40)), side, side, 0.8);
        (inside, scatter("##+-", side, 2, 1.0))
    });
    placed(parts.prop_map(|(inside, walls)| [&walls[..1], &inside, &walls[1..]].concat()))
}

/// So many shuttles that some jam, and fall asleep beside others that keep moving.
pub fn crowd() -> impl Strategy<Value = World> {
    let mix = select(&["###............xSSS+-", "#.........SSSs++-", "######........xxSSs+-b"]);
    placed((mix, 6..13_usize).prop_flat_map(|(mix, side)| scatter(mix, side, side, 0.3)))
}

fn build(rules: Rules, rows: &[Vec<Spot>], origin: Pos, pressed: bool, backwards: bool) -> World {
    let spot = |pos: Pos| {
        let row = rows.get(usize::try_from(pos.y - origin.y).ok()?)?;
        row.get(usize::try_from(pos.x - origin.x).ok()?).copied()
    };
    let is_glued = |pos: Pos, side: Dir| match side {
        Dir::Right => spot(pos).is_some_and(|spot| spot.1),
        Dir::Down => spot(pos).is_some_and(|spot| spot.2),
        Dir::Left => spot(pos.step(side)).is_some_and(|spot| spot.1),
        Dir::Up => spot(pos.step(side)).is_some_and(|spot| spot.2),
    };
    let (mut ground, mut shuttles) = (Vec::new(), Vec::new());
    for (y, row) in (origin.y..).zip(rows) {
        for (x, &(symbol, ..)) in (origin.x..).zip(row) {
            let (pos, Some(cell)) = (Pos::new(x, y), ground_of(symbol, pressed)) else { continue };
            ground.push((pos, cell));
            if "SsBRr".contains(symbol) && cell.admits_shuttle(rules) {
                let sides = Dir::ALL.into_iter().filter(|&side| is_glued(pos, side));
                let glue = sides.fold(Glue::NONE, Glue::with);
                shuttles.push(ShuttleCell { pos, solid: symbol.is_uppercase(), glue });
            }
        }
    }
    if backwards {
        shuttles.reverse();
    }
    World::from_layers(rules, ground, shuttles).unwrap().value
}

fn ground_of(symbol: char, pressed: bool) -> Option<Cell> {
    Some(match symbol {
        '#' => return None,
        'x' => Cell::ThinSolid,
        '+' => Cell::Positive,
        '-' => Cell::Negative,
        'b' | 'B' => Cell::Bridge,
        '=' | 'R' | 'r' => Cell::Ribbon,
        '%' => Cell::RibbonBridge,
        'o' if pressed => Cell::ButtonDown,
        'o' => Cell::ButtonUp,
        '1' => Cell::Ins(0),
        '2' => Cell::Ins(1),
        'g' => Cell::Ins(15),
        _ => Cell::Nothing,
    })
}

/// `text` with a few stretches cut out or overwritten.
pub fn damaged(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let patch =
        prop_oneof![r##"[{}\[\]",:\\0-9 \t\r\n#.Ss+x-]{0,3}"##, "[é😀“–\u{feff}\u{0}]", ".{0,2}"];
    (text, vec((any::<prop::sample::Index>(), 0..6_usize, patch), 1..4)).prop_map(
        |(mut text, edits)| {
            for (at, cut, patch) in edits {
                let start = text.floor_char_boundary(at.index(text.len() + 1));
                text.replace_range(start..text.floor_char_boundary(start + cut), &patch);
            }
            text
        },
    )
}
