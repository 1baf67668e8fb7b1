//! What every fallible call takes or gives: a context, options and an error.

use crate::c::{self, Opaque, Owned, handle};
use crate::callbacks::HeldPanic;
use crate::{Status, sys};
use std::ffi::{OsStr, c_char, c_void};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::{fmt, ptr};

/// A call failed. `status` is the number of a [`Status`].
#[derive(Debug)]
pub struct Error {
    pub status: i32,
    pub message: String,
}
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(status: Status, message: String) -> Self {
        Self { status: status as i32, message }
    }

    pub fn is_cancelled(&self) -> bool {
        self.status == sys::GILOOP_ERR_CANCELLED
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl Opaque for sys::giloop_context {
    const FREE: unsafe extern "C" fn(*mut Self) = sys::giloop_context_free;
}

type OnProgress<'a> = Box<dyn FnMut(&str, u64, u64) -> ControlFlow<()> + Send + 'a>;
type OnLine<'a> = Box<dyn FnMut(&str) + Send + 'a>;

/// Workers and callbacks. It serves one call at a time, so it can move to another thread but not be shared:
///
/// ```compile_fail,E0277
/// fn share<T: Sync>() {}
/// share::<giloop::Context>();
/// ```
///
/// A panic in a callback cancels the call, and then comes out of it.
pub struct Context<'a> {
    raw: Arc<Owned<sys::giloop_context>>,
    on_progress: OnProgress<'a>,
    on_log: OnLine<'a>,
    on_warning: OnLine<'a>,
    panic: HeldPanic,
}

/// Cancels a context's calls from another thread.
#[derive(Clone)]
pub struct Canceller(Arc<Owned<sys::giloop_context>>);

impl Canceller {
    /// Between calls it does nothing.
    pub fn cancel(&self) {
        unsafe { sys::giloop_context_cancel(self.0.as_ptr().cast_mut()) }
    }
}

impl<'a> Context<'a> {
    /// With 0 threads it uses every core.
    pub fn new(threads: u32) -> Result<Self> {
        let mut raw = Owned::null();
        match unsafe { sys::giloop_context_new(threads, raw.place()) } {
            sys::GILOOP_OK => Ok(Self {
                raw: Arc::new(raw),
                on_progress: Box::new(|_, _, _| ControlFlow::Continue(())),
                on_log: Box::new(|_| ()),
                on_warning: Box::new(|_| ()),
                panic: HeldPanic::default(),
            }),
            status => Err(Error { status, message: format!("cannot make a context of {threads} threads") }),
        }
    }

    pub fn threads(&self) -> u32 {
        unsafe { sys::giloop_context_threads(self.raw.as_ptr()) }
    }

    pub fn canceller(&self) -> Canceller {
        Canceller(self.raw.clone())
    }

    /// Gets the stage, the work done and its total (0 if unknown), many times a second. `Break` cancels the call.
    pub fn on_progress(&mut self, callback: impl FnMut(&str, u64, u64) -> ControlFlow<()> + Send + 'a) {
        self.on_progress = Box::new(callback);
    }

    /// Gets every line of the log.
    pub fn on_log(&mut self, callback: impl FnMut(&str) + Send + 'a) {
        self.on_log = Box::new(callback);
    }

    /// Gets those lines of the log that are warnings.
    pub fn on_warning(&mut self, callback: impl FnMut(&str) + Send + 'a) {
        self.on_warning = Box::new(callback);
    }

    /// Runs a call that returns a status.
    pub(crate) fn call(&mut self, call: impl FnOnce(*mut sys::giloop_context) -> sys::giloop_status) -> Result<()> {
        let raw = self.raw.as_ptr().cast_mut();
        let user = ptr::from_mut(self).cast();
        // SAFETY: callbacks run only within a call, and the context may have moved since the last, so they are set anew.
        unsafe {
            sys::giloop_context_set_progress(raw, Some(report_progress), user);
            sys::giloop_context_set_log(raw, Some(report_line), user);
        }
        let status = call(raw);
        self.panic.resume();
        match status {
            sys::GILOOP_OK => Ok(()),
            _ => Err(Error { status, message: unsafe { c::string(sys::giloop_context_message(raw)) }.into_owned() }),
        }
    }
}

unsafe extern "C" fn report_progress(user: *mut c_void, stage: *const c_char, done: u64, total: u64) -> i32 {
    let (Context { panic, on_progress, .. }, stage) = unsafe { (&mut *user.cast(), c::string(stage)) };
    panic.guard(|| on_progress(&stage, done, total))
}

unsafe extern "C" fn report_line(user: *mut c_void, level: i32, line: *const c_char) {
    let (Context { panic, on_log, on_warning, .. }, line) = unsafe { (&mut *user.cast(), c::string(line)) };
    panic.guard(|| {
        on_log(&line);
        if level == sys::GILOOP_LOG_WARNING {
            on_warning(&line);
        }
        ControlFlow::Continue(())
    });
}

handle! {
    /// The library's options, which [`option_names`](crate::option_names) lists. One set can serve a whole job.
    ///
    /// ```
    /// let ctx = &mut giloop::Context::new(1)?;
    /// let mut options = giloop::Options::new(ctx, &[("resolution", "10kb")])?;
    /// options.set_f64(ctx, "threshold", 0.6)?;
    /// assert!(options.set_i64(ctx, "thresold", 1).unwrap_err().message.contains("thresold"));
    /// # Ok::<(), giloop::Error>(())
    /// ```
    Options, sys::giloop_options, sys::giloop_options_free
}

impl Default for Options {
    fn default() -> Self {
        Self::own(Owned::null())
    }
}

impl Options {
    pub fn new(ctx: &mut Context, values: &[(&str, &str)]) -> Result<Self> {
        let mut options = Self::default();
        for (name, value) in values {
            options.set(ctx, name, value)?;
        }
        Ok(options)
    }

    /// Sets an option of any type from text or a path. "" restores its default.
    pub fn set(&mut self, ctx: &mut Context, name: &str, value: impl AsRef<OsStr>) -> Result<()> {
        self.set_by(ctx, sys::giloop_options_set_string, name, c::text(value)?.as_ptr())
    }

    pub fn set_i64(&mut self, ctx: &mut Context, name: &str, value: i64) -> Result<()> {
        self.set_by(ctx, sys::giloop_options_set_i64, name, value)
    }

    pub fn set_f64(&mut self, ctx: &mut Context, name: &str, value: f64) -> Result<()> {
        self.set_by(ctx, sys::giloop_options_set_f64, name, value)
    }

    fn set_by<T>(&mut self, ctx: &mut Context, setter: Setter<T>, name: &str, value: T) -> Result<()> {
        if self.raw.as_ptr().is_null() {
            ctx.call(|ctx| unsafe { sys::giloop_options_new(ctx, self.raw.place()) })?;
        }
        let name = c::text(name)?;
        ctx.call(|ctx| unsafe { setter(ctx, self.raw.as_mut_ptr(), name.as_ptr(), value) })
    }
}

type Setter<T> = unsafe extern "C" fn(*mut sys::giloop_context, *mut sys::giloop_options, *const c_char, T) -> i32;
