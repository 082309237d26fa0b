//! The statements that print or record something, and change nothing in the run.

use dslc_diagnostics::Span;

use super::Machine;
use crate::program::{Call, LogKind, Print, Row, Val};
use crate::runtime::error::Result;
use crate::runtime::features::graphs;
use crate::runtime::log::shortened;
use crate::runtime::state::Arguments;
use crate::runtime::value::Value;
use crate::vocabulary::{Method, Prop};

impl<'p> Machine<'p> {
    /// `dbgOut`, `dbgStack` or `dbgContext`.
    #[inline(never)]
    pub(super) fn print(&mut self, print: &'p Print) -> Result {
        // A full log still computes its values, since that may draw random numbers.
        let values = self.values(&print.values)?;
        self.write_line(print.kind, self.runner, &values, print.span);
        Ok(())
    }

    /// Calls a method that only logs or shows something. As in the app, one whose arguments are
    /// wrong does not stop the run.
    #[inline(never)]
    pub(super) fn record(&mut self, row: Row, call: &'p Call) -> Result {
        let Ok(values) = self.values(&call.arguments) else { return Ok(()) };
        let (arguments, world) = (Arguments(&values), &mut self.world);
        let (kind, value) = match call.method {
            Method::LogString => (LogKind::Log, arguments.get(0)),
            Method::LogProperty => (LogKind::Log, world.get(row, Prop::LogStringText)),
            Method::ShowMessage => (LogKind::Message, arguments.get(0)),
            Method::ShowMessageProp => {
                (LogKind::Message, world.get(row, Prop::MessageStringToShow))
            }
            method => {
                let work = graphs::call(world, &mut self.log, row, method, arguments);
                return self.charge(work);
            }
        };
        if kind == LogKind::Message {
            self.log.show(world.name(row), call.span, &world.heap.shown(value));
        }
        self.write_line(kind, row, &[value], call.span);
        Ok(())
    }

    fn write_line(&mut self, kind: LogKind, row: Row, values: &[Val], span: Span) {
        let words = values.iter().map(|&value| shortened(&self.world.heap.shown(value)));
        let text = || Value::Text(words.collect::<Vec<_>>().join(" "));
        self.log.write(kind, self.world.name(row), Some(span), text);
    }
}
