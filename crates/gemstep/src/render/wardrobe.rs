//! The sprites that a picture uses. Each is asked for once, and each image is embedded once.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

use crate::limits::MAX_DRAWN_POSES;

/// One frame of a costume: a rectangle of a PNG image, in its pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// The whole PNG file, which may be a sheet of many frames.
    pub png: Arc<[u8]>,
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

index_vec::define_index_type! {
    /// Names a sprite that is in use.
    pub struct PoseId = u32;
}

/// A sprite, with its image given by its place in [`Wardrobe::images`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Pose {
    pub image: usize,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// A PNG file and its size.
#[derive(PartialEq, Eq, Hash)]
pub struct Image {
    png: Arc<[u8]>,
    pub width: u32,
    pub height: u32,
}

impl Image {
    /// Nothing but a PNG file gets into a picture.
    fn new(png: Arc<[u8]>) -> Option<Self> {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(&png[..]));
        let (width, height) = decoder.read_header_info().ok()?.size();
        Some(Self { png, width, height })
    }

    pub fn data_url(&self) -> String {
        format!("data:image/png;base64,{}", BASE64_STANDARD.encode(&self.png))
    }
}

type Find<'a> = Box<dyn FnMut(&str, usize) -> Option<Sprite> + 'a>;

pub struct Wardrobe<'a> {
    find: Find<'a>,
    asked: FxHashMap<String, FxHashMap<usize, Option<PoseId>>>,
    /// How many frames that holds.
    frames_asked: usize,
    poses: IndexSet<Pose, FxBuildHasher>,
    images: IndexSet<Image, FxBuildHasher>,
}

impl<'a> Wardrobe<'a> {
    pub fn new(find: impl FnMut(&str, usize) -> Option<Sprite> + 'a) -> Self {
        let (asked, poses, images) = Default::default();
        Self { find: Box::new(find), asked, frames_asked: 0, poses, images }
    }

    pub fn pose(&mut self, costume: &str, frame: usize) -> Option<PoseId> {
        if let Some(&known) = self.asked.get(costume).and_then(|frames| frames.get(&frame)) {
            return known;
        }
        if self.frames_asked == MAX_DRAWN_POSES {
            return None;
        }
        self.frames_asked += 1;
        let pose = (self.find)(costume, frame).and_then(|sprite| self.add(sprite));
        self.asked.entry(costume.to_owned()).or_default().insert(frame, pose);
        pose
    }

    fn add(&mut self, Sprite { png, x, y, width, height }: Sprite) -> Option<PoseId> {
        let image = Image::new(png).filter(|_| width > 0 && height > 0)?;
        let image = self.images.insert_full(image).0;
        Some(PoseId::new(self.poses.insert_full(Pose { image, x, y, width, height }).0))
    }

    /// In the order of their ids.
    pub fn poses(&self) -> impl Iterator<Item = &Pose> {
        self.poses.iter()
    }

    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.images.iter()
    }
}
