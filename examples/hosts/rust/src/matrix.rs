//! Contact maps, from files or from the host's own bytes.

use crate::context::{c_string, HeldPanic, Owned};
use crate::{sys, Context, Options, Result};
use std::borrow::Cow;
use std::ffi::CStr;
use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::os::raw::c_void;
use std::path::Path;
use std::{io, slice};

/// The bytes of a .hic file, such as those of HTTP range requests. Several threads read at once.
pub trait Ranges: Sync {
    fn size(&self) -> u64;
    /// An error or a panic fails the call that wanted the bytes.
    fn read_exact_at(&self, bytes: &mut [u8], offset: u64) -> io::Result<()>;
}

/// A contact map, which threads may share. It borrows the [`Ranges`] that it reads, if any:
///
/// ```compile_fail,E0515
/// use giloop::{Context, Matrix, Options, Ranges, Result};
/// fn outlive<'r>(ctx: &mut Context, ranges: impl Ranges + 'r, options: &Options) -> Result<Matrix<'r>> {
///     Matrix::from_ranges(ctx, "a.hic", &ranges, options)
/// }
/// ```
pub struct Matrix<'r> {
    pub(crate) raw: Owned<sys::Matrix>,
    ranges: PhantomData<&'r dyn Ranges>,
}

impl<'r> Matrix<'r> {
    pub fn open(ctx: &mut Context, path: &Path, options: &Options) -> Result<Self> {
        let path = c_string(path)?;
        let raw = ctx.make(|ctx, out| unsafe { sys::giloop_matrix_open(ctx, path.as_ptr(), options.raw.0, out) })?;
        Ok(Self { raw, ranges: PhantomData })
    }

    /// `name` stands for the file in messages.
    pub fn from_ranges<R: Ranges>(ctx: &mut Context, name: &str, ranges: &'r R, options: &Options) -> Result<Self> {
        let (name, user, size) = (c_string(name)?, ranges as *const R as sys::User, ranges.size());
        let raw = ctx.make(|ctx, out| unsafe {
            sys::giloop_matrix_open_callbacks(ctx, name.as_ptr(), read::<R>, user, size, options.raw.0, out)
        })?;
        Ok(Self { raw, ranges: PhantomData })
    }

    /// With or without "chr".
    pub fn find_chrom(&self, ctx: &mut Context, name: &str) -> Result<u32> {
        let (name, mut chrom) = (c_string(name)?, 0);
        ctx.call(|ctx| unsafe { sys::giloop_matrix_find_chrom(ctx, self.raw.0, name.as_ptr(), &mut chrom) })?;
        Ok(chrom)
    }

    /// `None` past the last chromosome.
    pub fn chrom_name(&self, chrom: u32) -> Option<Cow<'_, str>> {
        let name = unsafe { sys::giloop_matrix_chrom_name(self.raw.0, chrom) };
        (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_string_lossy())
    }
}

unsafe extern "C" fn read<R: Ranges>(user: sys::User, offset: u64, size: u64, bytes: *mut c_void) -> i32 {
    if size == 0 {
        return 0;
    }
    // A slice may not be made of bytes that were never written.
    bytes.cast::<u8>().write_bytes(0, size as usize);
    let bytes = slice::from_raw_parts_mut(bytes.cast(), size as usize);
    HeldPanic::default().guard(|| match (*user.cast::<R>()).read_exact_at(bytes, offset) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    })
}
