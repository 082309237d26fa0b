//! The index against testing every pair.

use std::convert::Infallible;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::runtime::state::Random;

fn areas() -> impl Strategy<Value = Vec<Area>> {
    let position = || {
        prop_oneof![
            40 => -400.0..400.0,
            20 => (-12..12).prop_map(|step| f64::from(step) * 16.0),
            1 => prop::sample::select(vec![1e9, -1e300, f64::INFINITY, f64::NAN]),
        ]
    };
    let reach = || {
        prop_oneof![
            30 => prop::sample::select(vec![0.0, 8.0, 16.0]),
            10 => 0.0..40.0,
            2 => 0.0..5000.0,
            1 => prop::sample::select(vec![1e12, f64::INFINITY]),
        ]
    };
    prop::collection::vec(([position(), position()], [reach(), reach()]), 0..120).prop_map(
        |boxes| {
            let numbered = boxes.into_iter().enumerate();
            numbered
                .map(|(row, (center, reach))| Area { row: Row::new(row), center, reach })
                .collect()
        },
    )
}

/// Boxes in a few heaps, each dense enough for the tree, among some of any kind.
fn crowds() -> impl Strategy<Value = Vec<Area>> {
    let spread = prop::sample::select(vec![0.0, 0.01, 3.0, 60.0]);
    let heaps = prop::collection::vec(([-40.0..40.0, -40.0..40.0], spread), 1..4);
    (heaps, areas(), any::<u64>()).prop_map(
        |(heaps, strays, seed): (Vec<([f64; 2], f64)>, _, _)| {
            let mut random = Random::new(seed);
            let heaped = heaps.iter().cycle().take(1500).map(|&(middle, spread)| {
                let center =
                    middle.map(|at| at + spread * random.whole_between(-20.0, 20.0) / 20.0);
                Area::square(Row::GONE, center, random.between(0.0, 2.0))
            });
            let all = heaped.chain(strays).enumerate();
            all.map(|(row, area)| Area { row: Row::new(row), ..area }).collect()
        },
    )
}

fn assert_finds_all(grid: &mut Grid, targets: &[Area], probes: &[Area]) {
    let overlap = |one: &Area, other: &Area| {
        let gap = |axis: usize| (one.center[axis] - other.center[axis]).abs();
        (0..2).all(|axis| gap(axis) <= one.reach[axis] + other.reach[axis])
    };
    let mut found = Vec::new();
    let Ok(()) = grid.search_each::<Infallible>(
        probes.iter().copied(),
        |probe, bounds| overlap(probe, &bounds.best_for(probe)),
        |probe, candidates| {
            candidates.visit(|it| found.extend(overlap(probe, it).then_some((probe.row, it.row))));
            Ok(())
        },
    );
    assert!(found.is_sorted_by_key(|&(probe, _)| probe));
    found.sort();
    let pairs = probes.iter().flat_map(|probe| targets.iter().map(move |target| (probe, target)));
    let all: Vec<_> = pairs.filter(|(a, b)| overlap(a, b)).map(|(a, b)| (a.row, b.row)).collect();
    assert_eq!(found, all);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_grid_finds_the_same_pairs_as_testing_them_all(
        targets in areas(), probes in areas(), usual_reach in 0.0..50.0,
    ) {
        let mut grid = Grid::default();
        grid.fill(probes.iter().copied(), 1.0);
        grid.fill(targets.iter().copied(), usual_reach);
        assert_finds_all(&mut grid, &targets, &probes);
    }

    #[test]
    fn boxes_that_stand_still_are_found_as_before_and_after_they_move(
        mut targets in areas(), probes in areas(), usual_reach in prop_oneof![Just(16.0), 0.0..50.0],
    ) {
        targets.retain(|it| it.center.iter().all(|at| at.is_finite()) && it.reach.iter().all(|&reach| reach < 40.0));
        let mut grid = Grid::default();
        for _ in 0..2 {
            (0..FILLS_UNTIL_STILL).for_each(|_| grid.fill(targets.iter().copied(), usual_reach));
            prop_assert_eq!(grid.raster.is_some(), targets.len() > FEW);
            assert_finds_all(&mut grid, &targets, &probes);
            targets.iter_mut().for_each(|target| target.center[0] += 48.0);
            grid.fill(targets.iter().copied(), usual_reach);
            assert_finds_all(&mut grid, &targets, &probes);
        }
    }

    #[test]
    fn sifting_a_crowd_changes_neither_the_pairs_nor_their_order(
        crowd in crowds(), probes in areas(), most in 0.0..30.0,
    ) {
        let mut grid = Grid::default();
        grid.fill(crowd.iter().copied(), most);
        for probe in crowd.iter().step_by(50).chain(probes.iter().take(20)) {
            let probe = Area { reach: [most; 2], ..*probe };
            let passes = |other: &Area| probe.distance(other) <= most;
            let [filtered, whole] = [false, true].map(|takes_all| {
                let mut found = Vec::new();
                let may_pass = |bounds: &Bounds| takes_all || passes(&bounds.best_for(&probe));
                grid.search(&probe, may_pass, |other| found.extend(passes(other).then_some(other.row)));
                found
            });
            prop_assert_eq!(filtered, whole);
        }
    }

    #[test]
    fn the_nearest_is_the_one_that_testing_them_all_finds(
        points in prop_oneof![areas(), crowds()], probes in areas(), one_in in 1..40_usize,
    ) {
        let mut grid = Grid::default();
        grid.fill_with_points(points.iter().map(|point| (point.row, point.center)));
        for &probe in points.iter().step_by(50).chain(probes.iter().take(20)) {
            let qualifies = |row: Row| row != probe.row && row.index().is_multiple_of(one_in);
            let [mut indexed, mut plain] = [(); 2].map(|()| Nearest::new(probe, qualifies));
            grid.offer(&mut indexed);
            points.iter().for_each(|point| plain.offer(point));
            prop_assert_eq!(indexed.found(), plain.found());
        }
    }
}

#[test]
fn a_crowd_on_one_point_is_not_searched_one_by_one() {
    let mut grid = Grid::default();
    grid.fill_with_points((0..10_000).map(|row| (Row::new(row), [7.0, 7.0])));
    let (mut nearest_costs, mut search_costs) = (0, 0);
    for row in 0..1000 {
        let from = Area::square(Row::new(row), [7.0, 7.0], 250.0);
        let mut nearest = Nearest::new(from, |other| other != from.row);
        grid.offer(&mut nearest);
        assert_eq!(nearest.found(), Some(Row::new(usize::from(row == 0))));
        nearest_costs += nearest.comparisons;
        search_costs += grid.search(&from, |_| false, |_| {});
    }
    assert!(nearest_costs + search_costs < 200_000, "{nearest_costs} and {search_costs}");
}
