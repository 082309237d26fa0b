//! A world that is edited while it runs, and clips of it.

use dslc_boilerplate::edit::{Clip, Editor, Transform};
use dslc_boilerplate::render::{self, Scene};
use dslc_boilerplate::{Budget, ButtonId, Diagnostics, Pos, Program, ShuttleId, Source};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::boundary::{Result, Thrown, from_json, to_json, written};
use crate::file::File;

#[wasm_bindgen]
pub struct WorldEditor {
    editor: Editor,
    /// Is made when it is first asked for after a change.
    scene: Option<Scene>,
}

#[wasm_bindgen]
impl WorldEditor {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &File, rules: Option<String>) -> Result<Self> {
        let program = Program::with_budget(&super::world(file, rules)?, Budget::NONE);
        Ok(Self { editor: Editor::new(&program.map_err(|fault| file.reject(fault))?), scene: None })
    }

    pub fn apply(&mut self, edit: &str, joins: bool) -> Result<bool> {
        let edit = from_json(edit)?;
        self.change(
            |editor| if joins { editor.continue_stroke(&edit) } else { editor.apply(&edit) },
        )
    }

    pub fn undo(&mut self) -> Result<bool> {
        self.change(Editor::undo)
    }

    pub fn redo(&mut self) -> Result<bool> {
        self.change(Editor::redo)
    }

    pub fn copy(&self, area: &str) -> Result<String> {
        describe(&self.editor.copy(from_json(area)?))
    }

    pub fn rewrite(&mut self, original: &File) -> Result<String> {
        let text = &original.decoded()?.text;
        let rewritten = self.editor.rewrite(text).map_err(|faults| original.reject(faults))?;
        self.scene = None;
        to_json(&rewritten)
    }

    pub fn json(&mut self) -> Result<String> {
        written(|out| self.editor.simulation().world().write_json(out))
    }

    pub fn rules(&mut self) -> String {
        self.editor.simulation().program().world().rules().to_string()
    }

    pub fn step(&mut self, steps: f64, held: Option<u32>) {
        let (simulation, steps) = (self.editor.simulation(), steps as u64);
        match held.map(ShuttleId::from_raw) {
            Some(held) => (0..steps).for_each(|_| render::step_holding(simulation, held)),
            None => simulation.step_by(steps),
        }
    }

    #[wasm_bindgen(js_name = setState)]
    pub fn set_state(&mut self, shuttle: u32, state: u32) -> Result {
        let shuttle = ShuttleId::from_raw(shuttle);
        self.editor.simulation().set_state(shuttle, state).map_err(Thrown::usage)
    }

    pub fn press(&mut self, button: u32, down: bool) -> Result {
        self.editor.simulation().set_button(ButtonId::from_raw(button), down).map_err(Thrown::usage)
    }

    pub fn why(&mut self, x: i32, y: i32) -> Result<String> {
        to_json(&self.editor.simulation().why(Pos::new(x, y)))
    }

    pub fn scene(&mut self) -> Result<String> {
        to_json(scene_of(&mut self.editor, &mut self.scene)?)
    }

    pub fn frame(&mut self) -> Result<String> {
        to_json(&scene_of(&mut self.editor, &mut self.scene)?.frame(self.editor.simulation()))
    }
}

impl WorldEditor {
    fn change(
        &mut self,
        job: impl FnOnce(&mut Editor) -> std::result::Result<bool, Diagnostics>,
    ) -> Result<bool> {
        let changed = job(&mut self.editor).map_err(reject)?;
        if changed {
            self.scene = None;
        }
        Ok(changed)
    }
}

#[wasm_bindgen(js_name = readClip)]
pub fn read_clip(file: &File, transform: &str) -> Result<String> {
    let transform: Option<Transform> = from_json(transform)?;
    let clip = file.read(|source| Clip::parse(&source.text))?;
    describe(&transform.map(|it| clip.transformed(it)).unwrap_or(clip))
}

#[wasm_bindgen(js_name = worldPalette)]
pub fn palette() -> Result<String> {
    to_json(&render::palette())
}

fn scene_of<'a>(editor: &mut Editor, known: &'a mut Option<Scene>) -> Result<&'a Scene> {
    let scene = known.take().map_or_else(|| Scene::new(editor.simulation()), Ok);
    Ok(known.insert(scene.map_err(reject)?))
}

fn describe(clip: &Clip) -> Result<String> {
    to_json(&json!({ "text": clip, "width": clip.area().width(), "height": clip.area().height() }))
}

/// An edited world has no text for its faults to point into.
fn reject(faults: impl Into<Diagnostics>) -> Thrown {
    File::from(Source::new("<world>", "")).reject(faults)
}
