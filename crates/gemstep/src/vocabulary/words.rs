//! Keywords, features, events, tests, and the small sets of words that arguments are drawn from.

use super::parameters::{Parameter, Takes, optional};
use super::term::terms;

terms! {
    /// The word that starts a statement. Its facts are what follows it.
    Keyword, any_case: false, facts: &'static str;
    /// Gives the blueprint a prop of its own. Without a value, a boolean starts as `true`.
    AddProp "addProp" => "name type [value]";
    /// Gives the blueprint a feature's props and methods.
    AddFeature "addFeature" also "useFeature" => "Feature";
    /// Changes a prop.
    Prop "prop" also "call" older "propCall" => "name method [arguments]";
    /// Sets a prop.
    SetProp "setProp" retired "`prop name setTo value`" => "name value";
    /// Changes a feature's prop.
    FeatProp "featProp" older "featureProp" => "Feature name method [arguments]";
    /// Calls a feature's method.
    FeatCall "featCall" older "featureCall" => "Feature method [arguments]";
    /// Runs the first block if the expression holds, and otherwise the second.
    IfExpr "ifExpr" also "if" => "{{ expression }} [[ ]] [[ ]]";
    /// Compares a prop, and runs the first block or the second.
    IfProp "ifProp" => "name comparison value [[ ]] [[ ]]";
    /// Compares a feature's prop, and runs the first block or the second.
    IfFeatProp "ifFeatProp" => "agent.Feature.name comparison value [[ ]] [[ ]]";
    /// Runs the block once in every 30 x seconds + 1 times that this agent reaches the statement.
    Every "every" => "seconds [runAtStart] [[ ]]";
    /// Runs the block for each pair that passed the test on the last tick and that this agent is in.
    When "when" => "A test [B] [arguments] [[ ]]";
    /// Runs the block whenever the event happens.
    OnEvent "onEvent" => "Event [[ ]]";
    /// Pushes an expression's value on the block's stack.
    ExprPush "exprPush" => "{{ expression }}";
    /// Pushes a prop's value, or the result of one of its methods.
    PropPush "propPush" => "name [method] [arguments]";
    /// Pops a value into a prop. With a method, passes it the whole stack and pops nothing.
    PropPop "propPop" => "name [method]";
    /// Pushes the value of a feature's prop.
    FeatPropPush "featPropPush" => "Feature name";
    /// Pops a value into a feature's prop.
    FeatPropPop "featPropPop" => "Feature name";
    /// Pops two numbers and pushes their sum.
    StackAdd "stackAdd" => "";
    /// Pops two numbers and pushes the top one minus the next.
    StackSub "stackSub" => "";
    /// Pops two numbers and pushes their product.
    StackMul "stackMul" => "";
    /// Pops two numbers and pushes the top one divided by the next.
    StackDiv "stackDiv" => "";
    /// Sets `x` and `y` to random numbers in a range, rounded down if `whole` is true.
    RandomPos "randomPos" => "low high [whole]";
    /// Logs its arguments.
    DbgOut "dbgOut" => "values...";
    /// Logs the values on the stack, from the bottom up.
    DbgStack "dbgStack" => "[values...]";
    /// Logs the agent that each name stands for.
    DbgContext "dbgContext" => "[values...]";
    /// Writes to the app's console, and changes nothing.
    DbgTick "dbgTick" also "dbgError" => "[values...]";
}

impl Keyword {
    /// Whether the statement belongs to its whole script, and not to the section that it stands in.
    pub(crate) fn is_hoisted(self) -> bool {
        matches!(self, Self::AddProp | Self::AddFeature | Self::OnEvent | Self::When)
    }
}

terms! {
    /// A group of props and methods that a blueprint can add.
    Feature, any_case: false;
    /// Moves the agent about the stage.
    Movement "Movement";
    /// Gives the agent a sprite, a size and a colour.
    Costume "Costume";
    /// Gives the agent a body: an upright box, as large as its costume. Nothing collides.
    Physics "Physics";
    /// Notices contact between bodies. Both sides need Physics.
    Touches "Touches";
    /// Lets the agent see others in a cone along its heading.
    Vision "Vision";
    /// Makes, removes, counts and commands agents.
    Population "Population";
    /// Ends rounds.
    Timer "Timer";
    /// Named blocks, clicks and logging.
    Iu "IU";
    /// Labels, meters and graphs.
    Graphing "Graphing" older "AgentWidgets";
    /// Lets a tracked person take the agent over, in the app.
    Cursor "Cursor";
    /// Reaches the props of the global agent.
    Global "Global" retired "the `global` blueprint";
    /// The app's chat panel.
    Ai "AI";
}

