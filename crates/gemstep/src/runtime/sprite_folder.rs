//! A sprites folder: images, and the TexturePacker sheets that cut them into frames.
//!
//! Invariant: whatever a costume or a sheet names, the caller is asked only for paths that lead
//! down into the folder.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::sprites::{Size, Sprites};

/// The files of a folder. Their names are paths within it, with `/` between the parts.
pub trait Files: Send + Sync {
    /// The bytes of a file. `None` if there is no such file, or it cannot be read.
    fn read(&self, name: &str) -> Option<Arc<[u8]>>;

    /// The names of the files.
    fn names(&self) -> Vec<String>;
}

impl Files for BTreeMap<String, Arc<[u8]>> {
    fn read(&self, name: &str) -> Option<Arc<[u8]>> {
        self.get(name).cloned()
    }

    fn names(&self) -> Vec<String> {
        self.keys().cloned().collect()
    }
}

/// The sprites in a folder's files. Each is read when it is first asked for.
///
/// ```
/// use std::collections::BTreeMap;
/// use std::sync::Arc;
///
/// use dslc_gemstep::runtime::{Size, SpriteFolder, Sprites};
///
/// let sheet = br#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 40, "h": 20}}]}"#;
/// let folder = SpriteFolder::new(Arc::new(BTreeMap::from([("fish.json".into(), sheet[..].into())])));
/// assert_eq!(folder.frames("fish.json"), [Size { width: 40.0, height: 20.0 }]);
/// assert_eq!(folder.frames("frog.json"), []);
/// ```
pub struct SpriteFolder {
    files: Arc<dyn Files>,
    /// The frames of each name that has been asked for.
    known: Mutex<BTreeMap<String, Arc<[Frame]>>>,
    sheet_images: OnceLock<BTreeSet<String>>,
}

/// One frame of a sprite: a rectangle of an image, in pixels.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frame {
    /// The name of the image, for [`SpriteFolder::file`].
    pub image: String,
    /// The left and top of the rectangle in the image.
    pub corner: [f64; 2],
    /// The size of the rectangle when it is upright.
    pub size: Size,
    /// Whether the sheet holds it turned a quarter clockwise, so that its sides are swapped there.
    pub is_rotated: bool,
    /// The size before the sheet's maker trimmed the empty edges. Bodies have this size.
    pub whole: Size,
    /// How much was trimmed from the left and the top.
    pub trimmed: [f64; 2],
}

impl SpriteFolder {
    /// The sprites among these files.
    pub fn new(files: Arc<dyn Files>) -> Self {
        Self { files, known: Mutex::default(), sheet_images: OnceLock::new() }
    }

    /// A frame of a sprite. One that the sprite lacks is its first.
    pub fn frame(&self, name: &str, index: usize) -> Option<Frame> {
        let frames = self.load(name);
        frames.get(index).or(frames.first()).cloned()
    }

    /// The bytes of a file in the folder, such as a frame's image.
    pub fn file(&self, name: &str) -> Option<Arc<[u8]>> {
        let parts: Vec<_> = name.split('/').filter(|&part| part != ".").collect();
        let leads_down = |part: &&str| !matches!(*part, "" | "..") && !part.contains('\\');
        parts.iter().all(leads_down).then(|| self.files.read(&parts.join("/")))?
    }

    fn load(&self, name: &str) -> Arc<[Frame]> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(name) {
            known.insert(name.to_owned(), self.read(name).unwrap_or_default().into());
        }
        known[name].clone()
    }

    /// As in the app, a file in a subfolder is no sprite, and nor is the image of a sheet.
    fn read(&self, name: &str) -> Option<Vec<Frame>> {
        if name.contains('/') || self.sheet_images().contains(name) {
            return None;
        }
        if !is_sheet(name) {
            let bytes = self.file(name)?;
            let size = imagesize::blob_size(&bytes).ok()?;
            let all = Rectangle { x: 0.0, y: 0.0, w: size.width as f64, h: size.height as f64 };
            return Some(vec![SheetFrame { frame: Some(all), ..SheetFrame::default() }.of(name)?]);
        }
        let sheet = self.sheet(name)?;
        let frames = match sheet.frames {
            SheetFrames::Listed(frames) => frames,
            SheetFrames::Named(frames) => frames.into_values().collect(),
        };
        frames.iter().map(|frame| frame.of(&sheet.meta.image)).collect()
    }

    fn sheet(&self, name: &str) -> Option<Sheet> {
        let (source, _) = dslc_diagnostics::decode(name, self.file(name)?.to_vec());
        serde_json::from_str(&source.text).ok()
    }

    fn sheet_images(&self) -> &BTreeSet<String> {
        self.sheet_images.get_or_init(|| {
            let sheets =
                self.files.names().into_iter().filter(|it| is_sheet(it) && !it.contains('/'));
            sheets.filter_map(|name| Some(self.sheet(&name)?.meta.image)).collect()
        })
    }
}

fn is_sheet(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".json")
}

impl Sprites for SpriteFolder {
    fn frames(&self, name: &str) -> Vec<Size> {
        self.load(name).iter().map(|frame| frame.whole).collect()
    }

    fn names(&self) -> Vec<String> {
        let is_sprite = |name: &String| !name.contains('/') && !self.sheet_images().contains(name);
        self.files.names().into_iter().filter(is_sprite).collect()
    }

    fn missing(&self) -> Vec<String> {
        let known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter().filter(|(_, frames)| frames.is_empty()).map(|(name, _)| name.clone()).collect()
    }
}

/// A sheet as TexturePacker writes it.
#[derive(Deserialize)]
struct Sheet {
    frames: SheetFrames,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum SheetFrames {
    Listed(Vec<SheetFrame>),
    Named(IndexMap<String, SheetFrame>),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SheetFrame {
    frame: Option<Rectangle>,
    rotated: bool,
    source_size: Option<Rectangle>,
    sprite_source_size: Rectangle,
}

impl SheetFrame {
    fn of(&self, image: &str) -> Option<Frame> {
        let (frame, whole) = (self.frame.or(self.source_size)?, self.source_size.or(self.frame)?);
        Some(Frame {
            image: image.to_owned(),
            corner: [frame.x, frame.y],
            size: Size { width: frame.w, height: frame.h },
            is_rotated: self.rotated,
            whole: Size { width: whole.w, height: whole.h },
            trimmed: [self.sprite_source_size.x, self.sprite_source_size.y],
        })
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Rectangle {
    x: f64,
    y: f64,
    w: f64,
    h: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    image: String,
}
