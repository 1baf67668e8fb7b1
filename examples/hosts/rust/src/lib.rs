//! A safe wrapper of libgiloop. Coordinates are in bp, 0-based and half-open.

mod browser;
mod context;
mod matrix;
mod sys;

pub use browser::{Browser, Preparation, Window};
pub use context::{Context, Error, Result};
pub use matrix::{Matrix, Ranges};

use context::{c_string, HeldPanic, Owned};
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::ptr::null;

/// The library's options, by name.
pub struct Options {
    raw: Owned<sys::Options>,
}

impl Options {
    pub fn new(ctx: &mut Context, values: &[(&str, &str)]) -> Result<Self> {
        let raw = ctx.make(|ctx, out| unsafe { sys::giloop_options_new(ctx, out) })?;
        for (name, value) in values {
            let (name, value) = (c_string(name)?, c_string(value)?);
            ctx.call(|ctx| unsafe { sys::giloop_options_set_string(ctx, raw.0, name.as_ptr(), value.as_ptr()) })?;
        }
        Ok(Self { raw })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Loop {
    /// For [`Matrix::chrom_name`].
    pub chrom: u32,
    pub anchors: [Range<i64>; 2],
    pub score: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Domain {
    pub chrom: u32,
    pub span: Range<i64>,
    /// 1 is outermost.
    pub level: u32,
    pub score: f64,
}

/// Finds loops, by the bundled model unless another is given.
pub fn loops(ctx: &mut Context, map: &Matrix, model: Option<&Model>, options: &Options) -> Result<Vec<Loop>> {
    let model = model.map_or(null(), |model| model.raw.0);
    let found =
        ctx.make(|ctx, out| unsafe { sys::giloop_loops_call(ctx, model, map.raw.0, null(), options.raw.0, out) })?;
    copy_loops(ctx, &found)
}

pub fn domains(ctx: &mut Context, map: &Matrix, options: &Options) -> Result<Vec<Domain>> {
    let found = ctx.make(|ctx, out| unsafe { sys::giloop_domains_call(ctx, null(), map.raw.0, options.raw.0, out) })?;
    copy_domains(ctx, &found)
}

fn copy_loops(ctx: &mut Context, found: &Owned<sys::Loops>) -> Result<Vec<Loop>> {
    let count = unsafe { sys::giloop_loops_count(found.0) };
    let names = ["chrom", "start1", "end1", "start2", "end2", "score"];
    let rows = rows(ctx, count, names, |ctx, name, out| unsafe { sys::giloop_loops_column(ctx, found.0, name, out) })?;
    let to_loop = |[chrom, start1, end1, start2, end2, score]: [f64; 6]| Loop {
        chrom: chrom as u32,
        anchors: [start1 as i64..end1 as i64, start2 as i64..end2 as i64],
        score,
    };
    Ok(rows.into_iter().map(to_loop).collect())
}

fn copy_domains(ctx: &mut Context, found: &Owned<sys::Domains>) -> Result<Vec<Domain>> {
    let count = unsafe { sys::giloop_domains_count(found.0, sys::DOMAINS) };
    let rows = rows(ctx, count, ["chrom", "start", "end", "level", "score"], |ctx, name, out| unsafe {
        sys::giloop_domains_column(ctx, found.0, sys::DOMAINS, name, out)
    })?;
    let to_domain = |[chrom, start, end, level, score]: [f64; 5]| Domain {
        chrom: chrom as u32,
        span: start as i64..end as i64,
        level: level as u32,
        score,
    };
    Ok(rows.into_iter().map(to_domain).collect())
}

fn rows<const N: usize>(
    ctx: &mut Context,
    count: u64,
    names: [&str; N],
    column: impl Fn(*mut sys::Context, sys::Text, *mut f64) -> sys::Status,
) -> Result<Vec<[f64; N]>> {
    let (mut rows, mut values) = (vec![[0.0; N]; count as usize], vec![0.0; count as usize]);
    for (index, name) in names.iter().enumerate() {
        let name = c_string(name)?;
        ctx.call(|ctx| column(ctx, name.as_ptr(), values.as_mut_ptr()))?;
        rows.iter_mut().zip(&values).for_each(|(row, value)| row[index] = *value);
    }
    Ok(rows)
}

/// A loop model. Threads may share it, and training needs it alone.
pub struct Model {
    raw: Owned<sys::Model>,
}

struct Epochs<'a>(&'a mut dyn FnMut(u32, f64) -> ControlFlow<()>, HeldPanic);

unsafe extern "C" fn report_epoch(user: sys::User, _: sys::Text, epoch: u32, loss: f64, _: f64, _: f64) -> i32 {
    let Epochs(on_epoch, panic) = &mut *user.cast();
    panic.guard(|| on_epoch(epoch, loss))
}

impl Model {
    pub fn bundled(ctx: &mut Context) -> Result<Self> {
        ctx.make(|ctx, out| unsafe { sys::giloop_loop_model_bundled(ctx, out) }).map(|raw| Self { raw })
    }

    /// Trains on a BEDPE of known loops. `on_epoch` gets the epoch and its loss; `Break` cancels.
    pub fn train(
        &mut self,
        ctx: &mut Context,
        map: &Matrix,
        labels: &Path,
        options: &Options,
        mut on_epoch: impl FnMut(u32, f64) -> ControlFlow<()>,
    ) -> Result<()> {
        let (model, path, opts) = (self.raw.0, c_string(labels)?, options.raw.0);
        let labels = ctx.make(|ctx, out| unsafe { sys::giloop_labels_read(ctx, path.as_ptr(), opts, out) })?;
        let patches = ctx.make(|ctx, out| unsafe { sys::giloop_patches_new(ctx, model, out) })?;
        ctx.call(|ctx| unsafe { sys::giloop_patches_add(ctx, patches.0, map.raw.0, null(), labels.0, opts) })?;
        let mut epochs = Epochs(&mut on_epoch, HeldPanic::default());
        let user = (&mut epochs as *mut Epochs).cast();
        let result =
            ctx.call(|ctx| unsafe { sys::giloop_loop_model_train(ctx, model, patches.0, opts, report_epoch, user) });
        epochs.1.resume();
        result
    }

    pub fn save(&self, ctx: &mut Context, path: &Path) -> Result<()> {
        let path = c_string(path)?;
        ctx.call(|ctx| unsafe { sys::giloop_model_save(ctx, self.raw.0, path.as_ptr()) })
    }
}
