//! Which characters people may steer in the GEM-STEP app.

use crate::runtime::Model;
use crate::{Arena, document};

impl Model {
    /// The blueprints that the app lets people steer: those with a `# TAG` that is true, and the
    /// `Cursor` that it supplies. An [`Action`](super::Action) can steer any agent.
    ///
    /// ```
    /// use dslc_gemstep::{Model, Source};
    ///
    /// let script = "# BLUEPRINT Dog\n# TAG isCharControllable true\n# BLUEPRINT Sheep\n";
    /// let model = Model::compile(&Source::new("farm.gemscript", script))?.value;
    /// assert_eq!(model.steerable_blueprints(), ["Dog"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steerable_blueprints(&self) -> Vec<String> {
        let arena = Arena::new();
        let (document, _) = document::read(self.source(), &arena);
        let tagged = (document.blueprints.iter())
            .filter(|blueprint| blueprint.tags.iter().any(|tag| tag.value))
            .map(|blueprint| blueprint.name.text);
        let supplied = (self.program.blueprints.iter())
            .filter(|blueprint| blueprint.is_built_in)
            .map(|blueprint| self.program.symbols.text(blueprint.name));
        tagged.chain(supplied).map(str::to_owned).collect()
    }
}
