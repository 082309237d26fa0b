//! The methods of features.

use super::parameters::Takes::{
    self, Anything, Block, Blueprint, Boolean, Number, OwnProp, TheirProp,
};
use super::parameters::{Parameter, many, one, optional};
use super::props::Prop;
use super::term::{Term, terms};
use super::words::Feature::{self, *};

/// How a method does its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The runtime has code for it.
    Runs,
    /// It stores its arguments in these props, in order.
    Sets(&'static [Prop]),
    /// It logs or shows something, and never changes or stops a run.
    Records,
    /// It matters only in the app, so a run passes over it.
    Nothing,
}

/// Whose a method is, and how it is called.
#[derive(Debug)]
pub struct MethodFacts {
    /// The feature that has it.
    pub feature: Feature,
    /// What it takes.
    pub parameters: &'static [Parameter],
    /// How it does its work.
    pub effect: Effect,
}

const fn runs(feature: Feature, parameters: &'static [Parameter]) -> MethodFacts {
    MethodFacts { feature, parameters, effect: Effect::Runs }
}

const fn sets(
    feature: Feature,
    parameters: &'static [Parameter],
    props: &'static [Prop],
) -> MethodFacts {
    MethodFacts { feature, parameters, effect: Effect::Sets(props) }
}

const fn records(feature: Feature, parameters: &'static [Parameter]) -> MethodFacts {
    MethodFacts { feature, parameters, effect: Effect::Records }
}

const fn display(feature: Feature, parameters: &'static [Parameter]) -> MethodFacts {
    MethodFacts { feature, parameters, effect: Effect::Nothing }
}

const fn number(name: &'static str) -> Parameter {
    one(name, Number)
}

const fn value(name: &'static str) -> Parameter {
    one(name, Anything)
}

const BLUEPRINT: Parameter = one("Blueprint", Blueprint);
const BLOCK: Parameter = one("block", Block);
const FIRST_STEPS: Parameter = optional("block", Block);
const THEIR_PROP: Parameter = one("prop", TheirProp);
const OWN_PROP: Parameter = one("prop", OwnProp);
const IMAGE: Parameter = one("image", Takes::Costume);
const RGB: &[Parameter] = &[number("red"), number("green"), number("blue")];
const HSV: &[Parameter] = &[number("hue"), number("saturation"), number("value")];