terms! {
    /// The type of a prop, which chooses its methods.
    PropType, any_case: true;
    /// A number, with optional limits.
    Number "Number";
    /// Text.
    String "String";
    /// `true` or `false`.
    Boolean "Boolean";
}

terms! {
    /// Something that `onEvent` can wait for.
    Event, any_case: true;
    /// A round has been prepared. It arrives in the round's first tick.
    RoundInit "RoundInit";
    /// A round has started. It arrives in the round's first tick, after UPDATE.
    Start "Start";
    /// A second has begun: ticks 1, 31, 61 and so on of a round.
    Tick "Tick";
    /// A round has ended. It arrives in the first tick of the next round, or as the run ends.
    RoundStop "RoundStop";
    /// Somebody pressed the app's Costumes button, or an inputs file says so.
    Costumes "Costumes";
}

terms! {
    /// A kind of contact that Touches can monitor.
    Contact, any_case: false;
    /// The bodies overlap. Sharing an edge does not count.
    BodyToBody "b2b";
    /// A 10 x 10 box at this agent's centre overlaps the other's body.
    CenterToBody "c2b";
    /// The centres are less than 10 apart.
    CenterToCenter "c2c";
    /// This agent's body is wholly inside the other's.
    BodyInBody "binb";
}

terms! {
    /// A value of the Movement prop `movementType`. Any other value stops the agent.
    MovementType, any_case: true;
    /// Stays put.
    Stop "stop" also "static";
    /// Strides along `direction`, and turns at random now and then.
    Wander "wander";
    /// Strides along `direction`, and turns by `bounceAngle` near a wall.
    EdgeToEdge "edgeToEdge";
    /// Jumps to `targetX` and `targetY`.
    SetLocation "setLocation";
    /// Strides toward `targetX` and `targetY`.
    GoLocation "goLocation";
    /// Jumps by up to `jitterDistance` on each axis.
    Jitter "jitter";
    /// Rises by 2 on each tick, up to y = -300.
    Float "float";
    /// Wanders until it is inside (`binb`) an agent of `targetCharacterType`.
    WanderUntilCharacter "wanderUntilCharacter" older "wanderUntilAgent";
    /// Set by `seekNearest`.
    Seek "_seekCharacter" older "seekAgent";
    /// Set by `seekNearestVisibleCone` and `seekNearestVisibleColor`.
    SeekOrWander "_seekCharacterOrWander" older "seekAgentOrWander";
}

/// What a built-in test looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    /// The centres are at most this far apart, unless an argument gives another distance.
    Within(f64),
    /// A kind of contact that A monitors.
    Touch(Contact, Moment),
    /// B is in A's cone of vision.
    Seen,
    /// B is not in A's cone of vision.
    Unseen,
    /// B is in A's cone of vision, and stands out from its background.
    SeenInColor,
    /// The agent's prop of this name is below 1.
    Exhausted(&'static str),
}

/// The ticks of a contact on which a test passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// All of them.
    During,
    /// The first.
    First,
    /// The one after the last.
    After,
}

use {Contact::*, Moment::*};

