//! Rust's values in the forms that C takes, and back.

use crate::{Error, Result, Status, sys};
use std::borrow::Cow;
use std::ffi::{CStr, CString, OsStr, c_char};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::os::unix::ffi::OsStrExt;
use std::ptr::null_mut;

/// One of the library's opaque types.
pub(crate) trait Opaque {
    const FREE: unsafe extern "C" fn(*mut Self);
}

pub(crate) struct Owned<T: Opaque>(*mut T);

impl<T: Opaque> Owned<T> {
    pub fn null() -> Self {
        Self(null_mut())
    }

    /// Only for the inside of a [`Lent`], which never drops it.
    pub unsafe fn from_lent(raw: *const T) -> Self {
        Self(raw.cast_mut())
    }

    pub fn as_ptr(&self) -> *const T {
        self.0
    }

    pub fn as_mut_ptr(&mut self) -> *mut T {
        self.0
    }

    /// Where a call leaves its new handle.
    pub fn place(&mut self) -> *mut *mut T {
        &raw mut self.0
    }
}

impl<T: Opaque> Drop for Owned<T> {
    fn drop(&mut self) {
        unsafe { T::FREE(self.0) }
    }
}

// SAFETY: no handle is tied to a thread, and every call that changes one is reached only through `&mut`.
unsafe impl<T: Opaque> Send for Owned<T> {}
unsafe impl<T: Opaque> Sync for Owned<T> {}

/// A handle that belongs to another one.
pub struct Lent<'a, T>(ManuallyDrop<T>, PhantomData<&'a T>);

impl<T> Lent<'_, T> {
    pub(crate) fn new(handle: T) -> Self {
        Self(ManuallyDrop::new(handle), PhantomData)
    }
}

impl<T> Deref for Lent<'_, T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident $(<$life:lifetime>)?, $raw:ty, $free:path) => {
        $(#[$doc])*
        pub struct $name $(<$life>)? {
            pub(crate) raw: $crate::c::Owned<$raw>,
            inputs: std::marker::PhantomData<$(&$life)? ()>,
        }

        impl $(<$life>)? $name $(<$life>)? {
            pub(crate) fn own(raw: $crate::c::Owned<$raw>) -> Self {
                Self { raw, inputs: std::marker::PhantomData }
            }
        }

        impl $crate::c::Opaque for $raw {
            const FREE: unsafe extern "C" fn(*mut Self) = $free;
        }
    };
}

macro_rules! enumeration {
    ($name:ident { $($(#[$doc:meta])* $member:ident = $value:path,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[repr(i32)]
        pub enum $name {
            $($(#[$doc])* $member = $value,)*
        }

        impl $name {
            /// `None` for a number that this version does not know.
            pub fn from_raw(number: i32) -> Option<Self> {
                [$(Self::$member),*].into_iter().find(|member| *member as i32 == number)
            }
        }
    };
}
pub(crate) use {enumeration, handle};

pub(crate) fn text(text: impl AsRef<OsStr>) -> Result<CString> {
    let text = text.as_ref();
    CString::new(text.as_bytes()).map_err(|_| Error::new(Status::Argument, format!("{text:?} holds a null character")))
}

pub(crate) struct Texts {
    pointers: Vec<*const c_char>,
    _texts: Vec<CString>,
}

impl Texts {
    pub fn new(texts: &[impl AsRef<OsStr>]) -> Result<Self> {
        let texts = texts.iter().map(text).collect::<Result<Vec<_>>>()?;
        Ok(Self { pointers: texts.iter().map(|text| text.as_ptr()).collect(), _texts: texts })
    }

    pub fn as_ptr(&self) -> *const *const c_char {
        self.pointers.as_ptr()
    }
}

/// NULL gives "".
pub(crate) unsafe fn string<'a>(text: *const c_char) -> Cow<'a, str> {
    if text.is_null() { Cow::Borrowed("") } else { unsafe { CStr::from_ptr(text) }.to_string_lossy() }
}

pub(crate) unsafe fn strings<'a>(by_index: impl Fn(u32) -> *const c_char) -> Vec<Cow<'a, str>> {
    (0..u32::MAX).map(by_index).take_while(|text| !text.is_null()).map(|text| unsafe { string(text) }).collect()
}

pub(crate) fn count<T: TryFrom<usize>>(length: usize) -> Result<T> {
    length.try_into().map_err(|_| Error::new(Status::Limit, format!("a list of {length} items is too long")))
}

pub(crate) fn product(shape: &[u64]) -> usize {
    shape.iter().fold(1, |size: usize, &length| size.saturating_mul(length.try_into().unwrap_or(usize::MAX)))
}

pub(crate) fn require_length<T>(name: &str, values: Option<&[T]>, length: u64) -> Result<()> {
    match values.map(<[T]>::len) {
        Some(given) if given as u64 != length => {
            Err(Error::new(Status::Argument, format!("{name} has {given} values, and must have {length}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn zeros<T: Clone + Default>(shape: &[u64]) -> Result<Vec<T>> {
    // `vec!` would abort, but gets pages of zeros without writing to them, which matters if the call then refuses.
    let size = product(shape);
    match Vec::<T>::new().try_reserve_exact(size) {
        Ok(()) => Ok(vec![T::default(); size]),
        Err(_) => Err(Error::new(Status::Memory, format!("out of memory for an array of shape {shape:?}"))),
    }
}

pub(crate) unsafe fn slice<'a, T>(first: *const T, shape: &[u64]) -> &'a [T] {
    if first.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(first, product(shape)) } }
}

/// 0 where the library will refuse the chromosome or the bin size.
pub(crate) unsafe fn bins(matrix: *const sys::giloop_matrix, chrom: u32, bin_bp: u32) -> u64 {
    let length = unsafe { sys::giloop_matrix_chrom_length(matrix, chrom) } as u64;
    if bin_bp == 0 { 0 } else { length.div_ceil(bin_bp.into()) }
}

pub(crate) unsafe fn genome_bins(matrix: *const sys::giloop_matrix, bin_bp: u32) -> u64 {
    unsafe { (0..sys::giloop_matrix_chrom_count(matrix)).map(|chrom| bins(matrix, chrom, bin_bp)).sum() }
}

pub(crate) unsafe fn diagonals(matrix: *const sys::giloop_matrix, chrom: u32, bin_bp: u32, width: u32) -> u64 {
    unsafe { bins(matrix, chrom, bin_bp) }.min(if width == 0 { u64::MAX } else { width.into() })
}
