//! The C interface of libgiloop, which its headers document. The crate `giloop` is the safe layer above it.
//!
//! ```
//! let version = unsafe { std::ffi::CStr::from_ptr(giloop_sys::giloop_version()) };
//! assert_eq!(version.to_str(), Ok(env!("CARGO_PKG_VERSION")));
//! ```
#![allow(non_camel_case_types)]

macro_rules! opaque {
    ($name:ident) => {
        #[repr(C)]
        pub struct $name {
            _private: [u8; 0],
            _foreign: std::marker::PhantomData<(*mut u8, std::marker::PhantomPinned)>,
        }
    };
}

#[rustfmt::skip]
mod declarations;
pub use declarations::*;
