//! The props that every agent has, and those that features add.

use super::parameters::Takes;
use super::term::{Term, terms};
use super::words::Feature::{self, *};
use super::words::PropType;

/// The value that a prop starts with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum First {
    /// None.
    Unset,
    /// A number.
    Number(f64),
    /// Text.
    Text(&'static str),
    /// `true` or `false`.
    Boolean(bool),
    /// The agent's name.
    Name,
}

/// Whose a prop is, and what it holds.
#[derive(Debug)]
pub struct PropFacts {
    /// The feature that adds it. `None` if every agent has it.
    pub feature: Option<Feature>,
    /// Its type.
    pub kind: PropType,
    /// The value that it starts with.
    pub first: First,
    /// The limits that it starts with.
    pub limits: Option<(f64, f64)>,
    /// The options that it starts with.
    pub options: &'static [(&'static str, f64)],
    /// What its text must name, if anything.
    pub names: Option<Takes>,
    /// Whether it changes only how the agent looks.
    pub is_display: bool,
}

impl PropFacts {
    const fn new(kind: PropType, first: First) -> Self {
        Self {
            feature: None,
            kind,
            first,
            limits: None,
            options: &[],
            names: None,
            is_display: false,
        }
    }

    const fn of(self, feature: Feature) -> Self {
        Self { feature: Some(feature), ..self }
    }

    const fn within(self, min: f64, max: f64) -> Self {
        Self { limits: Some((min, max)), ..self }
    }

    const fn options(self, options: &'static [(&'static str, f64)]) -> Self {
        Self { options, ..self }
    }

    const fn names(self, what: Takes) -> Self {
        Self { names: Some(what), ..self }
    }

    const fn display(self) -> Self {
        Self { is_display: true, ..self }
    }
}

const NUMBER: PropFacts = PropFacts::new(PropType::Number, First::Unset);
const FRACTION: PropFacts = NUMBER.within(0.0, 1.0);
const COLOR: PropFacts = NUMBER.within(0.0, 0xFF_FFFF as f64);
const TEXT: PropFacts = PropFacts::new(PropType::String, First::Unset);
const NAME: PropFacts = PropFacts::new(PropType::String, First::Name);

const fn number(first: f64) -> PropFacts {
    PropFacts::new(PropType::Number, First::Number(first))
}

const fn text(first: &'static str) -> PropFacts {
    PropFacts::new(PropType::String, First::Text(first))
}

const fn boolean(first: bool) -> PropFacts {
    PropFacts::new(PropType::Boolean, First::Boolean(first))
}

/// The costume of an agent that has not chosen one. The app has this sprite built in.
pub const PLACEHOLDER_COSTUME: &str = "unknown";

const ALIGNMENTS: &[(&str, f64)] = &[
    ("top", 1.0),
    ("middle", 2.0),
    ("bottom", 4.0),
    ("left", 8.0),
    ("center", 16.0),
    ("right", 32.0),
];
const JUSTIFICATIONS: &[(&str, f64)] = &[("left", 1.0), ("center", 2.0), ("right", 4.0)];

