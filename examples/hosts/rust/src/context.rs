//! Ownership, errors and callbacks: what makes a C call safe.

use crate::sys;
use std::any::Any;
use std::ffi::{CStr, CString, OsStr};
use std::ops::ControlFlow;
use std::os::unix::ffi::OsStrExt;
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};
use std::{fmt, ptr};

/// A call failed. `status` is the library's number for the kind of failure.
#[derive(Debug)]
pub struct Error {
    pub status: i32,
    pub message: String,
}
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn is_cancelled(&self) -> bool {
        self.status == sys::ERR_CANCELLED
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) fn c_string(text: impl AsRef<OsStr>) -> Result<CString> {
    CString::new(text.as_ref().as_bytes())
        .map_err(|cause| Error { status: sys::ERR_ARGUMENT, message: cause.to_string() })
}

pub(crate) struct Owned<T: sys::Handle>(pub *mut T);

impl<T: sys::Handle> Drop for Owned<T> {
    fn drop(&mut self) {
        unsafe { T::FREE(self.0) }
    }
}

// SAFETY: no handle is tied to a thread, and every call that changes one is reached only through `&mut`.
unsafe impl<T: sys::Handle> Send for Owned<T> {}
unsafe impl<T: sys::Handle> Sync for Owned<T> {}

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

type OnProgress<'a> = Box<dyn FnMut(&str, u64, u64) -> ControlFlow<()> + Send + 'a>;

/// Workers and callbacks. It serves one call at a time, so it can move to another thread but not be shared:
///
/// ```compile_fail,E0277
/// fn share<T: Sync>() {}
/// share::<giloop::Context>();
/// ```
pub struct Context<'a> {
    raw: Owned<sys::Context>,
    on_progress: OnProgress<'a>,
    on_log: Box<dyn FnMut(&str) + Send + 'a>,
    panic: HeldPanic,
}

impl<'a> Context<'a> {
    /// With 0 threads it uses every core.
    pub fn new(threads: u32) -> Result<Self> {
        let mut raw = Owned(ptr::null_mut());
        match unsafe { sys::giloop_context_new(threads, &mut raw.0) } {
            0 => Ok(Self {
                raw,
                on_progress: Box::new(|_, _, _| ControlFlow::Continue(())),
                on_log: Box::new(|_| ()),
                panic: HeldPanic::default(),
            }),
            status => Err(Error { status, message: format!("cannot make a context of {threads} threads") }),
        }
    }

    /// Gets the stage, the work done and its total (0 if unknown), many times a second. `Break` cancels the call.
    pub fn on_progress(&mut self, callback: impl FnMut(&str, u64, u64) -> ControlFlow<()> + Send + 'a) {
        self.on_progress = Box::new(callback);
    }

    pub fn on_log(&mut self, callback: impl FnMut(&str) + Send + 'a) {
        self.on_log = Box::new(callback);
    }

    /// Runs a call that returns a status.
    pub(crate) fn call(&mut self, call: impl FnOnce(*mut sys::Context) -> sys::Status) -> Result<()> {
        let raw = self.raw.0;
        let user = (self as *mut Self).cast();
        // SAFETY: callbacks run only within a call, and the context may have moved since the last, so they are set anew.
        unsafe {
            sys::giloop_context_set_progress(raw, Some(report_progress), user);
            sys::giloop_context_set_log(raw, Some(report_line), user);
        }
        let status = call(raw);
        self.panic.resume();
        if status == 0 {
            return Ok(());
        }
        let message = unsafe { CStr::from_ptr(sys::giloop_context_message(raw)) }.to_string_lossy().into_owned();
        Err(Error { status, message })
    }

    /// The same, for a call that fills in a new handle.
    pub(crate) fn make<T: sys::Handle>(
        &mut self,
        call: impl FnOnce(*mut sys::Context, *mut *mut T) -> sys::Status,
    ) -> Result<Owned<T>> {
        let mut made = Owned(ptr::null_mut());
        self.call(|ctx| call(ctx, &mut made.0))?;
        Ok(made)
    }
}

unsafe extern "C" fn report_progress(user: sys::User, stage: sys::Text, done: u64, total: u64) -> i32 {
    let Context { panic, on_progress, .. } = &mut *user.cast();
    panic.guard(|| on_progress(&CStr::from_ptr(stage).to_string_lossy(), done, total))
}

unsafe extern "C" fn report_line(user: sys::User, _level: i32, line: sys::Text) {
    let Context { panic, on_log, .. } = &mut *user.cast();
    panic.guard(|| {
        on_log(&CStr::from_ptr(line).to_string_lossy());
        ControlFlow::Continue(())
    });
}
