use giloop::{Band, Context, Epoch, Labels, Loops, Matrix, Options, Patches, Pileup, Ranges, Status};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{io, thread};

fn simulated() -> (Context<'static>, Matrix<'static>, Options) {
    let mut ctx = Context::new(1).unwrap();
    let options = Options::new(&mut ctx, &[("region", "chr2:0-4M")]).unwrap();
    let map = giloop::simulate(&mut ctx, &options).unwrap();
    (ctx, map, options)
}

#[test]
fn threads_share_a_map_and_a_model() {
    let (mut ctx, map, options) = simulated();
    let model = giloop::loop_model_bundled(&mut ctx).unwrap();
    let call = |mut ctx: Context| {
        let loops = Loops::call(&mut ctx, Some(&model), &map, None, &options).unwrap();
        loops.table(&mut ctx).unwrap().columns().reals("score").unwrap().to_vec()
    };
    thread::scope(|scope| {
        let (other, own) = (scope.spawn(move || call(ctx)), call(Context::new(1).unwrap()));
        assert!(!own.is_empty());
        assert_eq!(own, other.join().unwrap());
    });
}

#[test]
fn a_panic_a_break_or_a_cancel_ends_the_call_and_leaves_the_context_usable() {
    let (mut ctx, map, options) = simulated();
    let count = |ctx: &mut Context| Loops::call(ctx, None, &map, None, &options).map(|loops| loops.count());
    ctx.on_progress(|_, _, _| panic!("from the callback"));
    let panic = catch_unwind(AssertUnwindSafe(|| count(&mut ctx))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"from the callback"));
    ctx.on_progress(|_, _, _| ControlFlow::Break(()));
    assert!(count(&mut ctx).unwrap_err().is_cancelled());
    let canceller = ctx.canceller();
    ctx.on_progress(move |_, _, _| {
        canceller.cancel();
        ControlFlow::Continue(())
    });
    assert!(count(&mut ctx).unwrap_err().is_cancelled());
    ctx.on_progress(|_, _, _| ControlFlow::Continue(()));
    assert!(count(&mut ctx).unwrap() > 0);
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
    let ctx = &mut Context::new(1).unwrap();
    let error = Matrix::from_ranges(ctx, "remote.hic", &Broken, &Options::default()).err().unwrap();
    assert!(error.message.contains("remote.hic"), "{error}");
}

#[test]
fn a_model_trains_through_a_patch_set() -> giloop::Result<()> {
    let (mut ctx, map, mut options) = simulated();
    let ctx = &mut ctx;
    for (name, value) in [("epochs", "2"), ("epoch_steps", "1"), ("batch", "1"), ("validation", "none")] {
        options.set(ctx, name, value)?;
    }
    let labels = Labels::from_arrays(ctx, &["chr2"], &[0], &[1_000_000], &[1_300_000], None)?;
    let mut model = giloop::loop_model_bundled(ctx)?;
    let mut patches = Patches::new(ctx, &model)?;
    patches.add(ctx, &map, None, Some(&labels), &options)?;
    let mut numbers = vec![];
    let mut note = |epoch: Epoch| {
        numbers.push(epoch.number);
        ControlFlow::Continue(())
    };
    giloop::loop_model_train(ctx, &mut model, &patches, Some(&mut note), &options)?;
    assert_eq!(numbers, [1, 2]);
    let failing = || giloop::loop_model_train(ctx, &mut model, &patches, Some(&mut |_| panic!("stop")), &options);
    assert_eq!(catch_unwind(AssertUnwindSafe(failing)).unwrap_err().downcast_ref(), Some(&"stop"));
    Ok(())
}

#[test]
fn arrays_go_in_and_out_and_wrong_lengths_are_refused() -> giloop::Result<()> {
    let (ctx, options) = (&mut Context::new(1)?, Options::default());
    let mut make = |values| Matrix::from_arrays(ctx, &["a"], &[25], 10, None, &[0, 1], &[2, 1], values, &options);
    assert!(make(&[3.0]).err().unwrap().message.contains("values has 1 values, and must have 2"));
    let map = make(&[3.0, 4.0])?;
    let pixels = map.pixels(ctx, 0, 10, 0, Some(&[1.0, 2.0, 3.0]), None)?;
    assert_eq!((pixels.rows(), pixels.columns(), pixels.values()), (&[0, 1][..], &[2, 1][..], &[1.0, 1.0][..]));
    assert_eq!(map.pixels(ctx, 0, 10, 0, Some(&[1.0]), None).err().unwrap().status, Status::Argument as i32);
    assert!(map.band(ctx, 0, 0, 2, Band::Counts).is_err() && map.band(ctx, 7, 10, 2, Band::Counts).is_err());
    assert!(map.find_chrom(ctx, "a\0").is_err());
    Ok(())
}

#[test]
fn a_pile_up_lends_its_values_and_figures() -> giloop::Result<()> {
    let (mut ctx, map, options) = simulated();
    let labels = Labels::from_arrays(&mut ctx, &["chr2"], &[0], &[1_000_000], &[1_500_000], None)?;
    let pileup = Pileup::loops(&mut ctx, &map, &labels, &options)?;
    assert_eq!(pileup.values()[pileup.values().len() / 2], pileup.figures().value("centre"));
    assert!(pileup.figures().iter().any(|figure| figure == ("piled".into(), 1.0)));
    Ok(())
}

#[test]
fn lists_and_their_names_must_agree() -> giloop::Result<()> {
    let (mut ctx, map, options) = simulated();
    let labels = Labels::from_arrays(&mut ctx, &["chr2"], &[0], &[1_000_000], &[1_500_000], Some(&[1.0]))?;
    let mut quantify = |names| giloop::quantify_loops(&mut ctx, &[&labels], None, &[&map], names, None, None, &options);
    assert!(quantify(Some(&["a"]))?.columns().reals("count_a")?[0] > 0.0);
    assert!(quantify(Some(&[])).err().unwrap().message.contains("map_names"));
    let run = giloop::loops_evaluate(&mut ctx, &labels, &labels, &options)?;
    assert_eq!(giloop::runs_paired_test(&mut ctx, &[&run], &[&run])?.value("pairs"), 1.0);
    assert!(giloop::runs_paired_test(&mut ctx, &[&run, &run], &[&run]).err().unwrap().message.contains("second"));
    Ok(())
}
