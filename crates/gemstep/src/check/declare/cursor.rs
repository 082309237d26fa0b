//! The blueprint `Cursor`, which the app adds to a project in which agents can be taken over.

use crate::check::checker::Checker;
use crate::check::table::Declared;
use crate::vocabulary::{Feature, Term};

impl Checker<'_> {
    /// Adds the blueprint if another has the feature Cursor, and the file does not define it.
    pub fn add_cursor_blueprint(&mut self) {
        let (name, program) = (Feature::Cursor.name(), &self.table.program);
        let is_wanted = program.blueprints.iter().any(|it| it.features.has(Feature::Cursor));
        if !is_wanted || program.blueprint_named(name).is_some() {
            return;
        }
        let id = self.table.add_blueprint(name, Declared::default());
        let cursor = &mut self.table.program.blueprints[id];
        cursor.is_built_in = true;
        for feature in [Feature::Movement, Feature::Physics, Feature::Graphing, Feature::Cursor] {
            cursor.features.add(feature);
        }
    }
}
