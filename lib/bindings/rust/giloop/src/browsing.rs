//! The short way from a map's bytes to its windows.

use crate::{Browser, Context, Matrix, Options, Preparation, Ranges, Result, Window};
use std::ops::Range;

impl<'a> Matrix<'a> {
    /// A .hic file that the host reads. `name` stands for it in messages. The map cannot outlive `ranges`:
    ///
    /// ```compile_fail,E0515
    /// use giloop::{Context, Matrix, Options, Ranges, Result};
    /// fn outlive<'r>(ctx: &mut Context, ranges: impl Ranges + 'r, options: &Options) -> Result<Matrix<'r>> {
    ///     Matrix::from_ranges(ctx, "a.hic", &ranges, options)
    /// }
    /// ```
    pub fn from_ranges(ctx: &mut Context, name: &str, ranges: &'a impl Ranges, options: &Options) -> Result<Self> {
        Matrix::open_callbacks(ctx, name, ranges, ranges.size(), options)
    }
}

impl<'a> Browser<'a> {
    /// A map as the bundled models see it.
    ///
    /// ```
    /// use giloop::{Browser, Context, Options};
    /// let ctx = &mut Context::new(1)?;
    /// let options = Options::new(ctx, &[("with_domains", "0")])?;
    /// let map = giloop::simulate(ctx, &options)?;
    /// let chrom = map.find_chrom(ctx, "chr2")?;
    /// let prepared = Browser::new(ctx, &map, &options)?.prepare(ctx, chrom)?;
    /// let window = prepared.window(ctx, 3_000_000..4_000_000, 3_000_000..4_000_000)?;
    /// assert_eq!(window.probabilities(ctx)?.len(), 100 * 100);
    /// # Ok::<(), giloop::Error>(())
    /// ```
    ///
    /// Neither it nor its preparations can outlive the map:
    ///
    /// ```compile_fail,E0505
    /// # use giloop::{Browser, Context, Options};
    /// # let (ctx, options) = (&mut Context::new(1)?, Options::default());
    /// # let map = giloop::simulate(ctx, &options)?;
    /// let prepared = Browser::new(ctx, &map, &options)?.prepare(ctx, 0)?;
    /// drop(map);
    /// prepared.window(ctx, 0..1, 0..1)?;
    /// # Ok::<(), giloop::Error>(())
    /// ```
    pub fn new(ctx: &mut Context, map: &'a Matrix, options: &Options) -> Result<Self> {
        Browser::with_models(ctx, None, None, map, None, options)
    }

    /// As [`Preparation::new`].
    pub fn prepare(&self, ctx: &mut Context, chrom: u32) -> Result<Preparation<'a>> {
        Preparation::new(ctx, self, chrom)
    }
}

impl Preparation<'_> {
    /// As [`Window::score`].
    pub fn window(&self, ctx: &mut Context, down: Range<i64>, across: Range<i64>) -> Result<Window> {
        Window::score(ctx, self, down.start, down.end, across.start, across.end)
    }
}
