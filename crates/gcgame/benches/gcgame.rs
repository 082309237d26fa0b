//! Times each job of the library.

#![allow(missing_docs, reason = "criterion's macros make a public function")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use dslc_diagnostics::{Language, Source};
use dslc_gcgame::{
    Form, Game, GcGame, KnownBoard, Program, Request, Stats, check, format, generate, parse, render,
};

/// A hundred different games of 150 states: about a megabyte of text.
fn program() -> Program {
    let board = KnownBoard::GcClassic.board();
    let game = |id: u32| {
        let request = Request { seed: id.into(), ..Request::new(150, 9000.0) };
        Game { id, ..generate(&board, &request).unwrap().program.games.remove(0) }
    };
    Program { games: (1..=100).map(game).collect(), board }
}

fn text(criterion: &mut Criterion) {
    let program = program();
    let spaced = program.to_string();
    let mut group = criterion.benchmark_group("text");
    for (style, text) in [("dense", &spaced.replace(", ", ",")), ("spaced", &spaced)] {
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function(format!("check {style}"), |bench| bench.iter(|| check(text)));
        group.bench_function(format!("parse {style}"), |bench| bench.iter(|| parse(text)));
        group.bench_function(format!("format {style}"), |bench| bench.iter(|| format(text)));
    }
    let broken = spaced.replace("green", "gren");
    group.bench_function("check with a fault a line", |bench| bench.iter(|| check(&broken)));
    let json = program.to_text(Form::Json);
    group.bench_function("to JSON", |bench| bench.iter(|| program.to_text(Form::Json)));
    group.bench_function("from JSON", |bench| bench.iter(|| parse(&json)));
    group.bench_function("print", |bench| bench.iter(|| program.to_string()));
    group.bench_function("stats", |bench| bench.iter(|| Stats::of(&program)));

    group
        .bench_function("page", |bench| bench.iter(|| render::page(&program, "Games", 0).unwrap()));
    group.bench_function("storyboard", |bench| {
        bench.iter(|| render::storyboard(&program, "Games", ..).unwrap())
    });

    let offset = spaced.rfind("green").unwrap();
    let source = Source::new("games.gcg", spaced);
    group.bench_function("hover", |bench| bench.iter(|| GcGame.hover(&source, offset)));
    group.bench_function("complete", |bench| bench.iter(|| GcGame.complete(&source, offset)));
    group.bench_function("highlight", |bench| bench.iter(|| GcGame.highlight(&source)));
    group.finish();
}

fn generating(criterion: &mut Criterion) {
    let board = KnownBoard::GcClassic.board();
    for (states, distance) in [(10, 600.5), (150, 8000.5), (150, 17_000.5), (10_000, 533_333.5)] {
        criterion.bench_function(
            &format!("generate {states} states over {distance} cm"),
            |bench| {
                bench.iter(|| generate(&board, &Request::new(states, distance)));
            },
        );
    }
}

criterion_group!(benches, text, generating);
criterion_main!(benches);
