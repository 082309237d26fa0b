//! Lowering: gathers operations into the blocks and scripts of the program, and keeps count of each
//! block's stack.
//!
//! Invariant: each block has a stack of its own and scripts have no loops, so the depth of the
//! stack is known at every statement. A push that is popped straight away leaves no trace.

use dslc_diagnostics::Span;

use crate::document::SectionKind;
use crate::program::{Block, Expr, Op, Phase, Script, Statement};
use crate::syntax::{BinaryOp, UnaryOp};

/// How tall an expression may be for stack arithmetic to build on it.
const FUSED_HEIGHT: usize = 8;

#[derive(Default)]
pub struct BlockBuilder {
    block: Block,
    depth: usize,
}

impl BlockBuilder {
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn add(&mut self, op: Op, span: Span) {
        self.block.push(Statement { op, span });
    }

    pub fn push(&mut self, value: Expr, span: Span) {
        self.depth += 1;
        self.add(Op::Push(value), span);
    }

    /// The top of the stack, and the statement to name for what is done with it: the one at `span`,
    /// or the push if its value may fail. `None` if the stack is empty.
    pub fn pop(&mut self, span: Span) -> Option<(Expr, Span)> {
        self.depth = self.depth.checked_sub(1)?;
        let (value, push) = self.take_push(|_| true).unwrap_or((Expr::Pop, span));
        let span = if value.is_plain(FUSED_HEIGHT) { span } else { push };
        Some((value, span))
    }

    /// Replaces the top two values with the result of an operator, whose left side is the top one.
    pub fn combine(&mut self, op: BinaryOp, span: Span) {
        let [top, next] = [(); 2].map(|()| {
            let value = self
                .take_push(|value| value.is_plain(FUSED_HEIGHT))
                .map_or(Expr::Pop, |(value, _)| value);
            // Only `+` does not turn its operands into numbers by itself.
            if op == BinaryOp::Add { Expr::Unary(UnaryOp::Plus, Box::new(value)) } else { value }
        });
        self.depth = self.depth.saturating_sub(2);
        self.push(Expr::binary(op, top, next), span);
    }

    /// Every value on the stack, from the bottom up. They stay there.
    pub fn peek_all(&self, at_most: usize) -> Vec<Expr> {
        (0..self.depth).rev().take(at_most).map(Expr::Peek).collect()
    }

    pub fn finish_into(mut self, block: &mut Block) {
        if let Some(last) = self.block.last().filter(|_| self.depth > 0) {
            self.add(Op::Drop(self.depth), last.span);
        }
        if block.is_empty() {
            block.reserve_exact(self.block.len());
        }
        block.append(&mut self.block);
    }

    fn take_push(&mut self, is_fit: impl Fn(&Expr) -> bool) -> Option<(Expr, Span)> {
        match self.block.pop_if(|last| matches!(&last.op, Op::Push(value) if is_fit(value)))? {
            Statement { op: Op::Push(value), span } => Some((value, span)),
            _ => None,
        }
    }
}

/// The sections of one script, as far as they have been built.
#[derive(Default)]
pub struct ScriptBuilder {
    pub define: BlockBuilder,
    init: BlockBuilder,
    pub phases: [BlockBuilder; Phase::COUNT],
    /// Checked, and then thrown away.
    unused: BlockBuilder,
}

impl ScriptBuilder {
    pub fn of(&mut self, kind: SectionKind) -> &mut BlockBuilder {
        let phase = match kind {
            SectionKind::Define => return &mut self.define,
            SectionKind::Init => return &mut self.init,
            SectionKind::Update => Phase::Update,
            SectionKind::Event => Phase::Event,
            SectionKind::Think => Phase::Think,
            SectionKind::Exec => Phase::Exec,
            _ => return &mut self.unused,
        };
        &mut self.phases[phase.index()]
    }

    pub fn add_to(self, script: &mut Script) {
        for (block, built) in [(&mut script.setup, self.define)]
            .into_iter()
            .chain(script.phases.iter_mut().zip(self.phases))
        {
            built.finish_into(block);
        }
        self.init.finish_into(&mut script.setup);
    }
}
