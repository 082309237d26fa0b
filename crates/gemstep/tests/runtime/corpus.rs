//! The traces that the GEM-STEP app gives, and real projects.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dslc_diagnostics::Source;
use dslc_gemstep::runtime::{Inputs, Model, Setup, Simulation, SpriteFolder};
use serde_json::Value;

use crate::{faults, model, number};

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/gemstep").join(name)
}

/// The name and text of each project in a folder.
fn projects(name: &str) -> Vec<(String, Source)> {
    let paths = std::fs::read_dir(folder(name)).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        (stem, Source::new(path.to_str().unwrap(), std::fs::read_to_string(&path).unwrap()))
    };
    let mut projects: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "gemprj")).map(read).collect();
    projects.sort_by(|(one, _), (other, _)| one.cmp(other));
    projects
}

fn is_close(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::Number(a), Value::Number(b)) => {
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-9
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_close(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            // The app's traces do not say who is inert.
            a.keys().filter(|&key| key != "inert" || b.contains_key(key)).count() == b.len()
                && b.iter().all(|(key, b)| a.get(key).is_some_and(|a| is_close(a, b)))
        }
        _ => ours == theirs,
    }
}

/// The corpus takes every sprite to be 32 x 32.
fn without_sprites() -> Setup {
    Setup { sprite_size: Some(32.0), ..Setup::default() }
}

/// Whether a run gives the trace that lies beside its project.
fn gives_trace(model: &Model, setup: &Setup, source: &Source) -> bool {
    let mut run = Simulation::new(model, setup).unwrap();
    let trace = std::fs::read_to_string(Path::new(&source.name).with_extension("trace.jsonl"));
    trace.is_ok_and(|trace| {
        trace.lines().enumerate().all(|(tick, line)| {
            (tick == 0 || run.step().unwrap())
                && is_close(
                    &serde_json::to_value(&run).unwrap(),
                    &serde_json::from_str(line).unwrap(),
                )
        })
    })
}

fn is_warned_to_differ(source: &Source) -> bool {
    faults(source).iter().any(|fault| fault.code.name == "gemstep::app_differs")
}

#[test]
#[ignore = "needs the corpus"]
fn every_case_matches_its_trace_or_is_warned_to_differ() {
    let cases = projects("runtime");
    assert_eq!(cases.len(), 38);
    for (name, source) in cases {
        let model = model(&source);
        let is_corrected = [
            "quirk-event-per-instance",
            "quirk-movement-owns-position",
            "quirk-one-limit",
            "when-same-blueprint",
        ]
        .contains(&name.as_str());
        assert_eq!(gives_trace(&model, &without_sprites(), &source), !is_corrected, "{name}");
        assert!(!is_corrected || is_warned_to_differ(&source), "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_case_where_the_app_surprises_is_followed_or_warned_of() {
    let files = std::fs::read_dir(folder("app/sprites")).unwrap().filter_map(|entry| {
        let path = entry.unwrap().path();
        Some((path.file_name()?.to_str()?.to_owned(), std::fs::read(&path).ok()?.into()))
    });
    let sprites = Arc::new(SpriteFolder::new(Arc::new(files.collect::<BTreeMap<_, _>>())));
    let is_followed = |source: &Source| {
        let text = std::fs::read_to_string(Path::new(&source.name).with_extension("inputs.txt"));
        let inputs = Inputs::parse(&Source::new("inputs", text.unwrap_or_default())).unwrap().value;
        let setup = Setup { sprites: Some(sprites.clone()), inputs, ..Setup::default() };
        gives_trace(&model(source), &setup, source)
    };
    let cases = [projects("app/follow"), projects("app/follow-or-warn")].concat();
    assert_eq!(cases.len(), 21);
    let others: Vec<_> = cases.iter().filter(|(_, source)| !is_followed(source)).collect();
    assert_eq!(
        Vec::from_iter(others.iter().map(|(name, _)| name)),
        ["text-wall", "throws-touch-target", "throws-vision-target"]
    );
    assert!(others.iter().all(|(_, source)| is_warned_to_differ(source)));
}

#[test]
#[ignore = "needs the corpus"]
fn the_benchmarks_reach_the_apps_totals() {
    let total = |(_, source): &(String, Source)| {
        let model = model(source);
        let mut run = Simulation::new(&model, &without_sprites()).unwrap();
        run.run(100).unwrap();
        number(&run, "global.total")
    };
    let totals: Vec<_> = projects("bench").iter().map(total).collect();
    assert_eq!(totals, [1110.0, 9717.0, 199.0, 1944.0, 1558.0, 14202.0]);
}

#[test]
#[ignore = "needs the corpus"]
fn real_projects_run_unless_they_have_a_mistake() {
    let mut refused = Vec::new();
    for (name, source) in
        projects("projects").into_iter().filter(|(name, _)| !name.ends_with("-backtick"))
    {
        match Model::compile(&source) {
            Ok(model) => Simulation::new(&model.value, &without_sprites())
                .and_then(|mut run| run.run(1000))
                .expect(&name),
            Err(_) => refused.push(name),
        }
    }
    let mistaken = [
        "aquatic-2021-04-25",
        "bees-2021-03-30",
        "decomposition-2021-01-27",
        "decomposition-2021-08-04",
        "moths-2021-01-30",
        "moths-2021-05-27",
        "moths-two-2021-08-10",
        "moths-two-2021-10-06",
        "salt-2021-01-27",
        "spring-pilot-2021-04-13",
    ];
    assert_eq!(refused, mistaken);
}

#[test]
#[ignore = "needs the corpus"]
fn predators_catch_moths() {
    let (_, source) =
        projects("projects").into_iter().find(|(name, _)| name == "moths-one-2021-09-28").unwrap();
    let model = model(&source);
    let mut run = Simulation::new(
        &model,
        &Setup { spawn: vec![("Predator".into(), 3)], ..without_sprites() },
    )
    .unwrap();
    run.run(1800).unwrap();
    let moths = &run.census()[0];
    assert_eq!(moths.blueprint, "Moth");
    assert!(moths.inert > 0);
}