terms! {
    /// A prop that no script has to declare.
    Prop, any_case: false, facts: PropFacts;
    /// The place across the stage.
    X "x" => number(0.0);
    /// The place down the stage.
    Y "y" => number(0.0);
    /// An inert agent does not move, touch or get seen. Its scripts still run.
    IsInert "isInert" => boolean(false);
    /// The colour, as 0xRRGGBB. Costume sets it on every tick, and Vision reads it.
    Color "color" => NUMBER;
    /// Whether the agent is drawn.
    Visible "visible" => boolean(true).display();
    /// How solid the agent looks.
    Alpha "alpha" => FRACTION.display();
    /// Agents with higher numbers are drawn on top.
    ZIndex "zIndex" => NUMBER.display();
    /// The sprite that is drawn. Costume sets it.
    Skin "skin" => TEXT.display();
    /// How much the sprite is stretched. Costume sets it.
    Scale "scale" => NUMBER.within(-10.0, 10.0).display();
    /// How much the sprite is stretched downward. Costume sets it.
    ScaleY "scaleY" => NUMBER.within(-10.0, 10.0).display();
    /// How far the sprite is turned clockwise, in radians.
    Orientation "orientation" => NUMBER.display();
    /// The colour of the agent's glow.
    GlowColor "glowColor" => NUMBER.display();
    /// The label. Graphing sets it.
    StatusText "statusText" => TEXT.display();
    /// How full the meter is. Graphing sets it.
    StatusValue "statusValue" => FRACTION.display();
    /// The colour of the meter.
    StatusValueColor "statusValueColor" => NUMBER.display();
    /// Whether the meter is large.
    StatusValueIsLarge "statusValueIsLarge" => boolean(false).display();
    /// Whether a cursor has taken over another agent.
    IsInhabitingTarget "isInhabitingTarget" => boolean(false).display();
    /// The name under which a person is tracked.
    TrackerId "trackerId" => NAME.display();

    /// How the agent moves.
    MovementType "movementType" => text("stop").names(Takes::MovementType).of(Movement);
    /// The length of a stride.
    Distance "distance" => number(0.5).of(Movement);
    /// The way that the agent strides, in degrees. 0 is right and 90 is up. Seeking leaves radians here.
    Direction "direction" => number(0.0).of(Movement);
    /// Whether a wandering agent turns at random.
    DoRandomOnWander "doRandomOnWander" => boolean(true).of(Movement);
    /// The longest jump of `jitter`.
    JitterDistance "jitterDistance" => number(5.0).of(Movement);
    /// How far `edgeToEdge` turns, in degrees.
    BounceAngle "bounceAngle" => number(180.0).of(Movement);
    /// Where `goLocation` and `setLocation` lead.
    TargetX "targetX" => number(0.0).of(Movement);
    /// Where `goLocation` and `setLocation` lead.
    TargetY "targetY" => number(0.0).of(Movement);
    /// The blueprint that `wanderUntilCharacter` stops inside.
    TargetCharacterType "targetCharacterType" => TEXT.names(Takes::Blueprint).of(Movement);
    /// Whether Movement moved the agent in the last ten ticks.
    IsMoving "isMoving" => boolean(true).of(Movement);
    /// The nearest of N, E, S and W to the agent's heading.
    CompassDirection "compassDirection" => TEXT.of(Movement);
    /// Whether the sprite turns with the heading.
    UseAutoOrientation "useAutoOrientation" => boolean(false).display().of(Movement);

    /// The sprite: an image or sprite sheet in the sprites folder.
    CostumeName "costumeName" => text(PLACEHOLDER_COSTUME).names(Takes::Costume).of(Costume);
    /// The frame of a sprite sheet. It wraps, and stays at 0 until `setMax` raises its limit.
    CurrentFrame "currentFrame" => number(0.0).within(0.0, 0.0).of(Costume);
    /// The length of the longer side. The proportions are kept.
    Size "size" => NUMBER.of(Costume);
    /// The width, which overrides `size`.
    Width "width" => NUMBER.of(Costume);
    /// The height, which overrides `size`.
    Height "height" => NUMBER.of(Costume);
    /// Multiplies the width, and the height too unless `scaleY` is set.
    CostumeScale "scale" => number(1.0).of(Costume);
    /// Multiplies the height.
    CostumeScaleY "scaleY" => NUMBER.of(Costume);
    /// Whether the sprite is mirrored from left to right.
    FlipX "flipX" => boolean(false).display().of(Costume);
    /// Whether the sprite is upside down.
    FlipY "flipY" => boolean(false).display().of(Costume);
    /// How many more seconds the agent glows.
    Glow "glow" => NUMBER.display().of(Costume);
    /// The colour of the glow.
    CostumeGlowColor "glowColor" => COLOR.display().of(Costume);
    /// The colour, as 0xRRGGBB. It overrides hue, saturation and value.
    CostumeColor "color" => COLOR.of(Costume);
    /// The hue of the colour.
    ColorHue "colorHue" => FRACTION.of(Costume);
    /// The saturation of the colour.
    ColorSaturation "colorSaturation" => FRACTION.of(Costume);
    /// The brightness of the colour.
    ColorValue "colorValue" => FRACTION.of(Costume);
    /// A step of the colour scale, from 0. It overrides every other colour.
    ColorScaleIndex "colorScaleIndex" => NUMBER.of(Costume);
    /// The hue that `initHSVColorScale` uses if it is given none.
    ColorScaleHue "colorScaleHue" => number(0.0).within(0.0, 1.0).of(Costume);
    /// The saturation that `initHSVColorScale` uses if it is given none.
    ColorScaleSaturation "colorScaleSaturation" => number(0.0).within(0.0, 1.0).of(Costume);
    /// The brightness that `initHSVColorScale` uses if it is given none.
    ColorScaleValue "colorScaleValue" => number(1.0).within(0.0, 1.0).of(Costume);
    /// The part that runs along the scale: `hue`, `saturation` or `value`.
    ColorScaleType "colorScaleType" => text("value").of(Costume);
    /// The number of steps in the scale.
    ColorScaleSteps "colorScaleSteps" => number(5.0).of(Costume);

    /// The width of the body, if not the costume's.
    BodyWidth "bodyWidth" => NUMBER.of(Physics);
    /// The height of the body, if not the costume's.
    BodyHeight "bodyHeight" => NUMBER.of(Physics);
    /// With any shape but `rectangle`, the body is a square of twice `bodyRadius`, and touches nothing without one.
    BodyShape "bodyShape" => text("rectangle").of(Physics);
    /// Half the side of a body that is not a `rectangle`.
    BodyRadius "bodyRadius" older "radius" => NUMBER.within(0.0, 100.0).of(Physics);
    /// Replaces the costume's width.
    PhysicsWidth "width" retired "the Costume prop `width`" => NUMBER.of(Physics);
    /// Replaces the costume's height.
    PhysicsHeight "height" retired "the Costume prop `height`" => NUMBER.of(Physics);
    /// Multiplies the width, and the height too unless `scaleY` is set.
    PhysicsScale "scale" retired "the Costume prop `scale`" => number(1.0).within(0.0, 100.0).of(Physics);
    /// Multiplies the height.
    PhysicsScaleY "scaleY" retired "the Costume prop `scaleY`" => NUMBER.within(0.0, 100.0).of(Physics);

    /// How far the agent sees, and seeks.
    ViewDistance "viewDistance" => number(250.0).within(0.0, 1000.0).of(Vision);
    /// How wide the cone of vision is, in degrees.
    ViewAngle "viewAngle" => number(45.0).within(0.0, 180.0).of(Vision);
    /// Whether others can see this agent.
    Visionable "visionable" => boolean(true).of(Vision);
    /// The largest difference in hue that the agent cannot make out.
    HueThreshold "colorHueDetectionThreshold" => number(0.0).within(0.0, 1.0).of(Vision);
    /// The largest difference in saturation that the agent cannot make out.
    SaturationThreshold "colorSaturationDetectionThreshold" => number(0.0).within(0.0, 1.0).of(Vision);
    /// The largest difference in brightness that the agent cannot make out.
    ValueThreshold "colorValueDetectionThreshold" => number(0.0).within(0.0, 1.0).of(Vision);

    /// How many agents were last counted.
    Count "count" => NUMBER.of(Population);
    /// The total that `countCharacterProp` found.
    Sum "sum" => NUMBER.of(Population);
    /// The mean that `countCharacterProp` found, as text with two decimals.
    Avg "avg" => NUMBER.of(Population);
    /// What `minCharacterProp` found.
    Min "min" => NUMBER.of(Population);
    /// What `maxCharacterProp` found.
    Max "max" => NUMBER.of(Population);
    /// The blueprint that `countCharacterProp` uses if it is given none.
    MonitoredCharacter "monitoredCharacter" older "monitoredAgent"
        => TEXT.names(Takes::Blueprint).of(Population);
    /// The prop that `countCharacterProp` uses if it is given none.
    MonitoredCharacterProp "monitoredCharacterProp" older "monitoredAgentProp" => TEXT.of(Population);
    /// The feature of the prop that a bar graph tallies.
    MonitoredCharacterPropFeature "monitoredCharacterPropFeature" older "monitoredAgentPropFeature"
        => TEXT.display().of(Population);
    /// How many agents `populateBySpawning` makes.
    TargetPopulationSize "targetPopulationSize" => number(1.0).of(Population);
    /// Whether parents turn inert, or with `populateBySpawning` are removed.
    DeleteAfterSpawning "deleteAfterSpawning" => boolean(true).of(Population);
    /// The prop that changes at random in each child.
    SpawnMutationProp "spawnMutationProp" => TEXT.of(Population);
    /// The feature of that prop, if it has one.
    SpawnMutationPropFeature "spawnMutationPropFeature" => TEXT.of(Population);
    /// The most that a mutation adds.
    SpawnMutationMaxAdd "spawnMutationMaxAdd" => NUMBER.of(Population);
    /// The most that a mutation subtracts.
    SpawnMutationMaxSubtract "spawnMutationMaxSubtract" => NUMBER.of(Population);

    /// The text that `logProperty` logs.
    LogStringText "logStringText" => text("INIT").display().of(Iu);

    /// The label.
    Text "text" => NAME.display().of(Graphing);
    /// A prop whose value is the label.
    TextProp "textProp" => TEXT.names(Takes::OwnProp).display().of(Graphing);
    /// Where the label stands.
    TextAlign "textAlign" => NUMBER.options(ALIGNMENTS).display().of(Graphing);
    /// How the label's lines line up.
    TextJustify "textJustify" => NUMBER.options(JUSTIFICATIONS).display().of(Graphing);
    /// The colour of the label.
    TextColor "textColor" => COLOR.display().of(Graphing);
    /// The size of the label's letters.
    FontSize "fontSize" => number(18.0).display().of(Graphing);
    /// The width at which the label wraps.
    WordWrapWidth "wordWrapWidth" => number(125.0).display().of(Graphing);
    /// How full the meter is.
    Meter "meter" => FRACTION.display().of(Graphing);
    /// A prop whose place between its limits fills the meter.
    MeterProp "meterProp" => TEXT.names(Takes::OwnProp).display().of(Graphing);
    /// The colour of the meter.
    MeterColor "meterColor" => NUMBER.display().of(Graphing);
    /// Whether the meter or graph is large.
    IsLargeGraphic "isLargeGraphic" => boolean(false).display().of(Graphing);
    /// The next value for the line graph.
    GraphValue "graphValue" => number(0.0).display().of(Graphing);
    /// A prop for the line graph to follow.
    GraphProp "graphProp" => TEXT.names(Takes::OwnProp).display().of(Graphing);
    /// A global prop for the line graph to follow.
    GraphGlobalProp "graphGlobalProp" => TEXT.display().of(Graphing);
    /// The ticks between points of the line graph.
    GraphFrequency "graphFrequency" => number(30.0).display().of(Graphing);
    /// The left end of the graph.
    GraphMinX "graphMinX" => NUMBER.display().of(Graphing);
    /// The right end of the graph.
    GraphMaxX "graphMaxX" => NUMBER.display().of(Graphing);
    /// The bottom of the graph.
    GraphMinY "graphMinY" => NUMBER.display().of(Graphing);
    /// The top of the graph.
    GraphMaxY "graphMaxY" => NUMBER.display().of(Graphing);
    /// The tally that the bar graph shows.
    BarGraphProp "barGraphProp" => TEXT.display().of(Graphing);
    /// The feature that holds that tally.
    BarGraphPropFeature "barGraphPropFeature" => TEXT.display().of(Graphing);
    /// The text that `showMessageProp` shows.
    MessageStringToShow "messageStringToShow" => TEXT.display().of(Graphing);

    /// The id of the agent that this cursor has taken over.
    CursorTargetId "cursorTargetId" => TEXT.display().of(Cursor);

    /// The status line of the chat panel.
    EcaStatusString "ecaStatusString" => text("").display().of(Ai);
}

impl Prop {
    /// The props of a feature or, for `None`, those that every agent has.
    pub fn of(feature: Option<Feature>) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(move |prop| prop.facts().feature == feature)
    }

    /// The one of those props that is spelled as `text`.
    pub(crate) fn find_in(feature: Option<Feature>, text: &str) -> Option<Self> {
        Self::of(feature).find(|prop| prop.is_spelled(text))
    }

    /// Whether Graphing copies a label or a meter to the prop.
    pub fn is_status(self) -> bool {
        matches!(
            self,
            Self::StatusText
                | Self::StatusValue
                | Self::StatusValueColor
                | Self::StatusValueIsLarge
        )
    }

    /// Whether an expression can read the prop straight from an agent, as in `agent.x`.
    pub fn is_member(self) -> bool {
        use Prop::*;
        matches!(
            self,
            X | Y
                | IsInert
                | Visible
                | Skin
                | Scale
                | ScaleY
                | Alpha
                | Color
                | GlowColor
                | Orientation
                | ZIndex
                | StatusText
                | StatusValue
        )
    }
}
