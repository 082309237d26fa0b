//! What is said of costumes that the sprites lack.

use std::cell::LazyCell;

use dslc_diagnostics::{Diagnostics, Source, quoted};
use rustc_hash::FxHashSet;

use super::codes::MISSING_SPRITE;
use super::{CompileOptions, Model, Setup, Sprites};
use crate::vocabulary::PLACEHOLDER_COSTUME;

/// How many computed costumes a note names.
const NAMED_COSTUMES: usize = 5;

/// Warns once of each costume that a file names and the sprites lack. It gives no other fault.
pub fn missing_costumes(source: &Source, sprites: &dyn Sprites) -> Diagnostics {
    let options = CompileOptions { despite_errors: true, ..CompileOptions::default() };
    let compiled = Model::compile_for(source, &Setup::default(), options);
    compiled.map(|it| it.value.missing_costumes(sprites)).unwrap_or_default()
}

impl Setup {
    /// The sprites, if a costume that they lack is left without a size.
    pub(crate) fn required_sprites(&self) -> Option<&dyn Sprites> {
        self.sprites.as_deref().filter(|_| self.sprite_size.is_none())
    }
}

impl Model {
    pub(super) fn missing_costumes(&self, sprites: &dyn Sprites) -> Diagnostics {
        let (mut warnings, mut seen) = (Diagnostics::new(), FxHashSet::default());
        let names = LazyCell::new(|| sprites.names());
        for &(symbol, span) in &self.program.costumes {
            let name = self.program.symbols.text(symbol);
            if !seen.insert(symbol)
                || name == PLACEHOLDER_COSTUME
                || !sprites.frames(name).is_empty()
            {
                continue;
            }
            warnings.push_with(&MISSING_SPRITE, || {
                let message = format!(
                    "the sprites folder has no sprite {}, so this costume touches nothing and is never seen",
                    quoted(name)
                );
                let help = "a costume names an image or a sheet at the top of that folder, and not the image that a sheet uses";
                let others = names.iter().map(String::as_str).filter(|&other| other != name);
                MISSING_SPRITE.at(span, message).help(help).suggest(name, others)
            });
        }
        warnings.with_source(&self.source)
    }

    /// Names the costumes that scripts computed and the sprites lack. Those that are written out
    /// have had their warning.
    pub(crate) fn computed_costumes_note(&self, sprites: &dyn Sprites) -> Option<String> {
        let written =
            self.program.costumes.iter().map(|&(name, _)| self.program.symbols.text(name));
        let written: FxHashSet<_> = written.chain([PLACEHOLDER_COSTUME]).collect();
        let computed = sprites.missing().into_iter().filter(|name| !written.contains(&name[..]));
        let names: Vec<_> = computed.take(NAMED_COSTUMES).map(|name| quoted(&name)).collect();
        (!names.is_empty())
            .then(|| format!("the sprites folder has no readable sprite for {}", names.join(", ")))
    }
}
