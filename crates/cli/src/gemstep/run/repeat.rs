//! The command that repeats one run of an experiment.

use std::path::Path;

use dslc_gemstep::experiment::Experiment;

use super::setup::SetupArgs;

/// It is written for a POSIX shell.
pub fn command(args: &SetupArgs, experiment: &Experiment, run: u64) -> String {
    let (design, text) =
        (experiment.design_of(run), |path: &Path| path.to_string_lossy().into_owned());
    let options = [
        ("--seed", vec![experiment.seed(run).to_string()]),
        ("--ticks", vec![design.ticks.to_string()]),
        ("--set", design.set),
        ("--spawn", design.spawn),
        ("--inputs", Vec::from_iter(args.inputs.as_deref().map(text))),
        ("--sprites", Vec::from_iter(args.sprites.as_deref().map(text))),
        ("--sprite-size", Vec::from_iter(args.sprite_size.map(|side| side.to_string()))),
        ("--measure", design.measure),
        ("--until", Vec::from_iter(design.until)),
        ("--expect", design.expect),
    ];
    let mut command = format!("dslc gemstep run {}", word(&text(&args.file)));
    for (option, values) in options {
        command.extend(values.iter().map(|value| format!(" {option} {}", word(value))));
    }
    command + if args.despite_errors { " --despite-errors" } else { "" }
}

/// A text as one word, in the quotes that are easiest to read.
fn word(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "._-/=,:+".contains(c)) {
        text.to_owned()
    } else if text.contains('\'') && !text.contains(['"', '$', '`', '\\', '!']) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
