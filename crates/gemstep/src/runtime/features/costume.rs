//! The methods of Costume and Physics, and an agent's colour and glow.
//!
//! Invariant: sizes and colours are worked out again only for agents that have changed a prop which they
//! depend on, with the same result as working them out on every tick.

use super::animation::Animations;
use super::body;
use super::color::{self, Hsv};
use super::sprite_sizes::SpriteSizes;
use crate::program::{Row, Slot, TICKS_PER_SECOND, Val};
use crate::runtime::error::Result;
use crate::runtime::simulation::Setup;
use crate::runtime::state::{Arguments, PerRow, Renumbering, World};
use crate::vocabulary::{Feature, Method, Prop};

const HSV: [Prop; 3] = [Prop::ColorHue, Prop::ColorSaturation, Prop::ColorValue];

pub struct Costume {
    sizes: SpriteSizes,
    animations: Animations,
    scales: PerRow<Option<ColorScale>>,
}

#[derive(Clone, Copy)]
struct ColorScale {
    base: Hsv,
    /// The part that runs from 0 to 1.
    part: usize,
    steps: f64,
}

impl ColorScale {
    fn color(mut self, step: f64) -> Option<f64> {
        self.base[self.part] = step / (self.steps - 1.0).max(1.0);
        let is_step = step >= 0.0 && step < self.steps && step.fract() == 0.0;
        is_step.then(|| color::pack(color::to_rgb(self.base)))
    }
}

impl Costume {
    pub fn new(setup: &Setup) -> Self {
        Self {
            sizes: SpriteSizes::new(setup),
            animations: Animations::default(),
            scales: PerRow::default(),
        }
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
        self.animations.renumber(renumbering);
        self.scales.renumber(renumbering);
    }

    pub fn call(
        &mut self,
        world: &mut World,
        row: Row,
        method: Method,
        arguments: Arguments,
    ) -> Result<Val> {
        let numbers =
            |from: usize| [0, 1, 2].map(|index| world.heap.number(arguments.get(from + index)));
        let given = numbers(0);
        let hsv = match method {
            Method::SetColorize => color::to_hsv(given),
            Method::RandomizeColor => {
                let rgb = color::unpack(world.number(row, Prop::Color));
                color::to_hsv(shift(world, rgb, given))
            }
            Method::RandomizeColorHsv => {
                let hsv = HSV
                    .map(|part| world.number(row, part))
                    .map(|it| if it.is_nan() { 0.5 } else { it });
                shift(world, hsv, given)
            }
            Method::ColorHsvWithinRange => {
                return Ok(color::is_within(given[0], given[1], numbers(2)).into());
            }
            Method::GetColorHsv => {
                return world.heap.new_list(&HSV.map(|part| world.get(row, part)));
            }
            Method::GetHsvColorScaleColor => {
                let color = self.scales.get(row).map_or(Some(0.0), |scale| scale.color(given[0]));
                return Ok(color.map_or(Val::UNSET, Val::from));
            }
            Method::InitHsvColorScale => {
                self.start_scale(world, row, arguments);
                return Ok(Val::UNSET);
            }
            Method::SetAnimatedCostume => {
                self.animations.start(world, row, arguments)?;
                return Ok(Val::UNSET);
            }
            Method::SetSize => {
                world.set(row, Prop::PhysicsWidth, arguments.get(0));
                world.set(row, Prop::PhysicsHeight, arguments.given(1).unwrap_or(arguments.get(0)));
                return Ok(Val::UNSET);
            }
            _ => {
                for prop in [Prop::Color, Prop::ColorScaleIndex].into_iter().chain(HSV) {
                    world.set(row, prop, Val::UNSET);
                }
                return Ok(Val::UNSET);
            }
        };
        HSV.into_iter().zip(hsv).for_each(|(prop, part)| world.set(row, prop, part));
        Ok(Val::UNSET)
    }

