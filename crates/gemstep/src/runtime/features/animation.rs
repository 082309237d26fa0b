//! `setAnimatedCostume`: an agent's `skin` goes through images whose names end in a number.

use super::sprite_sizes::SpriteSizes;
use crate::program::{Row, Symbol, TICKS_PER_SECOND, Val};
use crate::runtime::error::Result;
use crate::runtime::state::{Arguments, PerRow, Renumbering, World};
use crate::vocabulary::Prop;

/// How long each image shows, unless the script says.
const DEFAULT_SECONDS: f64 = 0.3;

#[derive(Default)]
pub struct Animations(PerRow<Option<Animation>>);

#[derive(Clone, Copy)]
struct Animation {
    first: Symbol,
    showing: Symbol,
    /// In frames.
    period: f64,
}

impl Animations {
    pub fn start(&mut self, world: &mut World, row: Row, arguments: Arguments) -> Result {
        let first = world.heap.key(arguments.get(0))?;
        let seconds = arguments.given(1).map_or(DEFAULT_SECONDS, |it| world.heap.number(it));
        let period = TICKS_PER_SECOND as f64 * seconds;
        *self.0.at(row) = Some(Animation { first, showing: first, period });
        world.set(row, Prop::CostumeName, Val::UNSET);
        world.set(row, Prop::Skin, Val::symbol(first));
        Ok(())
    }

    /// Whether the agent has started an animation, and has named no costume since.
    pub fn is_playing(&self, world: &World, row: Row) -> bool {
        world.get(row, Prop::CostumeName) == Val::UNSET && self.0.get(row).is_some()
    }

    /// Shows the next image of each animation that is due, or the first if there is no next.
    #[inline]
    pub fn advance(&mut self, world: &mut World, sizes: &mut SpriteSizes, frame: u64) -> Result {
        for (row, running) in self.0.written().iter_mut().enumerate() {
            let row = Row::new(row);
            running.take_if(|_| world.get(row, Prop::CostumeName) != Val::UNSET);
            let Some(animation) = running.as_mut().filter(|it| frame as f64 % it.period == 0.0)
            else {
                continue;
            };
            let next = next_name(world.heap.symbol_text(animation.showing));
            animation.showing = match next.map(|name| world.heap.intern(&name)) {
                Some(next) if sizes.image(&mut world.heap, Val::symbol(next), 0.0)?.is_some() => {
                    next
                }
                _ => animation.first,
            };
            world.set(row, Prop::Skin, Val::symbol(animation.showing));
        }
        Ok(())
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
        self.0.renumber(renumbering);
    }
}

/// `flap2.png` for `flap1.png`.
fn next_name(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    let base = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let number: u32 = stem[base.len()..].parse().ok()?;
    Some(format!("{base}{}.{extension}", u64::from(number) + 1))
}
