//! The sprites that a picture uses. Each is looked up once, and each image is embedded once.

use std::sync::Arc;

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use imagesize::ImageType;
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::viewport::Area;
use crate::limits::{MAX_DRAWN_SPRITES, MAX_SPRITE_BYTES};
use crate::runtime::{Frame, SpriteFolder};

/// One frame of a costume, in pixels.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Sprite {
    /// An index of [`Atlas::images`].
    pub image: usize,
    pub width: f64,
    pub height: f64,
    /// The part that the image holds. The rest was trimmed away.
    pub clip: Area,
    /// From the image to the sprite, as SVG's `matrix` takes it.
    pub matrix: [f64; 6],
}

impl Sprite {
    fn new(image: usize, frame: &Frame) -> Self {
        let Frame { corner: [x, y], trimmed: [left, top], size, whole, .. } = *frame;
        Self {
            image,
            width: whole.width,
            height: whole.height,
            clip: Area { left, top, width: size.width, height: size.height },
            matrix: if frame.is_rotated {
                [0.0, -1.0, 1.0, 0.0, left - y, top + x + size.height]
            } else {
                [1.0, 0.0, 0.0, 1.0, left - x, top - y]
            },
        }
    }
}

#[derive(Clone, Serialize)]
pub struct Image {
    pub url: DataUrl,
    pub width: usize,
    pub height: usize,
}

impl Image {
    /// Nothing but an image gets into a picture.
    fn new(bytes: Arc<[u8]>) -> Option<Self> {
        let format = match imagesize::image_type(&bytes).ok()? {
            ImageType::Png => "png",
            ImageType::Jpeg => "jpeg",
            ImageType::Gif => "gif",
            ImageType::Webp => "webp",
            _ => return None,
        };
        let size = imagesize::blob_size(&bytes).ok()?;
        Some(Self { url: DataUrl { format, bytes }, width: size.width, height: size.height })
    }
}

#[derive(Clone)]
pub struct DataUrl {
    format: &'static str,
    bytes: Arc<[u8]>,
}

impl std::fmt::Display for DataUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let data = Base64Display::new(&self.bytes, &BASE64_STANDARD);
        write!(f, "data:image/{};base64,{data}", self.format)
    }
}

impl Serialize for DataUrl {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Images and sprites, which are numbered on from those of earlier batches.
#[derive(Serialize)]
pub struct Batch {
    images: Vec<Image>,
    sprites: Vec<Sprite>,
}

#[derive(Default)]
pub struct Atlas {
    folder: Option<Arc<SpriteFolder>>,
    pub images: Vec<Image>,
    pub sprites: Vec<Sprite>,
    /// The names of the images for which there was no room.
    pub omitted: Vec<String>,
    /// The sprite of each frame of a costume that has been asked for, and how many those are.
    sprite_numbers: FxHashMap<String, FxHashMap<usize, Option<usize>>>,
    frames_asked: usize,
    image_numbers: FxHashMap<String, Option<usize>>,
    bytes: u64,
    /// How many images and sprites have gone into batches.
    batched: (usize, usize),
}

impl Atlas {
    pub fn new(folder: Option<Arc<SpriteFolder>>) -> Self {
        Self { folder, ..Self::default() }
    }

    /// The index in `sprites` of a costume's frame.
    pub fn sprite(&mut self, costume: &str, frame: usize) -> Option<usize> {
        if let Some(&known) = self.sprite_numbers.get(costume).and_then(|it| it.get(&frame)) {
            return known;
        }
        if self.frames_asked == MAX_DRAWN_SPRITES {
            return None;
        }
        self.frames_asked += 1;
        let sprite = self.add_sprite(costume, frame);
        self.sprite_numbers.entry(costume.to_owned()).or_default().insert(frame, sprite);
        sprite
    }

    /// What has been added since the last call, if anything has.
    pub fn take_batch(&mut self) -> Option<Batch> {
        let (images, sprites) =
            std::mem::replace(&mut self.batched, (self.images.len(), self.sprites.len()));
        (sprites < self.sprites.len()).then(|| Batch {
            images: self.images[images..].to_vec(),
            sprites: self.sprites[sprites..].to_vec(),
        })
    }

    fn add_sprite(&mut self, costume: &str, frame: usize) -> Option<usize> {
        let frame = self.folder.as_ref()?.frame(costume, frame)?;
        if [frame.size, frame.whole].iter().any(|size| size.width.min(size.height) <= 0.0) {
            return None;
        }
        if !self.image_numbers.contains_key(&frame.image) {
            let image = self.add_image(&frame.image);
            self.image_numbers.insert(frame.image.clone(), image);
        }
        self.sprites.push(Sprite::new(self.image_numbers[&frame.image]?, &frame));
        Some(self.sprites.len() - 1)
    }

    fn add_image(&mut self, name: &str) -> Option<usize> {
        let image = Image::new(self.folder.as_ref()?.file(name)?)?;
        let bytes = self.bytes + image.url.bytes.len() as u64;
        if bytes > MAX_SPRITE_BYTES {
            self.omitted.push(name.to_owned());
            return None;
        }
        self.bytes = bytes;
        self.images.push(image);
        Some(self.images.len() - 1)
    }
}
