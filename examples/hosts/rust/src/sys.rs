//! The part of the C interface that the wrapper uses.

use std::os::raw::{c_char, c_void};

pub type Status = i32;
pub type Text = *const c_char;
pub type User = *mut c_void;
pub const ERR_ARGUMENT: Status = 1;
pub const ERR_CANCELLED: Status = 6;
pub const DOMAINS: i32 = 0;

pub type ProgressFn = unsafe extern "C" fn(User, Text, u64, u64) -> i32;
pub type LogFn = unsafe extern "C" fn(User, i32, Text);
pub type EpochFn = unsafe extern "C" fn(User, Text, u32, f64, f64, f64) -> i32;
pub type ReadFn = unsafe extern "C" fn(User, u64, u64, *mut c_void) -> i32;

pub trait Handle {
    const FREE: unsafe extern "C" fn(*mut Self);
}

macro_rules! handles {
    ($($name:ident: $free:ident),*) => {$(
        #[repr(C)]
        pub struct $name([u8; 0]);
        extern "C" {
            fn $free(handle: *mut $name);
        }
        impl Handle for $name {
            const FREE: unsafe extern "C" fn(*mut Self) = $free;
        }
    )*};
}
handles!(
    Context: giloop_context_free,
    Options: giloop_options_free,
    Matrix: giloop_matrix_free,
    Model: giloop_model_free,
    Loops: giloop_loops_free,
    Domains: giloop_domains_free,
    Labels: giloop_labels_free,
    Patches: giloop_patches_free,
    Browser: giloop_browser_free,
    Preparation: giloop_preparation_free,
    Window: giloop_window_free
);

type Ctx = *mut Context;
type Opts = *const Options;
type Map = *const Matrix;
type Net = *const Model;
type Prepared = *const Preparation;
type Features = *const c_void;
type Out<T> = *mut *mut T;

extern "C" {
    pub fn giloop_context_new(threads: u32, out: Out<Context>) -> Status;
    pub fn giloop_context_message(ctx: *const Context) -> Text;
    pub fn giloop_context_set_progress(ctx: Ctx, report: Option<ProgressFn>, user: User);
    pub fn giloop_context_set_log(ctx: Ctx, report: Option<LogFn>, user: User);
    pub fn giloop_options_new(ctx: Ctx, out: Out<Options>) -> Status;
    pub fn giloop_options_set_string(ctx: Ctx, opts: *mut Options, name: Text, value: Text) -> Status;

    pub fn giloop_matrix_open(ctx: Ctx, path: Text, opts: Opts, out: Out<Matrix>) -> Status;
    pub fn giloop_matrix_open_callbacks(
        ctx: Ctx,
        name: Text,
        read: ReadFn,
        user: User,
        size: u64,
        opts: Opts,
        out: Out<Matrix>,
    ) -> Status;
    pub fn giloop_matrix_chrom_name(map: Map, chrom: u32) -> Text;
    pub fn giloop_matrix_find_chrom(ctx: Ctx, map: Map, name: Text, chrom: *mut u32) -> Status;

    pub fn giloop_loops_call(ctx: Ctx, model: Net, map: Map, features: Features, opts: Opts, out: Out<Loops>)
        -> Status;
    pub fn giloop_loops_count(loops: *const Loops) -> u64;
    pub fn giloop_loops_column(ctx: Ctx, loops: *const Loops, name: Text, values: *mut f64) -> Status;
    pub fn giloop_domains_call(ctx: Ctx, model: Net, map: Map, opts: Opts, out: Out<Domains>) -> Status;
    pub fn giloop_domains_count(domains: *const Domains, table: i32) -> u64;
    pub fn giloop_domains_column(ctx: Ctx, domains: *const Domains, table: i32, name: Text, values: *mut f64)
        -> Status;

    pub fn giloop_browser_new(
        ctx: Ctx,
        loops: Net,
        domains: Net,
        map: Map,
        features: Features,
        opts: Opts,
        out: Out<Browser>,
    ) -> Status;
    pub fn giloop_browser_resolution(browser: *const Browser) -> u32;
    pub fn giloop_preparation_new(ctx: Ctx, browser: *const Browser, chrom: u32, out: Out<Preparation>) -> Status;
    pub fn giloop_preparation_load(ctx: Ctx, browser: *const Browser, path: Text, out: Out<Preparation>) -> Status;
    pub fn giloop_preparation_save(ctx: Ctx, prepared: Prepared, path: Text) -> Status;
    pub fn giloop_preparation_chrom(prepared: Prepared) -> u32;
    pub fn giloop_preparation_domains(ctx: Ctx, prepared: Prepared, start: i64, end: i64, out: Out<Domains>) -> Status;
    pub fn giloop_window_score(
        ctx: Ctx,
        prepared: Prepared,
        start1: i64,
        end1: i64,
        start2: i64,
        end2: i64,
        out: Out<Window>,
    ) -> Status;
    pub fn giloop_window_rows(window: *const Window) -> u32;
    pub fn giloop_window_columns(window: *const Window) -> u32;
    pub fn giloop_window_first_row(window: *const Window) -> i64;
    pub fn giloop_window_first_column(window: *const Window) -> i64;
    pub fn giloop_window_probabilities(ctx: Ctx, window: *const Window, values: *mut f32) -> Status;
    pub fn giloop_window_loops(ctx: Ctx, window: *const Window, opts: Opts, out: Out<Loops>) -> Status;

    pub fn giloop_labels_read(ctx: Ctx, path: Text, opts: Opts, out: Out<Labels>) -> Status;
    pub fn giloop_patches_new(ctx: Ctx, model: Net, out: Out<Patches>) -> Status;
    pub fn giloop_patches_add(
        ctx: Ctx,
        patches: *mut Patches,
        map: Map,
        features: Features,
        labels: *const Labels,
        opts: Opts,
    ) -> Status;
    pub fn giloop_loop_model_bundled(ctx: Ctx, out: Out<Model>) -> Status;
    pub fn giloop_loop_model_train(
        ctx: Ctx,
        model: *mut Model,
        patches: *const Patches,
        opts: Opts,
        report: EpochFn,
        user: User,
    ) -> Status;
    pub fn giloop_model_save(ctx: Ctx, model: Net, path: Text) -> Status;
}