terms! {
    /// A built-in test of `when`. None looks at `isInert`, but Touches and Vision pass over inert agents.
    Test, any_case: true, facts: Rule;
    /// The centres are at most 30 apart, or the distance given.
    IsCloseTo "isCloseTo" => Rule::Within(30.0);
    /// The centres are at most 5 apart, or the distance given.
    IsCenteredOn "isCenteredOn" => Rule::Within(5.0);
    /// The bodies overlap (`b2b`). With a distance, the centres are less than that far apart,
    /// and no feature is needed.
    Touches "touches" => Rule::Touch(BodyToBody, During);
    /// The bodies have just come to overlap (`b2b`).
    FirstTouches "firstTouches" => Rule::Touch(BodyToBody, First);
    /// The bodies have just parted (`b2b`).
    LastTouches "lastTouches" => Rule::Touch(BodyToBody, After);
    /// A's centre is on B's body (`c2b`).
    CenterTouches "centerTouches" => Rule::Touch(CenterToBody, During);
    /// A's centre has just reached B's body (`c2b`).
    CenterFirstTouches "centerFirstTouches" => Rule::Touch(CenterToBody, First);
    /// A's centre has just left B's body (`c2b`).
    CenterLastTouches "centerLastTouches" => Rule::Touch(CenterToBody, After);
    /// The centres are less than 10 apart (`c2c`).
    CenterTouchesCenter "centerTouchesCenter" => Rule::Touch(CenterToCenter, During);
    /// The centres have just met (`c2c`).
    CenterFirstTouchesCenter "centerFirstTouchesCenter" => Rule::Touch(CenterToCenter, First);
    /// The centres have just parted (`c2c`).
    CenterLastTouchesCenter "centerLastTouchesCenter" => Rule::Touch(CenterToCenter, After);
    /// A's body is wholly inside B's (`binb`).
    IsInside "isInside" => Rule::Touch(BodyInBody, During);
    /// B is in A's cone of vision.
    Sees "sees" => Rule::Seen;
    /// B is not in A's cone of vision.
    DoesNotSee "doesNotSee" => Rule::Unseen;
    /// B is in A's cone of vision, and its colour stands out from the agent that it is inside.
    SeesCamouflaged "seesCamouflaged" => Rule::SeenInColor;
    /// A's prop `foodLevel` is below 1. This test takes no B.
    Dies "dies" => Rule::Exhausted("foodLevel");
}

impl Test {
    /// Whether the test takes two blueprints.
    pub fn is_paired(self) -> bool {
        !matches!(self.facts(), Rule::Exhausted(_))
    }

    /// What may follow the blueprints.
    pub fn parameters(self) -> &'static [Parameter] {
        const DISTANCE: &[Parameter] = &[optional("distance", Takes::Number)];
        if self == Self::Touches || matches!(self.facts(), Rule::Within(_)) {
            DISTANCE
        } else {
            &[]
        }
    }
}

terms! {
    /// What can follow a dot in an expression, besides a built-in prop or a method of a prop.
    /// Its facts are how it is written.
    Member, any_case: false, facts: &'static str;
    /// The agent's name.
    Name "name" => "agent.name";
    /// The agent's id, as text.
    Id "id" => "agent.id";
    /// Whether the agent glowed at the end of the last tick.
    IsGlowing "isGlowing" => "agent.isGlowing";
    /// The agent's props and features. Add `.value` for what a prop holds.
    Props "prop" => "agent.prop.name";
    /// One of the agent's props. Add `.value` for what it holds.
    GetProp "getProp" => "agent.getProp('name')";
    /// One of a feature's props. Add `.value` for what it holds.
    GetFeatProp "getFeatProp" => "agent.getFeatProp('Feature', 'name')";
    /// What one of the agent's props holds.
    GetPropValue "getPropValue" => "agent.getPropValue('name')";
    /// What one of a feature's props holds.
    GetFeatPropValue "getFeatPropValue" => "agent.getFeatPropValue('Feature', 'name')";
    /// Whether the agent has a feature.
    HasFeature "hasFeature" => "agent.hasFeature('Feature')";
    /// Calls a feature's method, and gives its result.
    CallFeatMethod "callFeatMethod" => "agent.callFeatMethod('Feature', 'method', arguments...)";
    /// What a prop holds, or the answer of a comparison.
    Value "value" => "prop.value";
    /// A prop's lower limit.
    Min "min" => "prop.min";
    /// A prop's upper limit.
    Max "max" => "prop.max";
    /// The length of a text or list.
    Length "length" => "value.length";
    /// A value as text. A number can be given a base.
    ToString "toString" => "value.toString(base)";
    /// A number as text, with so many decimals.
    ToFixed "toFixed" => "number.toFixed(decimals)";
}
