//! Costume and Physics: an agent's size, colour and body.
//!
//! Invariant: these are worked out again only for agents that have changed a prop which they
//! depend on, with the same result as working them out on every tick.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::color::{self, Hsv};
use crate::program::{Row, Slot, Symbol, TICKS_PER_SECOND, Val};
use crate::runtime::error::Result;
use crate::runtime::sprites::{Size, Sprites};
use crate::runtime::state::{Arguments, PerRow, Renumbering, World};
use crate::vocabulary::{Feature, Method, Prop};

const HSV: [Prop; 3] = [Prop::ColorHue, Prop::ColorSaturation, Prop::ColorValue];

pub struct Costume {
    sprites: Option<Arc<dyn Sprites>>,
    frames: FxHashMap<Symbol, Vec<Size>>,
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
    pub fn new(sprites: Option<Arc<dyn Sprites>>) -> Self {
        Self { sprites, frames: FxHashMap::default(), scales: PerRow::default() }
    }

    pub fn renumber(&mut self, renumbering: &Renumbering) {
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
        for glow in world.table[Slot::from(Prop::Glow)].values.written() {
            if glow.as_f64() > 0.0 {
                *glow = (glow.as_f64() - 1.0 / TICKS_PER_SECOND as f64).into();
            }
        }
    }

    /// Works out the size, colour and body of the agents that have changed.
    #[inline]
    pub fn refresh(&mut self, world: &mut World) -> Result {
        while let Some(&row) = world.stale.last() {
            let mut size = Size::DOT;
            if world.has(row, Feature::Costume) {
                size = self.dress(world, row)?;
                self.paint(world, row);
            }
            size = with_physics(world, row, size);
            *world.bodies.at(row) = body(world, row, size);
            let drawn = if world.has(row, Feature::Costume) { size } else { world.bodies.get(row) };
            let picture = world.pictures.at(row);
            (picture.drawn, picture.is_stale) = (drawn, false);
            world.stale.pop();
        }
        Ok(())
    }

    /// Gives a newborn agent its body until the end of its first tick, when it gets its costume's.
    pub fn start_body(world: &mut World, row: Row) {
        if world.has(row, Feature::Physics) {
            *world.bodies.at(row) = body(world, row, Size::DOT);
        }
    }

    /// The size of a sprite's frame. A frame that the sprite lacks is its first.
    fn sprite(&mut self, world: &mut World, name: Val, frame: f64) -> Result<Size> {
        let Some(sprites) = &self.sprites else { return Ok(Size::DEFAULT) };
        let name = world.heap.key(name)?;
        let frames =
            self.frames.entry(name).or_insert_with(|| sprites.frames(world.heap.symbol_text(name)));
        let size = frames.get(frame as usize).or(frames.first());
        Ok(size
            .copied()
            .filter(|size| size.width > 0.0 && size.height > 0.0)
            .unwrap_or(Size::DEFAULT))
    }

    fn dress(&mut self, world: &mut World, row: Row) -> Result<Size> {
        let name = world.get(row, Prop::CostumeName);
        let sprite = self.sprite(world, name, world.number(row, Prop::CurrentFrame))?;
        let longer = sprite.width.max(sprite.height);
        let side = |own, side: f64| {
            let fitted = world.amount(row, Prop::Size).map(|size| side / longer * size);
            world.amount(row, own).or(fitted).unwrap_or(side)
        };
        let fitted = Size {
            width: side(Prop::Width, sprite.width),
            height: side(Prop::Height, sprite.height),
        };
        let scale = scales(world, row, Prop::CostumeScale, Prop::CostumeScaleY);
        let size = fitted.times(scale);
        world.pictures.at(row).seen = with_physics(world, row, sprite.times(scale));

        let drawn = with_physics(world, row, size);
        let sign = |flip| if world.is_true(row, flip) { -1.0 } else { 1.0 };
        let (across, down) =
            (sign(Prop::FlipX) * scale[0].signum(), sign(Prop::FlipY) * scale[1].signum());
        world.put(row, Prop::Scale, across * drawn.width / sprite.width);
        world.put(row, Prop::ScaleY, down * drawn.height / sprite.height);
        world.put(row, Prop::Skin, name);
        Ok(size)
    }

    fn paint(&self, world: &mut World, row: Row) {
        let is_set = |prop| world.get(row, prop) != Val::UNSET;
        let chosen = if is_set(Prop::ColorScaleIndex) {
            let step = world.number(row, Prop::ColorScaleIndex);
            Some(self.scales.get(row).and_then(|scale| scale.color(step)).unwrap_or(0.0))
        } else {
            is_set(Prop::CostumeColor).then(|| world.number(row, Prop::CostumeColor))
        };
        let mixed = || color::pack(color::to_rgb(HSV.map(|part| world.number(row, part))));
        let color = chosen.or_else(|| HSV.into_iter().all(is_set).then(mixed));
        let glow_color = world.get(row, Prop::CostumeGlowColor);
        if let Some(chosen) = chosen {
            let parts = HSV.into_iter().zip(color::to_hsv(color::unpack(chosen)));
            parts.for_each(|(prop, part)| world.put(row, prop, part));
        }
        if glow_color != Val::UNSET {
            world.put(row, Prop::GlowColor, glow_color);
        }
        world.put(row, Prop::Color, color.map_or(Val::UNSET, Val::from));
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
        world.mark_stale(row);
    }
}

/// Shifts each part at random by up to its amount.
fn shift(world: &mut World, parts: [f64; 3], amounts: [f64; 3]) -> [f64; 3] {
    [0, 1, 2]
        .map(|at| (parts[at] + world.chance.between(-amounts[at], amounts[at])).clamp(0.0, 1.0))
}

fn scales(world: &World, row: Row, across: Prop, down: Prop) -> [f64; 2] {
    let across = world.amount(row, across).unwrap_or(1.0);
    [across, world.amount(row, down).unwrap_or(across)]
}

/// Applies the sizes that Physics held before Costume did.
fn with_physics(world: &World, row: Row, size: Size) -> Size {
    let width = world.amount(row, Prop::PhysicsWidth).unwrap_or(size.width);
    let height = world.amount(row, Prop::PhysicsHeight).unwrap_or(size.height);
    Size { width, height }.times(scales(world, row, Prop::PhysicsScale, Prop::PhysicsScaleY))
}

fn body(world: &World, row: Row, size: Size) -> Size {
    let body = if world.heap.text(world.get(row, Prop::BodyShape)) == Some("rectangle") {
        let width = world.amount(row, Prop::BodyWidth).unwrap_or(size.width);
        Size { width, height: world.amount(row, Prop::BodyHeight).unwrap_or(size.height) }
    } else {
        let side = world.amount(row, Prop::BodyRadius).map_or(size.width, |radius| 2.0 * radius);
        Size { width: side, height: side }
    };
    body.times([1.0; 2])
}
