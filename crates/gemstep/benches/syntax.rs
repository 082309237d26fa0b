//! How fast scripts and projects are read, checked, formatted and written as JSON.
//!
//! The inputs are the corpus, which lies beside the repository.

use std::hint::black_box;
use std::path::Path;
use std::{fs, io};

use criterion::{Criterion, Throughput};
use dslc_diagnostics::{Language, Source};
use dslc_gemstep::{Arena, Gemstep, Model, document, syntax, transpile};

fn sources(folder: &str) -> Vec<Source> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/gemstep");
    let entries = fs::read_dir(corpus.join(folder)).expect("the corpus lies beside the repository");
    let read = |path: &Path| Source::new(path.to_string_lossy(), fs::read_to_string(path).unwrap());
    entries.map(|entry| read(&entry.unwrap().path())).collect()
}

fn measure(criterion: &mut Criterion, folder: &str, name: &str, job: impl Fn(&Source)) {
    let sources = sources(folder);
    let bytes = sources.iter().map(|source| source.text.len() as u64).sum();
    criterion.benchmark_group(folder).throughput(Throughput::Bytes(bytes)).bench_function(
        name,
        |bencher| {
            bencher.iter(|| sources.iter().for_each(&job));
        },
    );
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    measure(criterion, "scripts", "parse", |source| {
        black_box(syntax::parse(&source.text, &Arena::new()));
    });
    for folder in ["scripts", "projects"] {
        measure(criterion, folder, "read", |source| {
            black_box(document::read(source, &Arena::new()));
        });
        measure(criterion, folder, "check", |source| drop(black_box(Gemstep.check(source))));
        measure(criterion, folder, "compile", |source| drop(black_box(Model::compile(source))));
        measure(criterion, folder, "format", |source| drop(black_box(Gemstep.format(source))));
        measure(criterion, folder, "highlight", |source| {
            drop(black_box(Gemstep.highlight(source)))
        });
        measure(criterion, folder, "bundle", |source| {
            if let Ok(bundle) = transpile(source) {
                serde_json::to_writer(io::sink(), &bundle.value).unwrap();
            }
        });
    }
    criterion.final_summary();
}
