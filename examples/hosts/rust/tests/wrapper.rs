//! GILOOP_TEST_MAP names a small map that has loops.

use giloop::{loops, Context, Matrix, Model, Options, Ranges};
use std::ops::ControlFlow;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::{env, io, thread};

fn open() -> (Context<'static>, Matrix<'static>, Options) {
    let mut ctx = Context::new(1).unwrap();
    let options = Options::new(&mut ctx, &[]).unwrap();
    let map = Matrix::open(&mut ctx, env::var_os("GILOOP_TEST_MAP").unwrap().as_ref(), &options).unwrap();
    (ctx, map, options)
}

#[test]
fn threads_share_a_map_and_a_model() {
    let (mut ctx, map, options) = open();
    let model = Model::bundled(&mut ctx).unwrap();
    let call = |mut ctx: Context| loops(&mut ctx, &map, Some(&model), &options).unwrap();
    thread::scope(|scope| {
        let (other, own) = (scope.spawn(move || call(ctx)), call(Context::new(1).unwrap()));
        assert!(!own.is_empty());
        assert_eq!(own, other.join().unwrap());
    });
}

#[test]
fn a_panic_or_a_break_ends_the_call_and_leaves_the_context_usable() {
    let (mut ctx, map, options) = open();
    ctx.on_progress(|_, _, _| panic!("from the callback"));
    let panic = catch_unwind(AssertUnwindSafe(|| loops(&mut ctx, &map, None, &options))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"from the callback"));
    ctx.on_progress(|_, _, _| ControlFlow::Break(()));
    assert!(loops(&mut ctx, &map, None, &options).unwrap_err().is_cancelled());
    ctx.on_progress(|_, _, _| ControlFlow::Continue(()));
    assert!(!loops(&mut ctx, &map, None, &options).unwrap().is_empty());
}

#[test]
fn a_panic_in_a_read_is_an_error() {
    struct Broken;
    impl Ranges for Broken {
        fn size(&self) -> u64 {
            1000
        }
        fn read_exact_at(&self, _: &mut [u8], _: u64) -> io::Result<()> {
            panic!("from the reader")
        }
    }
    let (mut ctx, _, options) = open();
    let error = Matrix::from_ranges(&mut ctx, "remote.hic", &Broken, &options).err().unwrap();
    assert!(error.message.contains("remote.hic"), "{error}");
}
