//! Closures behind the library's callbacks.

use crate::{c, sys};
use std::any::Any;
use std::ffi::{c_char, c_void};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::{io, ptr, slice};

/// A panic must not unwind through C. It waits here and cancels the call, and goes on once that has returned.
#[derive(Default)]
pub(crate) struct HeldPanic(Option<Box<dyn Any + Send>>);

impl HeldPanic {
    /// Nonzero cancels.
    pub fn guard(&mut self, callback: impl FnOnce() -> ControlFlow<()>) -> i32 {
        if self.0.is_none() {
            match catch_unwind(AssertUnwindSafe(callback)) {
                Ok(flow) => return flow.is_break().into(),
                Err(panic) => self.0 = Some(panic),
            }
        }
        1
    }

    pub fn resume(&mut self) {
        if let Some(panic) = self.0.take() {
            resume_unwind(panic);
        }
    }
}

/// One epoch of training.
#[derive(Clone, Debug, PartialEq)]
pub struct Epoch {
    pub stage: String,
    /// Counts from 1 within the stage.
    pub number: u32,
    pub loss: f64,
    /// On the validation set, higher being better; NaN without one.
    pub score: f64,
    pub learning_rate: f64,
}

/// Runs after each epoch. `Break` cancels the training.
pub type EpochFn<'a> = dyn FnMut(Epoch) -> ControlFlow<()> + 'a;

/// A callback for the span of one call.
pub(crate) struct Held<'c, 'a>(Option<&'c mut EpochFn<'a>>, HeldPanic);

impl<'c, 'a> Held<'c, 'a> {
    pub fn new(on_epoch: Option<&'c mut EpochFn<'a>>) -> Self {
        Self(on_epoch, HeldPanic::default())
    }

    pub fn epoch_fn(&mut self) -> (sys::giloop_epoch_fn, *mut c_void) {
        (Some(report_epoch), ptr::from_mut(self).cast())
    }

    pub fn resume(&mut self) {
        self.1.resume();
    }
}

unsafe extern "C" fn report_epoch(
    user: *mut c_void,
    stage: *const c_char,
    number: u32,
    loss: f64,
    score: f64,
    learning_rate: f64,
) -> i32 {
    let (Held(on_epoch, panic), stage) = unsafe { (&mut *user.cast(), c::string(stage).into_owned()) };
    let epoch = Epoch { stage, number, loss, score, learning_rate };
    on_epoch.as_mut().map_or(0, |on_epoch| panic.guard(|| on_epoch(epoch)))
}

/// The bytes of a .hic file, such as those of HTTP range requests. Several threads read at once.
pub trait Ranges: Sync {
    fn size(&self) -> u64;
    /// An error or a panic fails the call that wanted the bytes.
    fn read_exact_at(&self, bytes: &mut [u8], offset: u64) -> io::Result<()>;
}
pub(crate) use Ranges as ReadFn;

pub(crate) fn read_fn<R: Ranges>(ranges: &R) -> (sys::giloop_read_fn, *mut c_void) {
    (Some(read::<R>), ptr::from_ref(ranges).cast_mut().cast())
}

unsafe extern "C" fn read<R: Ranges>(user: *mut c_void, offset: u64, size: u64, bytes: *mut c_void) -> i32 {
    if size == 0 {
        return 0;
    }
    let (ranges, bytes) = unsafe {
        // A slice may not be made of bytes that were never written.
        bytes.cast::<u8>().write_bytes(0, size as usize);
        (&*user.cast::<R>(), slice::from_raw_parts_mut(bytes.cast(), size as usize))
    };
    HeldPanic::default().guard(|| match ranges.read_exact_at(bytes, offset) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    })
}
