//! What must hold for any text at all. Each target picks from these.

use dslc_boilerplate::{Form, Program, Simulation, World};
use dslc_diagnostics::{Diagnostics, Language, Source, Span, report};

/// Every fault lies inside the source, and can be drawn.
pub fn faults_are_sound(source: &Source, faults: &Diagnostics) {
    for fault in faults {
        let labels = fault.labels.iter().map(|label| label.span);
        labels
            .chain(fault.fix.as_ref().map(|fix| fix.span))
            .for_each(|span| is_inside(source, span));
    }
    let first: Diagnostics = faults.iter().take(2).cloned().collect();
    assert!(!report::full(source, &first, false).contains('\x1b'));
}

/// The check and every editor service answer, with spans inside the source.
pub fn is_served(language: &dyn Language, source: &Source) {
    faults_are_sound(source, &language.check(source));
    language.highlight(source).iter().for_each(|highlight| is_inside(source, highlight.span));
    language.outline(source).iter().for_each(|symbol| is_inside(source, symbol.span));
    for offset in [source.text.floor_char_boundary(source.text.len() / 2), source.text.len()] {
        language.complete(source, offset);
        let hovered = language.hover(source, offset).map(|hover| hover.span);
        hovered
            .into_iter()
            .chain(language.definition(source, offset))
            .for_each(|span| is_inside(source, span));
    }
}

/// A world that can be read is the same after being written, and can be stepped.
pub fn world_is_stable(text: &str) {
    let Ok(world) = World::parse(text).map(|read| read.value) else { return };
    let layered = |world: &World| {
        let mut bytes = Vec::new();
        world.convert(Form::Layered).unwrap().write(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    let written = layered(&world);
    assert_eq!(layered(&World::parse(&written).unwrap().value), written);
    if let Ok(program) = Program::new(&world) {
        Simulation::new(&program).step_by(4);
    }
}

fn is_inside(source: &Source, span: Span) {
    assert!(source.text.get(span.range()).is_some(), "{span:?} is not a slice of the source");
}