    /// Lets glows fade by one tick.
    #[inline]
    pub fn fade(world: &mut World) {
        let glows = world.table[Slot::from(Prop::Glow)].values.written();
        for (row, glow) in glows.iter_mut().enumerate().filter(|(_, glow)| **glow != Val::UNSET) {
            let seconds = world.heap.number(*glow);
            world.pictures.at(Row::new(row)).is_glowing = Some(seconds > 0.0);
            if seconds > 0.0 {
                *glow = (seconds - 1.0 / TICKS_PER_SECOND as f64).into();
            }
        }
    }

    #[inline]
    pub fn animate(&mut self, world: &mut World, frame: u64) -> Result {
        self.animations.advance(world, &mut self.sizes, frame)
    }

    /// Works out the size, colour and body of the agents that have changed.
    #[inline]
    pub fn refresh(&mut self, world: &mut World) -> Result {
        while let Some(&row) = world.dirty.last() {
            let is_animated = self.animations.is_playing(world, row);
            body::refresh(world, &mut self.sizes, row, is_animated)?;
            if world.has(row, Feature::Costume) {
                self.update_color(world, row);
                world.pictures.at(row).is_glowing.get_or_insert(false);
            }
            world.pictures.at(row).is_dirty = false;
            world.dirty.pop();
        }
        Ok(())
    }

    /// Works out only what Vision sees of them, since that does not wait for the end of the tick.
    #[inline]
    pub fn refresh_seen(&mut self, world: &mut World) -> Result {
        for index in 0..world.dirty.len() {
            let row = world.dirty[index];
            if world.has(row, Feature::Costume) {
                body::refresh_seen(world, &mut self.sizes, row)?;
            }
        }
        Ok(())
    }

    fn update_color(&self, world: &mut World, row: Row) {
        let is_set = |prop| world.get(row, prop) != Val::UNSET;
        let chosen = if is_set(Prop::ColorScaleIndex) {
            let step = world.number(row, Prop::ColorScaleIndex);
            Some(self.scales.get(row).and_then(|scale| scale.color(step)).unwrap_or(0.0))
        } else {
            is_set(Prop::CostumeColor).then(|| world.number(row, Prop::CostumeColor))
        };
        let glow_color = world.get(row, Prop::CostumeGlowColor);
        if let Some(chosen) = chosen {
            let parts = HSV.into_iter().zip(color::to_hsv(color::unpack(chosen)));
            parts.for_each(|(prop, part)| world.put(row, prop, part));
        }
        if glow_color != Val::UNSET {
            world.put(row, Prop::GlowColor, glow_color);
        }
        let is_colored = HSV.into_iter().all(|part| world.get(row, part) != Val::UNSET);
        let color = color::pack(color::to_rgb(HSV.map(|part| world.number(row, part))));
        world.put(row, Prop::Color, if is_colored { color.into() } else { Val::UNSET });
    }

    fn start_scale(&mut self, world: &mut World, row: Row, arguments: Arguments) {
        let setting = |index, prop| arguments.given(index).unwrap_or(world.get(row, prop));
        let number = |index, prop| world.heap.number(setting(index, prop));
        let base = [
            number(0, Prop::ColorScaleHue),
            number(1, Prop::ColorScaleSaturation),
            number(2, Prop::ColorScaleValue),
        ];
        let part = match world.heap.text(setting(3, Prop::ColorScaleType)) {
            Some("hue") => 0,
            Some("saturation") => 1,
            _ => 2,
        };
        let steps = number(4, Prop::ColorScaleSteps);
        *self.scales.at(row) = Some(ColorScale { base, part, steps });
        let slot = Slot::from(Prop::ColorScaleIndex);
        let mut limits = world.table[slot].limits.get(row);
        (limits.min, limits.max) = (0.0, (steps - 1.0).max(0.0));
        world.set_limits(row, slot, limits);
        world.set(row, slot, world.get(row, slot));
        world.mark_dirty(row);
    }
}

/// Shifts each part at random by up to its amount.
fn shift(world: &mut World, parts: [f64; 3], amounts: [f64; 3]) -> [f64; 3] {
    [0, 1, 2]
        .map(|at| (parts[at] + world.random.between(-amounts[at], amounts[at])).clamp(0.0, 1.0))
}
