//! Windows of a map, for a genome browser.

use crate::context::{c_string, Owned};
use crate::{copy_domains, copy_loops, sys, Context, Domain, Loop, Matrix, Options, Result};
use std::marker::PhantomData;
use std::ops::Range;
use std::path::Path;
use std::ptr::null;

/// A map as the bundled models see it.
pub struct Browser<'m> {
    raw: Owned<sys::Browser>,
    map: PhantomData<&'m Matrix<'m>>,
}

/// A chromosome that is ready for windows. Threads may share it.
pub struct Preparation<'m> {
    raw: Owned<sys::Preparation>,
    map: PhantomData<&'m Matrix<'m>>,
}

/// A rectangle of bins.
pub struct Window {
    /// The bins of the first row and the first column.
    pub corner: [i64; 2],
    pub columns: usize,
    /// Each pixel's probability of holding a loop, row-major; NaN where it is not scored.
    pub probabilities: Vec<f32>,
    pub loops: Vec<Loop>,
}

impl<'m> Browser<'m> {
    pub fn new(ctx: &mut Context, map: &'m Matrix, options: &Options) -> Result<Self> {
        let (map, opts) = (map.raw.0, options.raw.0);
        let raw =
            ctx.make(|ctx, out| unsafe { sys::giloop_browser_new(ctx, null(), null(), map, null(), opts, out) })?;
        Ok(Self { raw, map: PhantomData })
    }

    /// The bin size in bp.
    pub fn resolution(&self) -> u32 {
        unsafe { sys::giloop_browser_resolution(self.raw.0) }
    }

    pub fn prepare(&self, ctx: &mut Context, chrom: u32) -> Result<Preparation<'m>> {
        let raw = ctx.make(|ctx, out| unsafe { sys::giloop_preparation_new(ctx, self.raw.0, chrom, out) })?;
        Ok(Preparation { raw, map: PhantomData })
    }

    /// Fails if it was saved from another map or with other options.
    pub fn load(&self, ctx: &mut Context, path: &Path) -> Result<Preparation<'m>> {
        let path = c_string(path)?;
        let raw = ctx.make(|ctx, out| unsafe { sys::giloop_preparation_load(ctx, self.raw.0, path.as_ptr(), out) })?;
        Ok(Preparation { raw, map: PhantomData })
    }
}

impl Preparation<'_> {
    pub fn chrom(&self) -> u32 {
        unsafe { sys::giloop_preparation_chrom(self.raw.0) }
    }

    pub fn save(&self, ctx: &mut Context, path: &Path) -> Result<()> {
        let path = c_string(path)?;
        ctx.call(|ctx| unsafe { sys::giloop_preparation_save(ctx, self.raw.0, path.as_ptr()) })
    }

    /// The domains that overlap `span`.
    pub fn domains(&self, ctx: &mut Context, span: Range<i64>) -> Result<Vec<Domain>> {
        let found = ctx
            .make(|ctx, out| unsafe { sys::giloop_preparation_domains(ctx, self.raw.0, span.start, span.end, out) })?;
        copy_domains(ctx, &found)
    }

    /// Reads and scores the bins that overlap `down` and `across`.
    pub fn window(&self, ctx: &mut Context, down: Range<i64>, across: Range<i64>) -> Result<Window> {
        let owned = ctx.make(|ctx, out| unsafe {
            sys::giloop_window_score(ctx, self.raw.0, down.start, down.end, across.start, across.end, out)
        })?;
        let raw = owned.0;
        let [rows, columns] =
            unsafe { [sys::giloop_window_rows(raw), sys::giloop_window_columns(raw)] }.map(|n| n as usize);
        let corner = unsafe { [sys::giloop_window_first_row(raw), sys::giloop_window_first_column(raw)] };
        let mut probabilities = vec![0.0; rows * columns];
        ctx.call(|ctx| unsafe { sys::giloop_window_probabilities(ctx, raw, probabilities.as_mut_ptr()) })?;
        let found = ctx.make(|ctx, out| unsafe { sys::giloop_window_loops(ctx, raw, null(), out) })?;
        Ok(Window { corner, columns, probabilities, loops: copy_loops(ctx, &found)? })
    }
}
