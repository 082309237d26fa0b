//! Costume and Physics: how large an agent is drawn, is seen and touches.
//!
//! A sprite that is not found has no size, and so neither has a body that takes its size from it.
//!
//! Invariant: unless an animation plays, the older sizes of Physics reach a costume's body just when
//! those of Costume do, so a fix may put one in place of the other.

use super::sprite_sizes::SpriteSizes;
use crate::program::{Row, Val};
use crate::runtime::error::Result;
use crate::runtime::sprites::Size;
use crate::runtime::state::World;
use crate::vocabulary::{Feature, Prop};

/// The most that the app stretches a sprite on the screen. Bodies have no such limit.
const MAX_SCALE: f64 = 10.0;

/// Works out all the sizes of an agent.
pub fn refresh(world: &mut World, sizes: &mut SpriteSizes, row: Row, is_animated: bool) -> Result {
    let has_costume = world.has(row, Feature::Costume);
    if has_costume {
        refresh_seen(world, sizes, row)?;
        // An animation has no name, and leaves the body as it was.
        if world.get(row, Prop::CostumeName) != Val::UNSET {
            fit_costume(world, sizes, row)?;
        }
        refresh_drawn(world, sizes, row)?;
    }
    let picture = world.pictures.get(row);
    let size = if has_costume && !is_animated {
        picture.resized
    } else {
        with_physics(world, row, picture.fitted)
    };
    let body = body(world, row, size);
    *world.bodies.at(row) = body;
    if !has_costume && body.is_some() {
        world.pictures.at(row).drawn = body;
    }
    Ok(())
}

/// Gives a newborn agent its body until the end of its first tick, when it gets its costume's.
pub fn start(world: &mut World, row: Row) {
    if world.has(row, Feature::Physics) {
        *world.bodies.at(row) = body(world, row, Size::DOT);
    }
}

/// Works out the box that Vision sees, which only `scale` and `scaleY` stretch.
pub fn refresh_seen(world: &mut World, sizes: &mut SpriteSizes, row: Row) -> Result {
    let sprite = sizes.of(world, row)?;
    let scale = scales(world, row, Prop::CostumeScale, Prop::CostumeScaleY);
    let seen = with_physics(world, row, sprite.times(scale));
    let is_named = world.get(row, Prop::CostumeName) != Val::UNSET;
    let picture = world.pictures.at(row);
    picture.seen = seen;
    picture.is_unmeasured = is_named && !sprite.is_some() && sizes.are_unknown();
    Ok(())
}

/// Fits the sprite to the props of Costume. It is measured once, so another frame changes no body.
fn fit_costume(world: &mut World, sizes: &mut SpriteSizes, row: Row) -> Result {
    let (name, picture) = (world.get(row, Prop::CostumeName), world.pictures.get(row));
    let is_same = picture.sprite.is_some() && world.heap.is_same(world.get(row, Prop::Skin), name);
    let sprite = if is_same { picture.sprite } else { sizes.of(world, row)? };
    let scale = scales(world, row, Prop::CostumeScale, Prop::CostumeScaleY);
    let is_missing = !sprite.is_some() && !picture.is_unmeasured;
    let fitted = if is_missing { Size::NONE } else { fit(world, row, sprite).times(scale) };
    let resized = if is_missing { Size::NONE } else { with_physics(world, row, fitted) };
    let picture = world.pictures.at(row);
    (picture.sprite, picture.fitted, picture.resized) = (sprite, fitted, resized);

    let sprite = if sprite.is_some() { sprite } else { Size::DEFAULT };
    let drawn = with_physics(world, row, fit(world, row, sprite).times(scale));
    world.pictures.at(row).drawn = drawn;
    let stretches = [drawn.width / sprite.width, drawn.height / sprite.height];
    for (axis, (prop, flip)) in
        [(Prop::Scale, Prop::FlipX), (Prop::ScaleY, Prop::FlipY)].into_iter().enumerate()
    {
        let sign = if world.is_true(row, flip) { -1.0 } else { 1.0 } * scale[axis].signum();
        world.put(row, prop, (sign * stretches[axis]).clamp(-MAX_SCALE, MAX_SCALE));
    }
    world.put(row, Prop::Skin, name);
    Ok(())
}

/// An image that exists is drawn as the app draws it: its present frame, stretched by `scale`.
fn refresh_drawn(world: &mut World, sizes: &mut SpriteSizes, row: Row) -> Result {
    let (skin, frame) = (world.get(row, Prop::Skin), world.number(row, Prop::CurrentFrame));
    if let Some(image) = sizes.image(&mut world.heap, skin, frame)? {
        world.pictures.at(row).drawn = image.times(scales(world, row, Prop::Scale, Prop::ScaleY));
    }
    Ok(())
}

fn fit(world: &World, row: Row, sprite: Size) -> Size {
    let longer = sprite.width.max(sprite.height);
    let side = |own, side: f64| {
        let fitted = world.amount(row, Prop::Size).map(|size| side / longer * size);
        world.amount(row, own).or(fitted).unwrap_or(side)
    };
    Size { width: side(Prop::Width, sprite.width), height: side(Prop::Height, sprite.height) }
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
        let side = 2.0 * world.number(row, Prop::BodyRadius);
        Size { width: side, height: side }
    };
    body.times([1.0; 2])
}
