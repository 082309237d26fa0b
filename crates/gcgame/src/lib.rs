//! Check, measure and generate GCGameDSL games for boards of light-up sensors.
