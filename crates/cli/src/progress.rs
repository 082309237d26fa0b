//! A progress bar that goes by the clock, however slowly or quickly the work is counted.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A run shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const TEMPLATE: &str = "{bar:32} {human_pos} of {human_len} {msg}, {eta} left";

/// The line of the terminal that holds the bar, while there is one.
#[derive(Clone, Default)]
pub struct StatusLine(Arc<Mutex<Option<ProgressBar>>>);

impl StatusLine {
    /// Starts a bar for `total` of `unit`, if stderr is a terminal.
    pub fn start(&self, total: u64, unit: &'static str) -> Progress {
        if !io::stderr().is_terminal() {
            return Progress(None);
        }
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        self.clear();
        *self.bar() = Some(bar.with_style(style).with_message(unit));

        let (done, (_alive, dropped)) = (Arc::<AtomicU64>::default(), mpsc::channel());
        let shown = Shown { line: self.clone(), done: done.clone(), _alive };
        let line = self.clone();
        thread::spawn(move || {
            let mut wait = DELAY;
            while dropped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                line.draw(done.load(Ordering::Relaxed));
                wait = REDRAW;
            }
        });
        Progress(Some(shown))
    }

    /// Takes the bar away while `write` puts whole lines on the terminal.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &*self.bar() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Takes the bar away for good.
    pub fn clear(&self) {
        self.bar().take().inspect(|bar| bar.finish_and_clear());
    }

    fn draw(&self, done: u64) {
        if let Some(bar) = &*self.bar() {
            if bar.is_hidden() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.update(|state| state.set_pos(done));
        }
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Counts work for the bar, which goes when this is dropped. Threads may share one.
pub struct Progress(Option<Shown>);

struct Shown {
    line: StatusLine,
    done: Arc<AtomicU64>,
    /// Dropping it ends the thread that draws.
    _alive: Sender<()>,
}

impl Progress {
    /// Counts `amount` more as done. It is cheap enough to call on every tick.
    #[inline]
    pub fn advance(&self, amount: u64) {
        if let Some(shown) = &self.0 {
            shown.done.fetch_add(amount, Ordering::Relaxed);
        }
    }

    /// The bar as a function that is told how much has been done in all.
    pub fn by_total(self) -> impl FnMut(u64) + use<> {
        let mut counted = 0;
        move |done| self.advance(done - std::mem::replace(&mut counted, done))
    }
}

impl Drop for Shown {
    fn drop(&mut self) {
        self.line.clear();
    }
}