terms! {
    /// A method of a feature.
    Method, any_case: false, facts: MethodFacts;
    /// Moves the agent there at the end of the tick, within the walls.
    QueuePosition "queuePosition" => runs(Movement, &[number("x"), number("y")]);
    /// Queues a random jump on each axis: from -5 to 5 in whole numbers, unless told otherwise.
    JitterPos "jitterPos" => runs(
        Movement,
        &[optional("low", Number), optional("high", Number), optional("whole", Boolean)],
    );
    /// Turns the sprite at random.
    JitterRotate "jitterRotate" => runs(Movement, &[]);
    /// Sets `direction` at random.
    SetRandomDirection "setRandomDirection" => runs(Movement, &[]);
    /// Queues a random place on the stage.
    SetRandomPosition "setRandomPosition" => runs(Movement, &[]);
    /// Queues a random `x`.
    SetRandomPositionX "setRandomPositionX" => runs(Movement, &[]);
    /// Queues a random `y`.
    SetRandomPositionY "setRandomPositionY" => runs(Movement, &[]);
    /// Sets a random direction and queues a random place.
    SetRandomStart "setRandomStart" => runs(Movement, &[]);
    /// Queues a random place in a box about the origin.
    SetRandomStartPosition "setRandomStartPosition" => runs(Movement, &[number("width"), number("height")]);
    /// Heads for the nearest active agent of a blueprint that is closer than `viewDistance`.
    SeekNearest "seekNearest" => runs(Movement, &[BLUEPRINT]);
    /// Heads for the nearest such agent in the cone of vision, and wanders if there is none.
    SeekNearestVisibleCone "seekNearestVisibleCone" older "seekNearestVisible" => runs(Movement, &[BLUEPRINT]);
    /// Heads for the nearest such agent whose colour stands out, and wanders if there is none.
    SeekNearestVisibleColor "seekNearestVisibleColor" => runs(Movement, &[BLUEPRINT]);
    /// Sets `movementType` and the props named. A last argument of `'rand'` draws a direction.
    SetMovementType "setMovementType" retired "the prop `movementType`" => runs(
        Movement,
        &[
            one("type", Takes::MovementType),
            optional("distance", Number),
            optional("direction", Number),
            optional("bounceAngle", Number),
            optional("rand", Anything),
        ],
    );
    /// Wanders until the agent is inside one of a blueprint.
    WanderUntilInside "wanderUntilInside" retired "the movement type `wanderUntilCharacter`"
        => runs(Movement, &[BLUEPRINT]);

    /// Sets the colour from red, green and blue, each from 0 to 1.
    SetColorize "setColorize" => runs(Costume, RGB);
    /// Sets the colour from hue, saturation and value, each from 0 to 1.
    SetColorizeHsv "setColorizeHSV"
        => sets(Costume, HSV, &[Prop::ColorHue, Prop::ColorSaturation, Prop::ColorValue]);
    /// Shifts red, green and blue at random, each by up to its argument.
    RandomizeColor "randomizeColor" => runs(Costume, RGB);
    /// Shifts hue, saturation and value at random, each by up to its argument.
    RandomizeColorHsv "randomizeColorHSV" => runs(Costume, HSV);
    /// Takes the colour away.
    ResetColorize "resetColorize" => runs(Costume, &[]);
    /// Makes a colour scale, along which the part named by `type` runs from 0 to 1.
    InitHsvColorScale "initHSVColorScale" => runs(
        Costume,
        &[
            optional("hue", Number),
            optional("saturation", Number),
            optional("value", Number),
            optional("type", Anything),
            optional("steps", Number),
        ],
    );
    /// Gives the colour at a step of the scale.
    GetHsvColorScaleColor "getHSVColorScaleColor" => runs(Costume, &[number("step")]);
    /// Gives a list of hue, saturation and value.
    GetColorHsv "getColorHSV" => runs(Costume, &[]);
    /// Whether two colours differ by no more than these amounts.
    ColorHsvWithinRange "colorHSVWithinRange"
        => runs(Costume, &[number("color"), number("other"), number("hue"), number("saturation"), number("value")]);
    /// Shows numbered images in turn, each for 0.3 seconds unless told otherwise. The body keeps its size.
    SetAnimatedCostume "setAnimatedCostume" => runs(Costume, &[IMAGE, optional("seconds", Number)]);
    /// Sets `costumeName` and `currentFrame`.
    SetCostume "setCostume" retired "the prop `costumeName`"
        => sets(Costume, &[IMAGE, optional("frame", Number)], &[Prop::CostumeName, Prop::CurrentFrame]);
    /// Sets `currentFrame`.
    SetPose "setPose" retired "the prop `currentFrame`" => sets(Costume, &[number("frame")], &[Prop::CurrentFrame]);
    /// Sets `glow`.
    SetGlow "setGlow" retired "the prop `glow`" => sets(Costume, &[number("seconds")], &[Prop::Glow]);
    /// Stretched the sprite and not the body.
    SetScale "setScale" retired "the prop `scale`" => display(Costume, &[number("scale")]);

    /// Sets the Physics props `width` and `height`. One number serves for both.
    SetSize "setSize" retired "the Costume props `width` and `height`"
        => runs(Physics, &[number("width"), optional("height", Number)]);
    /// Is no longer needed.
    Init "init" => display(Physics, &[]);
    /// Is no longer needed.
    SetShape "setShape" retired "the prop `bodyShape`" => display(Physics, &[value("shape")]);

    /// Watches for these kinds of contact with a blueprint, in place of any named before.
    MonitorTouches "monitor" => runs(Touches, &[BLUEPRINT, many("contacts", Takes::Contact)]);
    /// Makes every agent forget its contact with the agent that has this id.
    ClearTouches "clearTouches" => runs(Touches, &[value("id")]);

    /// Watches one blueprint, in place of any named before. Its agents need Costume.
    MonitorVision "monitor" => runs(Vision, &[BLUEPRINT]);
    /// Whether another agent's colour stands out from the agent that it is inside.
    CanSeeColorOfCharacter "canSeeColorOfCharacter" older "canSeeColorOfAgent" => runs(Vision, &[value("agent")]);
    /// Whether this agent's colour differs from another colour by no more than these amounts.
    IsCamouflaged "isCamouflaged" => runs(Vision, &[number("color"), number("hue"), number("saturation"), number("value")]);
    /// Sets `viewDistance`.
    SetViewDistance "setViewDistance" retired "the prop `viewDistance`"
        => sets(Vision, &[number("distance")], &[Prop::ViewDistance]);
    /// Sets `viewAngle`.
    SetViewAngle "setViewAngle" retired "the prop `viewAngle`" => sets(Vision, &[number("degrees")], &[Prop::ViewAngle]);

    /// Makes an agent near this one at the start of the next tick. The new agent runs the block.
    CreateCharacter "createCharacter" older "createAgent" => runs(Population, &[BLUEPRINT, FIRST_STEPS]);
    /// Makes a copy of this agent at the start of the next tick. The copy runs the block.
    SpawnChild "spawnChild" => runs(Population, &[FIRST_STEPS]);
    /// Removes this agent at the start of the next tick.
    RemoveCharacter "removeCharacter" older "removeAgent" => runs(Population, &[]);
    /// Removes every inert agent at the start of the next tick.
    RemoveInertCharacters "removeInertCharacters" older "removeInertAgents" => runs(Population, &[]);
    /// Every active agent of a blueprint spawns a child, which may mutate.
    CharactersReproduce "charactersReproduce" older "agentsReproduce" => runs(Population, &[BLUEPRINT, FIRST_STEPS]);
    /// One active agent of a blueprint, picked at random, spawns a child, which may mutate.
    OneCharacterReproduce "oneCharacterReproduce" older "oneAgentReproduce"
        => runs(Population, &[BLUEPRINT, FIRST_STEPS]);
    /// Active agents spawn in turn until there are `targetPopulationSize` children, made at once.
    PopulateBySpawning "populateBySpawning" => runs(Population, &[BLUEPRINT, FIRST_STEPS]);
    /// Every agent of a blueprint runs the block now.
    CharactersForEach "charactersForEach" older "agentsForEach" => runs(Population, &[BLUEPRINT, BLOCK]);
    /// Every active agent of a blueprint runs the block now.
    CharactersForEachActive "charactersForEachActive" older "agentsForEachActive"
        => runs(Population, &[BLUEPRINT, BLOCK]);
    /// The agent of that name runs the block now.
    TellCharacterByName "tellCharacterByName" older "tellAgentByName" => runs(Population, &[value("name"), BLOCK]);
    /// Every agent, `global` too, runs the block now.
    TellAllCharacters "tellAllCharacters" older "tellAllAgents" => runs(Population, &[BLOCK]);
    /// Sets `count`. Inert agents count too.
    CountCharacters "countCharacters" older "countAgents" => runs(Population, &[BLUEPRINT]);
    /// Sets `count`, `sum` and `avg`.
    CountCharacterProp "countCharacterProp" older "countAgentProp"
        => runs(Population, &[optional("Blueprint", Blueprint), optional("prop", TheirProp)]);
    /// Sets `count`, `sum`, `avg`, `min` and `max` to 0.
    ClearCounts "clearCounts" => runs(Population, &[]);
    /// Sets `min`.
    MinCharacterProp "minCharacterProp" older "minAgentProp" => runs(Population, &[BLUEPRINT, THEIR_PROP]);
    /// Sets `max`.
    MaxCharacterProp "maxCharacterProp" older "maxAgentProp" => runs(Population, &[BLUEPRINT, THEIR_PROP]);
    /// Gives the number of a blueprint's agents that are not inert.
    GetActiveCharactersCount "getActiveCharactersCount" older "getActiveAgentsCount" => runs(Population, &[BLUEPRINT]);
    /// Gives one of them, picked at random.
    GetRandomActiveCharacter "getRandomActiveCharacter" older "getRandomActiveAgent" => runs(Population, &[BLUEPRINT]);
    /// Clears `visible` on every inert agent.
    HideInertCharacters "hideInertCharacters" older "hideInertAgents" => runs(Population, &[]);
    /// Lets go of every cursor.
    ReleaseAllCharacters "releaseAllCharacters" older "releaseAllAgents" => runs(Population, &[]);
    /// Lets go of the cursors of inert agents.
    ReleaseInertCharacters "releaseInertCharacters" older "releaseInertAgents" => runs(Population, &[]);
    /// Tallies the values of a prop for a bar graph.
    CountCharactersByPropType "countCharactersByPropType" older "countAgentsByPropType"
        => records(Population, &[BLUEPRINT, THEIR_PROP, optional("clear", Boolean)]);
    /// Names the bars of a bar graph.
    SetFeatPropTypeKeys "setCharctersByFeatPropTypeKeys" older "setAgentsByFeatPropTypeKeys"
        => records(Population, &[many("keys", Anything)]);
    /// Tallies the values of a feature's prop for a bar graph.
    CountByFeatPropType "countExistingCharactersByFeatPropType" older "countExistingAgentsByFeatPropType" => records(
        Population,
        &[
            optional("Blueprint", Blueprint),
            optional("Feature", Anything),
            optional("prop", Anything),
            optional("clear", Boolean),
        ],
    );

    /// Ends the round at the end of this tick.
    StopRound "stopRound" => runs(Timer, &[]);
    /// Does nothing, in the app too.
    SetRoundTimer "setRoundTimer" => display(Timer, &[optional("seconds", Number)]);

    /// Keeps a block under a name, for this agent.
    SetupFunction "setupFunction" => runs(Iu, &[value("name"), BLOCK]);
    /// Runs the block of that name, if this agent has one.
    CallFunction "callFunction" => runs(Iu, &[value("name")]);
    /// Keeps a block to run when the agent is clicked.
    HandleClick "handleClick" => runs(Iu, &[BLOCK]);
    /// Writes to the log.
    LogString "logString" => records(Iu, &[value("text")]);
    /// Writes `logStringText` to the log.
    LogProperty "logProperty" => records(Iu, &[]);
    /// Goes on to the next round at the end of this tick, with no end script and no RoundStop.
    ForceNext "forceNext" => runs(Iu, &[]);

    /// Shows a message.
    ShowMessage "showMessage" => records(Graphing, &[value("text")]);
    /// Shows `messageStringToShow`.
    ShowMessageProp "showMessageProp" => records(Graphing, &[]);
    /// Places the meter: `outside-left`, `inside-left`, `middle`, `inside-right` or `outside-right`.
    SetMeterPosition "setMeterPosition" => records(Graphing, &[value("place")]);
    /// Draws a tally as a line graph.
    BindLineGraphHistogramToFeatProp "bindLineGraphHistogramToFeatProp"
        => records(Graphing, &[value("Feature"), value("prop")]);
    /// Sets `textProp`.
    BindTextTo "bindTextTo" retired "the prop `textProp`" => sets(Graphing, &[OWN_PROP], &[Prop::TextProp]);
    /// Sets `meterProp`.
    BindMeterTo "bindMeterTo" retired "the prop `meterProp`" => sets(Graphing, &[OWN_PROP], &[Prop::MeterProp]);
    /// Sets `graphProp` and `graphFrequency`.
    BindGraphTo "bindGraphTo" retired "the prop `graphProp`"
        => sets(Graphing, &[OWN_PROP, optional("ticks", Number)], &[Prop::GraphProp, Prop::GraphFrequency]);
    /// Sets `graphGlobalProp` and `graphFrequency`.
    BindGraphToGlobalProp "bindGraphToGlobalProp" retired "the prop `graphGlobalProp`" => sets(
        Graphing,
        &[value("prop"), optional("ticks", Number)],
        &[Prop::GraphGlobalProp, Prop::GraphFrequency],
    );

    /// Lets go of this agent's cursor.
    ReleaseCursor "releaseCursor" => runs(Cursor, &[]);

    /// Gives the global agent a prop, and sets it.
    AddGlobalProp "addGlobalProp" retired "`addProp` in the `global` blueprint"
        => runs(Global, &[value("name"), value("type"), optional("value", Anything)]);
    /// Changes a prop of the global agent.
    GlobalProp "globalProp" retired "`prop global.name`"
        => runs(Global, &[value("name"), value("method"), optional("value", Anything)]);
    /// Gives a prop of the global agent. Add `.value` for what it holds.
    GetGlobalProp "getGlobalProp" retired "`global.getProp('name')`" => runs(Global, &[value("name")]);

    /// Opens or closes the chat panel.
    ToggleEca "toggleECA" => display(Ai, &[]);
    /// Sets the status line of the chat panel.
    SetEcaStatus "setEcaStatus" => sets(Ai, &[optional("text", Anything)], &[Prop::EcaStatusString]);
    /// Sends `ecaStatusString` to the chat panel.
    UpdateEcaStatus "updateECAStatus" => display(Ai, &[]);
}

impl Method {
    /// The methods of a feature.
    pub fn of(feature: Feature) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(move |method| method.facts().feature == feature)
    }

    /// The method of a feature that is spelled as `text`.
    pub(crate) fn find_in(feature: Feature, text: &str) -> Option<Self> {
        Self::of(feature).find(|method| method.is_spelled(text))
    }
}
