//! Chromatin loops and domains (TADs) in Hi-C maps.
//!
//! ```
//! use giloop::{Context, Loops, Options};
//!
//! let ctx = &mut Context::new(0)?;
//! let options = Options::new(ctx, &[("region", "chr2:0-5M")])?;
//! let map = giloop::simulate(ctx, &options)?; // Or Matrix::open(ctx, "map.mcool", &options).
//! let loops = Loops::call(ctx, None, &map, None, &options)?.table(ctx)?.columns();
//! for (start, score) in loops.wholes("start1")?.iter().zip(loops.reals("score")?) {
//!     println!("{start} {score}");
//! }
//! assert!(loops.rows > 0);
//! # Ok::<(), giloop::Error>(())
//! ```
//!
//! Coordinates are in bp, 0-based and half-open, and arrays are row-major. The C function `giloop_matrix_open` is
//! [`Matrix::open`] here, and so on; a search for its C name finds each.

#[rustfmt::skip]
#[allow(clippy::too_many_arguments, clippy::type_complexity, clippy::unnecessary_cast)]
mod api;
mod browsing;
mod c;
mod callbacks;
mod columns;
mod context;

pub use api::*;
pub use c::Lent;
pub use callbacks::{Epoch, EpochFn, Ranges};
pub use columns::{Column, Columns, Words};
pub use context::{Canceller, Context, Error, Options, Result};
pub use giloop_sys as sys;
