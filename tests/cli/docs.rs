//! The commands that the docs show are run, and the output that they show is compared.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{Run, Sandbox, repo};

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(repo().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    files_in("docs")
        .filter(|path| path.extension() == Some("md".as_ref()))
        .chain([repo().join("README.md")])
}

/// Each `$ dslc` command of a page's console blocks, with the lines under it.
fn transcripts(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| !line.starts_with("```")) {
            match line.strip_prefix("$ ") {
                Some(command) => commands.push((command, Vec::new())),
                None => commands.last_mut().unwrap().1.push(line.trim_end()),
            }
        }
    }
    commands
}

/// The words of a command. What stands in double quotes is one word.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split('"').zip([false, true].into_iter().cycle());
    parts
        .flat_map(
            |(part, is_quoted)| {
                if is_quoted { vec![part] } else { part.split_whitespace().collect() }
            },
        )
        .collect()
}

fn run_page(path: &Path) -> usize {
    let copy = |sandbox: Sandbox, example: PathBuf| {
        sandbox.with(
            example.strip_prefix(repo()).unwrap().to_str().unwrap(),
            fs::read(&example).unwrap(),
        )
    };
    let sandbox =
        files_in("docs/examples").fold(Sandbox::new().with("docs/images/.keep", ""), copy);
    let page = fs::read_to_string(path).unwrap();
    let commands = transcripts(&page);
    for (command, shown) in &commands {
        let args = command.strip_prefix("dslc ").or(command.strip_prefix("cargo run -- "));
        let args = args.unwrap_or_else(|| panic!("{}: `{command}` is not dslc", path.display()));
        let run = Run::of(sandbox.command().args(words(args)), b"");
        let fails = shown.iter().any(|line| line.contains("error["));
        assert_eq!(run.code, i32::from(fails), "{}: {command}\n{run}", path.display());
        for line in shown.iter().filter(|line| line.trim() != "...") {
            let mut printed = run.stdout.lines().chain(run.stderr.lines()).chain([""]);
            assert!(
                printed.any(|own| own.trim_end() == *line),
                "{}: {command}\nlacks {line}\n{run}",
                path.display()
            );
        }
    }
    commands.len()
}

#[test]
fn the_commands_in_the_docs_do_what_is_shown() {
    assert!(pages().map(|page| run_page(&page)).sum::<usize>() > 10);
}

#[test]
fn links_between_pages_lead_somewhere() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(path.parent().unwrap().join(target).exists(), "{}: {target}", path.display());
        }
    }
}
